import { expect, test } from 'vitest';
import { renderDocument } from './render-document.ts';

const step = (id, title) => ({ uid: `u${id}`, id, title });
const marked = (text, steps) =>
  renderDocument(text, steps)
    .replace(/<button[^>]*data-step-uid="(\w+)">[^<]*<\/button>/g, ' @$1')
    .replace(/<[^>]+>/g, '')
    .split('\n')
    .filter((line) => line.includes('@'));

test('puts each step on its own line, not on prose that repeats its title', () => {
  const text = 'Deploy comes last.\n\n### Task 1: **Build** it\n\n2. Deploy — to staging\n   2b. Deploy by hand';
  expect(marked(text, [step('1', 'Build it'), step('2', 'Deploy'), step('2b', 'Deploy by hand')])).toEqual([
    'Task 1: Build it @u1',
    'Deploy — to staging @u2',
    '2b. Deploy by hand @u2b',
  ]);
});

test('gives repeated titles their lines in order', () => {
  expect(marked('- [ ] Commit\n- [ ] Test\n- [ ] Commit', [step('1', 'Commit'), step('3', 'Commit')])).toEqual([
    '[ ] Commit @u1',
    '[ ] Commit @u3',
  ]);
});

test("a step's id and a JSON plan stay text", () => {
  expect(renderDocument('1. Go', [{ uid: 'u"', id: '<img>', title: 'Go' }])).toContain('"u&quot;">Step &lt;img&gt;');
  expect(renderDocument('{"a": "<b>*x*"}', [])).toBe(
    '<pre><code>{&quot;a&quot;: &quot;&lt;b&gt;*x*&quot;}</code></pre>',
  );
});

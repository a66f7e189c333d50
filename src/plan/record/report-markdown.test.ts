import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';
import { blockText, exactText, inlineText } from './markdown-text.ts';
import { pullRequestMarkdown } from './pull-request.ts';
import { Recording } from './recording.ts';
import { reportMarkdown } from './report-markdown.ts';

const renderer = new MarkdownIt({ html: true });
const tagsIn = (html) => new Set(html.match(/(?<=<\/?)\w+/g));

test("a plan's text stays text in the report and in a pull request", () => {
  const text = '</script><img src=x> | [a](http://b) **d** &amp; \\| @someone';
  const scene = new Scene({
    title: text,
    goal: `# ${text}`,
    steps: [step('a', '', { title: text, irreversible: true })],
  });
  scene.start('a', { action: text });
  scene.confirm('a', 'decline', `${text}\n# Heading`);
  const recording = new Recording(scene.events);
  const report = renderer.render(reportMarkdown(recording, 0));
  expect(tagsIn(report)).toEqual(new Set('h1 h2 p strong code ul li table thead tbody tr th td'.split(' ')));
  expect(report).toContain(`<td>${renderer.utils.escapeHtml(text)}</td>`);
  const request = renderer.render(pullRequestMarkdown(recording, 0));
  expect(tagsIn(request)).toEqual(new Set('h3 p strong code ul li'.split(' ')));
  expect(request).toContain('<code>@someone</code>');
});

test('signs that mean nothing where they stand are left readable', () => {
  const text = 'make > out_1 && echo #2 < in, C:\\temp and `a_*`';
  expect(inlineText(text)).toBe(text);
  expect(['> a', '# a', '1. a', '_a_'].map(blockText)).toEqual(['\\> a', '\\# a', '1\\. a', '\\_a\\_']);
});

test('any text renders as itself, in a paragraph, a heading and a cell', () => {
  const pieces = fc.constantFrom(...'a1 _*`#>[]()!<&;|\\~-+=.@:/'.split(''), 'amp;', '<b>', '```');
  const texts = fc.string({ unit: pieces, minLength: 1, maxLength: 12 }).map((text) => text.trim());
  const bare = (text) => text.replace(/[`\s]/g, '');
  const property = fc.property(texts.filter(Boolean), (text) => {
    const places = {
      p: blockText(text),
      h1: `# ${inlineText(text)}`,
      th: `| ${inlineText(text)} |\n|---|`,
      td: `| h |\n|---|\n| ${exactText(text)} |`,
    };
    for (const [tag, markdown] of Object.entries(places)) {
      const inner = new RegExp(`<${tag}>(.*)</${tag}>`).exec(renderer.render(markdown))?.[1] ?? '';
      expect(bare(inner.replace(/<\/?code>/g, ''))).toBe(bare(renderer.utils.escapeHtml(text)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 2000) });
});

test('each line of the answers links to its moment', () => {
  const scene = new Scene({ depth: 'deep', steps: [step('a')] });
  scene.decide('approve');
  const report = reportMarkdown(new Recording(scene.events), 0, { url: 'https://example.com/(x)/record' });
  expect(report).toContain('UTC. ([event 3](https://example.com/%28x%29/record?at=3))');
});

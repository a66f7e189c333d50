import { expect, test } from 'vitest';
import { readHunks } from '../../../run/hunks.ts';
import { rowsOf } from './diff-rows.ts';

const htmlOf = (removed, added, path = 'notes.txt') =>
  rowsOf(readHunks(`@@ -1 +1 @@\n-${removed}\n+${added}\n`)[0]!, path).map(({ html }) => html);

test('the changed words of an edited line are marked, and its text stays text', () => {
  expect(htmlOf('if a < b && c 😀 then <mark>', 'if a > b && c 😁 then <mark>')).toEqual([
    'if a <mark>&lt;</mark> b &amp;&amp; c <mark>😀</mark> then &lt;mark&gt;',
    'if a <mark>&gt;</mark> b &amp;&amp; c <mark>😁</mark> then &lt;mark&gt;',
  ]);
});

test('a mark never crosses the edge of a highlight', () => {
  expect(htmlOf('total = price + tax;', 'total = price + tax * 2;', 'a.js')[1]).toBe(
    'total = price + tax<mark> * </mark><span class="hljs-number"><mark>2</mark></span>;',
  );
});

test('a line that was rewritten has no marks', () => {
  expect(htmlOf('one thing', 'quite another matter').join()).not.toContain('<mark>');
});

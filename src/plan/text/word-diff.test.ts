import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffWords } from './word-diff.ts';

const marked = (before, after) =>
  diffWords(before, after)
    .map(({ change, text }) => ({ same: text, added: `[+${text}]`, removed: `[-${text}]` })[change])
    .join('');

test('a rewritten phrase is one change, and Chinese goes by character', () => {
  expect(marked('send to 48 old users now', 'send to all new users now')).toBe('send to [-48 old][+all new] users now');
  expect(marked('48,000 rows', '1,200 rows')).toBe('[-48,000][+1,200] rows');
  expect(marked('删除旧数据', '删除新数据')).toBe('删除[-旧][+新]数据');
});

test('both texts can be read back from the diff', () => {
  const text = fc.array(fc.constantFrom('a', 'bb', ' ', '\n', '旧', '.', '😀')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const without = (left) => diffWords(before, after).flatMap(({ change, text }) => (change === left ? [] : text));
      expect([without('added').join(''), without('removed').join('')]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});

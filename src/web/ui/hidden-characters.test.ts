import { expect, test } from 'vitest';
import { revealHidden } from './hidden-characters.ts';

const shown = (text) =>
  revealHidden(text)
    .map((part) => (part.hidden ? `<${part.text}>` : part.text))
    .join('');

test('names every character that cannot be seen', () => {
  expect(shown('rm \u202Etxt.sh\u200B')).toBe('rm <U+202E>txt.sh<U+200B>');
  expect(shown('a\u00A0b\rc\u001B[2K\u3164\u{E0041}')).toBe('a<U+00A0>b<U+000D>c<U+001B>[2K<U+3164><U+E0041>');
});

test('leaves ordinary text in any script alone', () => {
  const text = 'psql -c "删除 طلب é"\n\t--yes 🚀';
  expect(revealHidden(text)).toEqual([{ text, hidden: false }]);
});

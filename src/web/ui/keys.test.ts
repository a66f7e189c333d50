import { expect, test } from 'vitest';
import { isComposing, matchesShortcut } from './keys.ts';

const stroke = (key, rest = {}) => ({
  key,
  code: '',
  ctrlKey: false,
  metaKey: false,
  altKey: false,
  shiftKey: false,
  ...rest,
});

test.each([
  ['c', stroke('c'), true],
  ['c', stroke('C'), true],
  ['c', stroke('c', { ctrlKey: true }), false],
  ['a', stroke('A', { shiftKey: true }), false],
  ['Shift+A', stroke('A', { shiftKey: true }), true],
  ['Mod+K', stroke('k', { metaKey: true }), true],
  ['Mod+K', stroke('л', { ctrlKey: true, code: 'KeyK' }), true],
  ['Mod+Z', stroke('Z', { ctrlKey: true, shiftKey: true }), false],
  ['?', stroke('?', { shiftKey: true }), true],
  ['+', stroke('+'), true],
  ['Delete', stroke('Delete'), true],
])('%s against %o is %s', (shortcut, pressed, expected) => {
  expect(matchesShortcut(pressed, shortcut)).toBe(expected);
});

test('the key that ends a composition in Safari counts as part of it', () => {
  expect(isComposing({ isComposing: false, keyCode: 229 })).toBe(true);
  expect(isComposing({ isComposing: false, keyCode: 13 })).toBe(false);
});

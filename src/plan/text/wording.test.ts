import { expect, test } from 'vitest';
import { numeral } from './wording.ts';

test.each([0, 7, 999, 1000, 20_000, 200_000, 1_234_567])('%i is written as the English locale writes it', (count) => {
  expect(numeral(count)).toBe(count.toLocaleString('en'));
});

import { expect, test } from 'vitest';
import { clipRoute } from './clip.ts';

const area = { x: 0, y: 0, width: 100, height: 100 };

test('a route inside the area is kept, and one that goes round it is dropped', () => {
  const inside = [10, 10, 50, 50];
  expect(clipRoute(inside, area)).toBe(inside);
  expect(clipRoute([-200, -200, -200, 300, 300, 300], area)).toBeNull();
});

test('edges that pass through in one lane come out equal', () => {
  expect(clipRoute([0, -900, 50, -800, 50, 500, 90, 500], area)).toEqual([50, -40, 50, 140]);
  expect(clipRoute([0, -900, 50, -800, 50, 700, 90, 700], area)).toEqual([50, -40, 50, 140]);
});

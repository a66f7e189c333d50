import { expect, test } from 'vitest';
import { stepRunBy, worksOnPlan } from './shell-effect.ts';

test('only a lone "planhold run" stands for its step', () => {
  expect(stepRunBy('planhold run p1 6 -- rm -r old')).toEqual({ plan: 'p1', step: '6' });
  expect(stepRunBy('planhold run p1 6 -- true; rm -r old')).toBeUndefined();
  expect(stepRunBy('planhold run p1 6 -- echo $(rm -r old)')).toBeUndefined();
  expect(stepRunBy('PLANHOLD_URL=x planhold run p1 6 -- rm -r old')).toBeUndefined();
});

test('a line works on a plan only if it really calls Planhold', () => {
  expect(worksOnPlan('cat plan.md | npx planhold --json submit -')).toBe(true);
  expect(worksOnPlan('cd app && planhold run p1 6 -- make')).toBe(true);
  expect(worksOnPlan('echo planhold run p1 6; planhold show p1')).toBe(false);
});

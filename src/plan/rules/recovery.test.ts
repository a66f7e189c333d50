import { expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';

function failedAtB(more = {}, fields = {}) {
  const scene = new Scene({ goal: 'Ship it', steps: [step('a'), step('b', 'a', more), step('c', 'b')], ...fields });
  scene.finish('a');
  scene.confirm('b');
  scene.start('b');
  scene.fail('b');
  return scene;
}

test('20: a retry has `next` hand the step out again', () => {
  const scene = failedAtB();
  expect(scene.agent('retry', { step: 'b' })).toBe('forbidden');
  expect(scene.reviewer('retry', { step: 'c' })).toBe('not_failed');
  scene.reviewer('retry', { step: 'b', comment: 'The disk is free now' });
  expect(scene.next).toMatchObject({ action: 'run', steps: [{ id: 'b' }], failed: [] });
  expect(scene.next.message).toContain('The disk is free now');
  scene.finish('b', 'c');
  expect(scene.step('b').attempts).toBe(2);
});

test('20: a retried irreversible step needs a fresh confirmation', () => {
  const scene = failedAtB({ irreversible: true });
  scene.reviewer('retry', { step: 'b' });
  expect(scene.start('b')).toBe('awaiting_confirmation');
});

test('20: a tick left over from before the failure does not stand for the retry', () => {
  const scene = new Scene([step('a'), step('b', 'a')]);
  scene.finish('a');
  scene.reviewer('fail', { step: 'a', reason: 'Wrong' });
  scene.reviewer('retry', { step: 'a' });
  scene.revise([step('a', '', { status: 'completed' }), step('b', 'a')]);
  expect(scene.step('a').status).toBe('pending');
});

test.each([
  ['retry', 'run'],
  ['hand-back', 'replan'],
  ['pivot', 'run'],
])('20: %s lifts the block that the step caused, and no pause', (type, action) => {
  const scene = failedAtB({}, { maxAttempts: 1 });
  scene.reviewer('pause');
  expect(scene.reviewer(type, { step: 'b', revision: 1, title: 'Another way' })).toBe('ok');
  expect(scene.plan.holds).toEqual(['pause']);
  scene.reviewer('resume');
  expect(scene.next.action).toBe(action);
});

test('20: a pivot makes a replacement, rewires, and stays irreversible', () => {
  const scene = failedAtB({ irreversible: true });
  expect(scene.reviewer('pivot', { step: 'b', revision: 2, title: 'Do c' })).toBe('stale_revision');
  scene.reviewer('pivot', { step: 'b', revision: 1, title: 'Do c' });
  expect(scene.ids).toBe('a b bb c');
  expect(scene.step('bb')).toMatchObject({ replaces: 'b', dependsOn: ['a'], irreversible: true });
  expect(scene.step('c').dependsOn).toEqual(['bb']);
  scene.fail('bb');
  scene.reviewer('pivot', { step: 'bb', revision: 2, title: 'A third way' });
  expect(scene.step('c').dependsOn).toEqual(['bc']);
});

test('20: a pivot stays in the group of the failed step', () => {
  const scene = new Scene([step('g'), step('1', '', { parent: 'g' }), step('2', 'g')]);
  scene.fail('1');
  scene.reviewer('pivot', { step: '1', revision: 1, title: 'Otherwise' });
  expect(scene.step('1b').parent).toBe('g');
  expect(scene.start('2')).toBe('dependencies_open');
});

test('20: a new direction holds the plan, and names the original goal', () => {
  const scene = failedAtB();
  scene.reviewer('redirect', { revision: 1, goal: 'Roll it back' });
  expect(scene.next.action).toBe('revise');
  expect(scene.next.message).toContain('Goal: Roll it back\nOriginal goal (until revision 1): Ship it');
  expect(scene.step('a').status).toBe('completed');
});

test('20: an unexpected result holds nothing, and asks the agent to look at what follows', () => {
  const scene = new Scene([step('a'), step('b', 'a')]);
  scene.finish('a');
  scene.reviewer('comment', { kind: 'unexpected', step: 'a', text: 'Twice the rows' });
  expect(scene.next.action).toBe('run');
  expect(scene.next.message).toMatch(/revise only.*\(step a\): Twice the rows/);
});

import { describe, expect, test } from 'vitest';
import { nextTimer } from '../rules/timers.ts';
import { REVIEWER, Scene, step } from '../testing/scene.ts';
import { asksOf } from '../views/summary.ts';
import { POLICY, policyReason, strictest } from './policy.ts';

const wipe = [step('wipe', '', { irreversible: true })];
const doers = (scene, type) => scene.events.filter((event) => event.type === type).map(({ actor }) => actor.id);

test("a project's policy can only add to the server's", () => {
  const server = { minDepth: 'deep', twoReviewers: true, deadlineMinutes: 60, confirmTools: ['helm'] } as never;
  const project = { minDepth: 'light', twoReviewers: false, deadlineMinutes: 600, confirmTools: ['psql'] } as never;
  expect(strictest(server, project)).toMatchObject({
    minDepth: 'deep',
    twoReviewers: true,
    deadlineMinutes: 60,
    confirmTools: ['helm', 'psql'],
  });
});

test.each([
  ['rm', 'cd build && /bin/RM -r x', true],
  ['rm', 'terraform format', false],
  ['git push', 'git   "push" origin', true],
  ['kubectl * prod', 'kubectl delete pod x -n prod', true],
  ['kubectl * prod', 'kubectl get pods -n products', false],
  ['deploy*', 'make deployment', true],
  ['a.b', 'axb', false],
])('the pattern "%s" and the action "%s": %s', (pattern, action, matches) => {
  expect(policyReason({ confirmCommands: [pattern] }, { action }) !== undefined).toBe(matches);
});

test("a review that only the floor asks for is the policy's doing", () => {
  expect(doers(new Scene([step('a')], { minDepth: 'deep' }), 'review_opened')).toEqual(['policy']);
});

describe('tools and commands that always need confirmation', () => {
  test('a listed tool is marked from the start, and no reviewer clears it', () => {
    const scene = new Scene([step('a', '', { tool: 'Helm, jq' })], { policy: { confirmTools: ['helm'] } });
    expect(scene.step('a')).toMatchObject({
      irreversible: true,
      irreversibleReason: expect.stringContaining('policy'),
    });
    expect(scene.reviewer('mark', { step: 'a', irreversible: false, revision: 1 })).toBe('forbidden');
  });

  test('a listed command is held when it is stated, and then confirmed like any other', () => {
    const scene = new Scene([step('a')], { policy: { confirmCommands: ['git push'] } });
    expect(scene.start('a', { action: 'git push' })).toBe('awaiting_confirmation');
    expect([doers(scene, 'plan_revised'), doers(scene, 'confirmation_requested')]).toEqual([['policy'], ['agent']]);
    scene.revise([step('a'), step('b')]);
    expect(scene.start('a')).toBe('awaiting_confirmation');
    scene.confirm('a');
    expect(scene.start('a', { action: 'git push' })).toBe('ok');
  });
});

describe('two reviewers', () => {
  const second = (scene) =>
    scene.as(
      { ...REVIEWER, id: 'other' },
      { type: 'confirm', step: 'wipe', decision: 'confirm', fingerprint: scene.step('wipe').fingerprint },
    );

  test('must be two different people, and the inbox asks until both have answered', () => {
    const scene = new Scene(wipe, { policy: { twoReviewers: true } });
    scene.start('wipe');
    expect([scene.confirm('wipe'), scene.confirm('wipe')]).toEqual(['ok', 'second_reviewer_needed']);
    expect(scene.start('wipe')).toBe('awaiting_confirmation');
    expect(asksOf(scene.state)[0]?.text).toContain('as second to Reviewer');
    expect([second(scene), scene.start('wipe')]).toEqual(['ok', 'ok']);
  });

  test('must confirm the same action', () => {
    const scene = new Scene(wipe, { policy: { twoReviewers: true } });
    scene.start('wipe', { action: 'one' });
    scene.confirm('wipe');
    scene.start('wipe', { action: 'two' });
    second(scene);
    expect(scene.start('wipe', { action: 'two' })).toBe('awaiting_confirmation');
  });

  test('are needed also where one had confirmed before the policy', () => {
    const scene = new Scene(wipe);
    scene.confirm('wipe');
    scene.policy = { twoReviewers: true };
    expect([scene.start('wipe'), asksOf(scene.state).length]).toEqual(['awaiting_confirmation', 1]);
  });
});

describe('timers', () => {
  const tickAt = (scene, minute) => {
    scene.minute = minute;
    scene.as(POLICY, { type: 'timers' });
  };

  test('remind three times at most', () => {
    const scene = new Scene({ depth: 'deep', steps: wipe }, { policy: { remindAfterMinutes: 10 } });
    for (const minute of [9, 10, 11, 20, 30, 40, 50]) tickAt(scene, minute);
    expect([doers(scene, 'reminder_sent').length, nextTimer(scene.state, scene.policy)]).toEqual([3, Infinity]);
  });

  test('a deadline rejects a review and declines a confirmation, but spares a plan that waits for its agent', () => {
    const policy = { deadlineMinutes: 5 };
    const [review, answered, confirmation] = ['deep', 'deep', 'light'].map(
      (depth) => new Scene({ depth, steps: wipe }, { policy }),
    );
    answered!.decide('request_changes');
    confirmation!.start('wipe');
    tickAt(review, 4);
    expect(review!.plan.status).toBe('in_review');
    for (const scene of [review, answered, confirmation]) tickAt(scene, 5);
    expect([review!.plan.status, answered!.plan.status]).toEqual(['rejected', 'changes_requested']);
    expect(confirmation!.step('wipe')).toMatchObject({
      status: 'failed',
      failure: expect.stringContaining('deadline of 5 minutes'),
    });
  });
});

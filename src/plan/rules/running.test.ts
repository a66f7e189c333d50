import { describe, expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';
import { asksOf } from '../views/summary.ts';

const chain = [step('a'), step('b', 'a'), step('c', 'b')];
const guarded = [step('a'), step('b', 'a'), step('wipe', 'b', { irreversible: true })];
const ids = (steps) => steps.map(({ id }) => id).join(' ');

describe('rule 10: starting', () => {
  test('only after its dependencies, and of two workers one wins', () => {
    const scene = new Scene(chain);
    expect(scene.start('b')).toBe('dependencies_open');
    expect([scene.start('a', { worker: 'one' }), scene.start('a', { worker: 'two' })]).toEqual([
      'ok',
      'already_started',
    ]);
    expect(scene.step('a')).toMatchObject({ worker: 'one', attempts: 1 });
    expect([scene.start('nine'), scene.agent('complete', { step: 'b' })]).toEqual(['step_not_found', 'not_started']);
  });

  test('a skipped step counts as done, but what came before it still comes first', () => {
    const scene = new Scene(chain);
    scene.reviewer('skip', { step: 'b', reason: 'Not needed' });
    expect(scene.step('b')).toMatchObject({ status: 'cancelled', skippedBy: { role: 'reviewer' } });
    expect(scene.start('c')).toBe('dependencies_open');
    scene.finish('a', 'c');
    expect(scene.plan.status).toBe('completed');
  });

  test('a group is never started; its dependencies hold for its children, and its dependents wait for them all', () => {
    const scene = new Scene([
      step('a'),
      step('g', 'a'),
      step('x', '', { parent: 'g' }),
      step('y', '', { parent: 'g' }),
      step('z', 'g'),
    ]);
    expect([scene.start('g'), scene.start('x')]).toEqual(['step_is_group', 'dependencies_open']);
    scene.finish('a', 'x');
    expect([scene.step('g').status, scene.start('z')]).toEqual(['in_progress', 'dependencies_open']);
    scene.finish('y');
    expect([scene.step('g').status, scene.start('z')]).toEqual(['completed', 'ok']);
  });

  test('a report on an earlier attempt is recorded and changes nothing', () => {
    const scene = new Scene(chain);
    scene.start('a');
    scene.fail('a');
    scene.start('a');
    expect(scene.agent('complete', { step: 'a', attempt: 1 })).toBe('stale_attempt');
    expect([scene.events.at(-1)?.type, scene.step('a').status]).toEqual(['report_ignored', 'in_progress']);
    expect(scene.agent('complete', { step: 'a', attempt: 2 })).toBe('ok');
  });
});

describe('rule 11: confirmations', () => {
  const ready = () => {
    const scene = new Scene(guarded);
    scene.finish('a', 'b');
    return scene;
  };

  test('approving confirms nothing; starting asks, once', () => {
    const scene = new Scene({ depth: 'deep', steps: guarded });
    scene.decide('approve');
    scene.finish('a', 'b');
    expect(scene.next).toMatchObject({ action: 'run', steps: [{ id: 'wipe', needsConfirmation: true }] });
    expect([scene.start('wipe'), scene.start('wipe')]).toEqual(['awaiting_confirmation', 'awaiting_confirmation']);
    expect(scene.events.filter(({ type }) => type === 'confirmation_requested')).toHaveLength(1);
    expect(asksOf(scene.state)).toMatchObject([{ kind: 'confirmation', step: 'wipe' }]);
    scene.confirm('wipe');
    expect(scene.start('wipe')).toBe('ok');
  });

  test('it holds for the confirmed action only', () => {
    const scene = ready();
    scene.start('wipe', { action: 'rm -r cache' });
    const { fingerprint } = scene.step('wipe');
    scene.confirm('wipe');
    expect(scene.start('wipe', { action: 'rm -r data' })).toBe('awaiting_confirmation');
    expect(scene.reviewer('confirm', { step: 'wipe', fingerprint, decision: 'confirm' })).toBe('stale_confirmation');
    expect(scene.start('wipe', { action: 'rm -r cache' })).toBe('awaiting_confirmation');
  });

  test("a worker that is still waiting does not displace another's action", () => {
    const scene = ready();
    scene.start('wipe', { action: 'one' });
    scene.start('wipe', { action: 'two' });
    scene.confirm('wipe');
    expect(scene.start('wipe', { action: 'one', isRetry: true })).toBe('awaiting_confirmation');
    expect(scene.start('wipe', { action: 'two', isRetry: true })).toBe('ok');
  });

  test('it may be given ahead, taken back, and is used once', () => {
    const scene = new Scene(guarded);
    scene.confirm('wipe');
    scene.confirm('wipe', 'revoke');
    scene.confirm('wipe');
    scene.finish('a', 'b');
    expect([scene.start('wipe'), scene.confirm('wipe', 'revoke')]).toEqual(['ok', 'stale_confirmation']);
    scene.fail('wipe');
    expect(scene.start('wipe')).toBe('awaiting_confirmation');
    expect(scene.step('wipe').confirmations.map(({ state }) => state)).toEqual(['revoked', 'used']);
  });

  test.each([
    ['the step is edited', (scene) => scene.revise([{ id: 'wipe', title: 'Do wipe', tool: 'rm' }], { partial: true })],
    ['a step before it changes', (scene) => scene.edit([{ id: 'a', title: 'Do less' }], { partial: true })],
    ['a step before it is removed', (scene) => scene.revise(guarded.slice(1))],
    ['a step before it fails', (scene) => scene.fail('a')],
    ['a step before it is skipped', (scene) => scene.reviewer('skip', { step: 'a', reason: 'No' })],
  ])('it lapses when %s', (_, change) => {
    const scene = new Scene(guarded);
    scene.confirm('wipe');
    expect(change(scene)).toBe('ok');
    expect(scene.step('wipe')).toMatchObject({ needsConfirmation: true, confirmations: [{ state: 'lapsed' }] });
  });

  test('it outlasts a renumbering and a change elsewhere', () => {
    const scene = ready();
    scene.confirm('wipe');
    scene.revise([guarded[0], guarded[1], { ...guarded[2], id: 'last' }, step('other')]);
    expect(scene.start('last')).toBe('ok');
  });

  test("declining fails the step with the reviewer's reason, and ends the wait for it", () => {
    const scene = ready();
    scene.start('wipe');
    const since = scene.state.seq;
    scene.confirm('wipe', 'decline', 'Not today');
    expect(scene.step('wipe')).toMatchObject({ status: 'failed', failure: 'Not today' });
    expect([scene.start('wipe', { since }), scene.next.action]).toEqual(['declined', 'replan']);
  });
});

test('rule 13: a step with a done-when completes only with evidence', () => {
  const scene = new Scene([step('a', '', { doneWhen: 'The tests pass' })]);
  scene.start('a');
  expect(scene.agent('complete', { step: 'a', evidence: ' ' })).toBe('evidence_required');
  scene.agent('complete', { step: 'a', evidence: '41 passed' });
  expect(scene.step('a')).toMatchObject({ status: 'completed', evidence: '41 passed', unverified: false });
});

describe('rule 14: failure', () => {
  test('dependents wait, and other branches go on', () => {
    const scene = new Scene([...chain, step('x')]);
    scene.fail('a');
    expect([scene.start('b'), ids(scene.next.steps), ids(scene.next.failed)]).toEqual(['dependencies_open', 'x', 'a']);
  });

  test('only a reviewer fails a completed step; those after it count as open until kept or failed', () => {
    const scene = new Scene([...chain, step('d', 'c')]);
    scene.finish('a', 'b', 'c');
    expect(scene.fail('a')).toBe('already_finished');
    scene.reviewer('fail', { step: 'a', reason: 'Wrong data' });
    expect(ids(scene.plan.steps.filter(({ flagged }) => flagged))).toBe('b c');
    scene.finish('a');
    expect([scene.start('d'), scene.next.action]).toEqual(['dependencies_open', 'wait']);
    scene.reviewer('keep', { step: 'b' });
    scene.reviewer('fail', { step: 'c', reason: 'Redo it' });
    scene.finish('c', 'd');
    expect(scene.plan.status).toBe('completed');
  });

  test("an agent's completion does not undo a reviewer's failing", () => {
    const scene = new Scene(chain);
    scene.start('a');
    scene.reviewer('fail', { step: 'a', reason: 'Stop' });
    expect([scene.agent('complete', { step: 'a' }), scene.step('a').status]).toEqual(['not_started', 'failed']);
  });
});

describe('rule 16: blocking', () => {
  test('failures of a step and its replacements add up, cancelled ones too', () => {
    const scene = new Scene(chain);
    scene.fail('a');
    scene.revise([step('a2', '', { replaces: 'a' })], { partial: true });
    scene.fail('a2');
    scene.revise([step('a2', '', { status: 'cancelled' }), step('a3', '', { replaces: 'a' })], { partial: true });
    expect(scene.plan.status).toBe('active');
    scene.fail('a3', 'Disk full');
    expect(asksOf(scene.state)).toMatchObject([
      { kind: 'blocked', step: 'a3', text: expect.stringContaining('Disk full') },
    ]);
    expect([scene.start('a3'), scene.agent('resume')]).toEqual(['blocked', 'forbidden']);
  });

  test('resuming gives one more try, or as many as the reviewer says', () => {
    const scene = new Scene({ maxAttempts: 1, steps: chain });
    scene.fail('a');
    scene.reviewer('resume');
    scene.start('a');
    scene.fail('a');
    expect(scene.plan.status).toBe('blocked');
    scene.reviewer('resume', { maxAttempts: 5 });
    scene.start('a');
    scene.fail('a');
    scene.revise({ maxAttempts: 1, steps: chain, notes: '' });
    expect(scene.plan).toMatchObject({ status: 'active', maxAttempts: 5 });
  });

  test('a start that would pass maxSteps blocks, and the agent cannot raise it', () => {
    const scene = new Scene({ maxSteps: 1, steps: chain });
    scene.finish('a');
    scene.revise({ maxSteps: 9, maxAttempts: 9, steps: chain });
    expect(scene.start('b')).toBe('blocked');
    expect(scene.plan).toMatchObject({ maxSteps: 1, maxAttempts: 3, block: { cause: 'max_steps', step: 'b' } });
    scene.reviewer('resume', { maxSteps: 3 });
    scene.finish('b', 'c');
  });
});

describe('rule 17: completion', () => {
  test('needs every step settled and no review open', () => {
    const scene = new Scene({ depth: 'deep', steps: [step('a', '', { status: 'completed' })] });
    expect(scene.plan.status).toBe('in_review');
    scene.decide('approve');
    expect(scene.plan.status).toBe('completed');
  });

  test('a failed step counts once it is replaced', () => {
    const scene = new Scene([step('a')]);
    scene.fail('a');
    scene.revise([step('a2', '', { replaces: 'a' })], { partial: true });
    scene.finish('a2');
    expect(scene.plan.status).toBe('completed');
  });

  test.each([
    ["a reviewer's failing", (scene) => scene.reviewer('fail', { step: 'a', reason: 'Wrong' })],
    ['an added step', (scene) => scene.revise([step('b')])],
  ])('%s reopens it', (_, change) => {
    const scene = new Scene([step('a')]);
    scene.finish('a');
    change(scene);
    expect(scene.plan.status).toBe('active');
  });
});

describe('rule 18: next', () => {
  test('gives the first action that fits', () => {
    const scene = new Scene({ depth: 'deep', steps: [step('a'), step('b')] });
    const after = (act) => {
      act();
      return scene.next.action;
    };
    expect([
      scene.next.action,
      after(() => scene.decide('request_changes')),
      after(() => scene.reviewer('pause')),
      after(() => scene.decide('approve')),
      after(() => scene.reviewer('resume')),
      after(() => scene.fail('a')),
      after(() => scene.start('b')),
      after(() => scene.start('a')),
      after(() => scene.reviewer('cancel')),
    ]).toEqual(['wait', 'revise', 'revise', 'wait', 'run', 'run', 'replan', 'wait', 'stop']);
    expect(ids(scene.next.running)).toBe('a b');
  });

  test('keeps the notes of approvals, and drops requests that were answered', () => {
    const scene = new Scene({ depth: 'deep', goal: 'Ship it', steps: chain });
    scene.decide('request_changes', 'Add a test');
    expect(scene.next.message).toContain('Changes requested: Add a test');
    scene.decide('approve', 'Use the staging key');
    scene.revise([step('d')], { partial: true });
    scene.decide('approve');
    expect(scene.next.comments.map(({ text }) => text)).toEqual(['Use the staging key']);
    expect(scene.next.message).toMatch(/Goal: Ship it.*Use the staging key.*Step a, Do a/s);
  });
});

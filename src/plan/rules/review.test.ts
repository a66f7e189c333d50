import { describe, expect, test } from 'vitest';
import { AGENT, REVIEWER, Scene, step } from '../testing/scene.ts';

const chain = [step('a'), step('b', 'a')];
const guarded = [step('backup'), step('check', 'backup'), step('wipe', 'check', { irreversible: true })];
const deep = { depth: 'deep', steps: chain };

describe('rule 1: depth', () => {
  test('a deep plan starts in review, and no step of it starts', () => {
    const scene = new Scene(deep);
    expect(scene.plan.status).toBe('in_review');
    expect(scene.start('a')).toBe('awaiting_review');
  });

  test.each([
    [undefined, undefined, undefined, 'standard'],
    ['light', undefined, undefined, 'light'],
    [undefined, 'light', undefined, 'light'],
    ['deep', 'light', undefined, 'deep'],
    ['light', 'deep', undefined, 'deep'],
    ['light', 'light', 'deep', 'deep'],
  ])('file %s, caller %s and floor %s make %s', (file, depth, minDepth, expected) => {
    const { plan } = new Scene({ depth: file, steps: chain }, { depth, minDepth });
    expect([plan.depth, plan.status]).toEqual([expected, expected === 'deep' ? 'in_review' : 'active']);
  });

  test('an agent cannot lower the depth, and a reviewer not below the floor', () => {
    const scene = new Scene(deep, { minDepth: 'standard' });
    scene.revise({ depth: 'light', steps: [...chain, step('c')] });
    expect(scene.plan.depth).toBe('deep');
    scene.edit({ depth: 'light', steps: chain });
    expect([scene.plan.depth, scene.plan.status]).toEqual(['standard', 'in_review']);
  });

  test('the same text sent again as deep holds a running plan', () => {
    const scene = new Scene(chain);
    scene.revise(chain, { byKey: true, depth: 'deep' });
    expect(scene.plan).toMatchObject({ depth: 'deep', status: 'in_review', revision: 2 });
  });
});

describe('rule 2: separate holds', () => {
  test('each lifts only by its own act, and the status shows the first', () => {
    const scene = new Scene({ ...deep, maxAttempts: 1 });
    scene.fail('a');
    scene.reviewer('pause');
    expect(scene.plan).toMatchObject({ status: 'paused', holds: ['pause', 'block', 'review'] });
    expect(scene.start('a')).toBe('paused');
    scene.reviewer('resume');
    expect([scene.plan.status, scene.start('a')]).toEqual(['blocked', 'blocked']);
    scene.reviewer('resume');
    expect(scene.reviewer('resume')).toBe('not_held');
    expect(scene.plan.status).toBe('in_review');
  });

  test('an approval does not end a pause', () => {
    const scene = new Scene(deep);
    scene.agent('pause');
    scene.decide('approve');
    expect(scene.plan.holds).toEqual(['pause']);
  });

  test('a draft runs only once it is released, and a deep one once approved too', () => {
    const scene = new Scene(deep, { asDraft: true, actor: REVIEWER });
    expect([scene.plan.status, scene.start('a'), scene.next.action]).toEqual(['draft', 'awaiting_review', 'wait']);
    scene.reviewer('release');
    expect(scene.plan.status).toBe('in_review');
  });

  test.each(['review', 'confirm', 'skip', 'keep', 'mark', 'resume', 'release'])('an agent cannot %s', (type) => {
    expect(new Scene(deep).agent(type, { step: 'a', revision: 1, decision: 'approve' })).toBe('forbidden');
  });

  test('a viewer changes nothing, and an agent makes no draft', () => {
    expect(new Scene(chain).as({ ...AGENT, role: 'viewer' }, { type: 'pause' })).toBe('forbidden');
    expect(() => new Scene(chain, { asDraft: true })).toThrow(/Only a reviewer/);
  });
});

describe('rule 3: decisions', () => {
  test('a decision on an older revision is refused', () => {
    const scene = new Scene(deep);
    scene.revise([...chain, step('c')]);
    expect(scene.reviewer('review', { revision: 1, decision: 'approve' })).toBe('stale_revision');
    expect(scene.plan.status).toBe('in_review');
  });

  test('an approved revision is not decided again, but can be sent back', () => {
    const scene = new Scene(deep);
    const answers = ['approve', 'approve', 'reject', 'request_changes', 'reject'].map((answer) => scene.decide(answer));
    expect(answers).toEqual(['ok', 'already_decided', 'already_decided', 'ok', 'ok']);
  });

  test('approving works from changes_requested', () => {
    const scene = new Scene(deep);
    scene.decide('request_changes', 'Add a backup');
    expect([scene.plan.status, scene.start('a')]).toEqual(['changes_requested', 'changes_requested']);
    scene.decide('approve');
    expect(scene.start('a')).toBe('ok');
  });

  test("a reviewer's edit neither opens nor closes review", () => {
    const scene = new Scene(deep);
    scene.edit([...chain, step('c')]);
    expect(scene.plan).toMatchObject({ status: 'in_review', revision: 2 });
    scene.decide('approve');
    scene.edit({ goal: 'Another goal', steps: chain });
    expect(scene.plan).toMatchObject({ status: 'active', revision: 3 });
  });
});

describe("rule 4: when an agent's revision opens review", () => {
  test('always in a deep plan, and a running step may still report', () => {
    const scene = new Scene(deep);
    scene.decide('approve');
    scene.start('a');
    scene.revise([...chain, step('c')]);
    expect(scene.plan.status).toBe('in_review');
    expect(scene.agent('complete', { step: 'a' })).toBe('ok');
    expect(scene.start('b')).toBe('awaiting_review');
  });

  test.each([
    ['adds a step', [...guarded, step('tell', 'wipe')]],
    [
      'puts a step before the irreversible one',
      [guarded[0], guarded[1], step('x', 'check'), { ...guarded[2], dependsOn: ['x'] }],
    ],
    ['rewords a step', [step('backup', '', { description: 'twice' }), guarded[1], guarded[2]]],
  ])('not when it only %s', (_, steps) => {
    const scene = new Scene(guarded);
    expect(scene.revise(steps)).toBe('ok');
    expect(scene.plan).toMatchObject({ status: 'active', revision: 2 });
  });

  test.each([
    ['changes the goal', { goal: 'Other', steps: guarded }],
    ['removes an irreversible step', guarded.slice(0, 2)],
    ['cancels an irreversible step', [guarded[0], guarded[1], { ...guarded[2], status: 'cancelled' }]],
    ['unmarks it', [guarded[0], guarded[1], step('wipe', 'check')]],
    ['removes what it depends on', [guarded[0], guarded[2]]],
    ['cancels what it depends on', [{ ...guarded[0], status: 'cancelled' }, guarded[1], guarded[2]]],
    ['cuts an edge further up', [guarded[0], step('check'), guarded[2]]],
  ])('when it %s', (_, file) => {
    const scene = new Scene(guarded);
    expect(scene.revise(file)).toBe('ok');
    expect(scene.plan.status).toBe('in_review');
  });

  test('when the replacement of an irreversible step waits for less', () => {
    const scene = new Scene(guarded);
    scene.fail('wipe');
    scene.revise([step('wipe2', '', { replaces: 'wipe' })], { partial: true });
    expect(scene.state.review?.reasons).toEqual(['safeguard_removed']);
  });

  test.each([true, false])(
    'when it adds a step beside a failed irreversible one, replacing nothing (failed by a call: %s)',
    (byCall) => {
      const scene = new Scene(guarded);
      if (byCall) scene.fail('wipe');
      scene.revise([{ ...guarded[2], status: 'failed' }, step('tidy')], { partial: true });
      expect(scene.start('tidy')).toBe('awaiting_review');
    },
  );

  test('after a request for changes, even if only prose changed', () => {
    const scene = new Scene('# Tidy\n\n1. Sort the files\n2. Label the boxes\n');
    scene.decide('request_changes');
    scene.revise('# Tidy\n\n1. Sort the files\n\n2. Label the boxes\n');
    expect(scene.plan).toMatchObject({ status: 'in_review', revision: 2 });
  });

  test('after a step was declined, once', () => {
    const scene = new Scene([step('wipe', '', { irreversible: true })]);
    scene.confirm('wipe', 'decline');
    scene.revise([step('other')], { partial: true });
    expect(scene.state.review?.reasons).toContain('step_declined');
    scene.reviewer('skip', { step: 'wipe', reason: 'Not needed' });
    scene.decide('approve');
    scene.revise([step('more')], { partial: true });
    expect(scene.plan.status).toBe('active');
  });

  test.each(['reject', 'cancel'])('a plan takes no revision after a %s', (how) => {
    const scene = new Scene(deep);
    if (how === 'reject') scene.decide('reject');
    else scene.reviewer('cancel');
    expect([scene.revise([step('c')]), scene.start('a'), scene.decide('approve')]).toEqual(
      Array(3).fill('plan_closed'),
    );
  });
});

describe('rule 5: faulty plans', () => {
  test.each([
    ['cycle', [step('a', 'b'), step('b', 'a')]],
    ['cycle', [step('a', 'a')]],
    ['cycle', [step('g', 'x'), step('a', '', { parent: 'g' }), step('x', 'a')]],
    ['unknown_dependency', [step('a'), step('b', 'nine')]],
    ['duplicate_id', [step('a'), { ...step('a'), title: 'Do it again' }]],
  ])('%s holds the plan until it is mended', (code, steps) => {
    const scene = new Scene(steps);
    expect(scene.plan.findings[0]).toMatchObject({ code, severity: 'error' });
    expect([scene.plan.status, scene.next.action]).toEqual(['in_review', 'revise']);
    expect(scene.decide('approve')).toBe('plan_has_errors');
    scene.revise(chain);
    expect(scene.plan.status).toBe('active');
  });

  test('a cycle is named by its path', () => {
    const { plan } = new Scene([step('x'), step('a', 'c x'), step('b', 'a'), step('c', 'b')]);
    expect(plan.findings[0]).toMatchObject({
      path: ['a', 'c', 'b'],
      message: expect.stringContaining('a → c → b → a'),
    });
  });

  test('mending does not release a deep plan', () => {
    const scene = new Scene({ depth: 'deep', steps: [step('a', 'a')] });
    scene.revise(chain);
    expect(scene.state.review?.reasons).toEqual(['deep']);
  });

  test('a cycle through finished steps can be mended', () => {
    const scene = new Scene([
      step('a', 'b', { status: 'completed' }),
      step('b', 'a', { status: 'completed' }),
      step('c'),
    ]);
    expect(scene.revise([...chain, step('c')])).toBe('ok');
    expect(scene.plan.status).toBe('active');
  });

  test("in other people's formats they are warnings", () => {
    const scene = new Scene('- [ ] T001 Write the parser\n- [ ] T001 Write the printer (depends on T009)\n');
    expect(scene.plan.status).toBe('active');
    expect(scene.ids).toBe('T001 T001-2');
    expect(scene.codes).toEqual(expect.arrayContaining(['duplicate_id', 'unknown_dependency']));
  });

  test('an implied edge never closes a cycle', () => {
    const scene = new Scene([
      step('a', 'c'),
      { id: 'b', title: 'Do b', impliedDependsOn: ['a'] },
      { id: 'c', title: 'Do c', impliedDependsOn: ['b'] },
    ]);
    expect(scene.codes).not.toContain('cycle');
    expect(scene.step('a').dependsOn).toEqual(['c']);
  });

  test('a chain of 20,000 steps overflows no stack, and one more is refused', () => {
    const long = Array.from({ length: 20_000 }, (_, at) => step(`s${at}`, `s${(at + 19_999) % 20_000}`));
    expect(new Scene(long).state.findings[0]?.path).toHaveLength(20_000);
    expect(() => new Scene([...long, step('more')])).toThrow(/limit is 20,000/);
  });

  test('groups nest 16 deep, and never in themselves', () => {
    const nest = (depth) =>
      Array.from({ length: depth + 1 }, (_, at) => step(`g${at}`, '', at ? { parent: `g${at - 1}` } : {}));
    expect(new Scene(nest(16)).plan.progress.total).toBe(1);
    expect(() => new Scene(nest(17))).toThrow(/more than 16 groups/);
    expect(() => new Scene([step('a', '', { parent: 'b' }), step('b', '', { parent: 'a' })])).toThrow(/inside itself/);
  });
});

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';

const example = (name) => readFileSync(new URL(`../../../examples/${name}`, import.meta.url), 'utf8');
const chain = [step('a'), step('b', 'a'), step('c', 'b')];
const withStep = (id, more, steps = chain) => steps.map((other) => (other.id === id ? { ...other, ...more } : other));
const uids = (scene) => scene.plan.steps.map(({ uid }) => uid);

describe('rule 6: a step keeps its uid', () => {
  test('by title when it is renumbered, and by id when it is reworded', () => {
    const scene = new Scene([
      { id: '1', title: 'Wash' },
      { id: '2', title: 'Dry' },
      { id: '9', title: 'Fold' },
    ]);
    const [wash, dry, fold] = uids(scene);
    scene.revise([
      { id: '1', title: 'Sort' },
      { id: '2', title: 'Wash' },
      { id: '3', title: 'Dry' },
      { id: '9', title: 'Iron' },
    ]);
    expect(uids(scene)).toEqual(['uid-4', wash, dry, fold]);
  });

  test('repeats of a title are matched in order', () => {
    const scene = new Scene([
      { id: '1', title: 'Test' },
      { id: '2', title: 'Test' },
    ]);
    const before = uids(scene);
    scene.revise([
      { id: '1', title: 'Build' },
      { id: '2', title: 'Test' },
      { id: '3', title: 'Test' },
    ]);
    expect(uids(scene).slice(1)).toEqual(before);
  });

  test('a pending repeat is not taken for the finished one that the file leaves out', () => {
    const scene = new Scene([step('1', '', { title: 'Test' }), step('2', '', { title: 'Test' })]);
    scene.finish('1');
    scene.revise([step('2', '', { title: 'Test' }), step('3')]);
    expect(scene.plan.steps.map(({ status }) => status)).toEqual(['completed', 'pending', 'pending']);
  });

  test('never by position; made-up ids stay with their step', () => {
    const scene = new Scene('- [ ] Wash the cups\n- [ ] Dry the cups\n');
    scene.revise('- [ ] Fill the sink\n- [ ] Wash the cups\n- [ ] Stack the cups\n');
    expect(scene.plan.steps.map(({ id, uid }) => `${id} ${uid}`)).toEqual(['3 uid-3', '1 uid-1', '4 uid-4']);
  });

  test("a made-up id gives way to the file's own", () => {
    expect(new Scene([{ title: 'Wash' }, { id: '1', title: 'Dry' }]).ids).toBe('2 1');
  });
});

describe('rule 7: whole and partial revisions', () => {
  test('omitted pending steps go, and their dependents inherit', () => {
    const scene = new Scene(chain);
    scene.revise([chain[0], chain[2]]);
    expect([scene.ids, scene.step('c').dependsOn]).toEqual(['a c', ['a']]);
  });

  test('omitted steps that have run stay, in their place and their group', () => {
    const scene = new Scene([step('g'), step('a', '', { parent: 'g' }), step('b'), step('c'), step('d')]);
    scene.finish('a');
    scene.start('b');
    scene.fail('c');
    scene.revise([step('e')]);
    expect(scene.ids).toBe('g a b c e');
  });

  test('in a partial revision omitted steps and fields stay', () => {
    const scene = new Scene({ goal: 'Ship', steps: withStep('b', { tool: 'make' }) });
    scene.revise([{ id: 'b', title: 'Do b better' }, step('d', 'c')], { partial: true });
    expect([scene.ids, scene.plan.goal]).toEqual(['a b c d', 'Ship']);
    expect(scene.step('b')).toMatchObject({ title: 'Do b better', tool: 'make', dependsOn: ['a'] });
  });

  test('a cancelled step stays in view, and sending the same again changes nothing', () => {
    const scene = new Scene(chain);
    scene.revise(withStep('b', { status: 'cancelled' }));
    scene.revise({ steps: withStep('b', { status: 'cancelled' }), notes: '' });
    expect(scene.step('b')).toMatchObject({ status: 'cancelled', skippedBy: null });
    expect([scene.step('c').dependsOn, scene.plan.revision]).toEqual([['a'], 2]);
  });

  test('completed and running steps cannot change', () => {
    const scene = new Scene(chain);
    scene.finish('a');
    scene.start('b');
    expect(scene.revise(withStep('a', { description: 'other' }))).toBe('completed_step_changed');
    expect(scene.edit(withStep('a', { title: 'Other' }))).toBe('completed_step_changed');
    expect(scene.revise(withStep('b', { dependsOn: [] }))).toBe('step_running');
    expect(scene.revise(withStep('b', { status: 'cancelled' }))).toBe('step_running');
    expect(scene.revise([...chain, step('x', '', { parent: 'b' })])).toBe('step_running');
    expect(scene.plan.revision).toBe(1);
  });

  test('a step put in front of finished ones is no change to them', () => {
    const scene = new Scene('1. Wash the cups\n2. Dry the cups\n');
    scene.finish('1');
    expect(scene.revise('1. Fill the sink\n2. Wash the cups\n3. Dry the cups\n')).toBe('ok');
    expect(scene.step('2')).toMatchObject({ title: 'Wash the cups', status: 'completed', dependsOn: [] });
  });
});

describe("rule 8: a reviewer's edit", () => {
  const edited = (file) => {
    const scene = new Scene(chain);
    expect(scene.edit(file)).toBe('ok');
    return scene;
  };

  test('an outdated base is refused, and the current one may overwrite', () => {
    const scene = edited(withStep('b', { description: 'with care' }));
    expect(scene.revise(chain, { base: 1 })).toBe('stale_revision');
    scene.revise(chain, { base: 2 });
    expect([scene.step('b').description, scene.plan.status]).toEqual(['', 'active']);
  });

  test('survives any number of revisions that do not meet it', () => {
    const scene = edited({ goal: 'Ship', steps: [chain[0], step('x', 'a'), step('b', 'x', { title: 'Do b gently' })] });
    scene.revise(withStep('a', { tool: 'make' }));
    scene.revise([...withStep('b', { tool: 'git' }), step('d', 'c')]);
    expect([scene.ids, scene.plan.goal, scene.plan.status]).toEqual(['a x b d', 'Ship', 'active']);
    expect(scene.step('b')).toMatchObject({ title: 'Do b gently', tool: 'git', dependsOn: ['x'] });
    expect(scene.step('d').dependsOn).toEqual(['b']);
  });

  test.each([
    ['rewrites the same field', withStep('b', { description: 'mine' }), withStep('b', { description: 'theirs' })],
    ['removes the edited step', withStep('b', { description: 'mine' }), [chain[0], chain[2]]],
    ['cancels the edited step', withStep('b', { description: 'mine' }), withStep('b', { status: 'cancelled' })],
    ['brings back a removed step', chain.slice(0, 2), withStep('c', { description: 'changed' })],
    ['rewrites an added step', [...chain, step('x')], [...chain, step('x', '', { description: 'other' })]],
  ])('opens review where the agent %s', (_, reviewers, agents) => {
    const scene = edited(reviewers);
    scene.revise(agents);
    expect(scene.plan.status).toBe('in_review');
    expect(scene.codes).toContain('overwrites_reviewer_edit');
  });

  test('an agent that takes the edit over meets nothing', () => {
    const theirs = [...withStep('b', { title: 'Do b gently' }), step('x', 'c')];
    const scene = edited(theirs);
    scene.revise([...theirs, step('y', 'x')]);
    expect([scene.ids, scene.plan.status]).toEqual(['a b c x y', 'active']);
  });

  test('is told to the agent', () => {
    expect(edited(withStep('b', { tool: 'make' })).next.message).toContain('Step b now has the tool "make".');
  });
});

describe('rule 9: statuses in a file', () => {
  test('in a first revision they are history, but an irreversible step is not running', () => {
    const steps = [
      step('a', '', { status: 'completed', irreversible: true }),
      step('b', '', { status: 'in_progress' }),
      step('c', '', { status: 'in_progress', irreversible: true }),
    ];
    const scene = new Scene({ depth: 'deep', steps });
    expect(scene.plan.steps.map(({ status }) => status)).toEqual(['completed', 'in_progress', 'pending']);
    expect(scene.codes).not.toContain('ran_without_approval');
  });

  test('a tick starts and completes, makes no revision, and is never undone', () => {
    const scene = new Scene({ depth: 'deep', steps: withStep('a', { doneWhen: 'It is done' }) });
    scene.decide('approve');
    scene.revise(withStep('a', { doneWhen: 'It is done', status: 'completed' }));
    expect(scene.step('a')).toMatchObject({ status: 'completed', unverified: true, attempts: 1 });
    scene.revise(withStep('a', { doneWhen: 'It is done', status: 'pending' }));
    expect(scene.step('a').status).toBe('completed');
    expect(scene.plan).toMatchObject({ revision: 1, status: 'active' });
  });

  test('a tick out of order warns', () => {
    const scene = new Scene(chain);
    scene.revise(withStep('c', { status: 'completed' }));
    expect([scene.step('c').status, scene.plan.status]).toEqual(['completed', 'active']);
    expect(scene.codes).toContain('out_of_order');
  });

  test.each([
    ['under a hold', chain, (scene) => scene.reviewer('pause')],
    ['without its confirmation', withStep('a', { irreversible: true }), () => {}],
    ['after it was declined', withStep('a', { irreversible: true }), (scene) => scene.confirm('a', 'decline')],
  ])('work reported %s is recorded and opens review', (_, steps, prepare) => {
    const scene = new Scene(steps);
    prepare(scene);
    scene.revise(withStep('a', { status: 'completed' }, steps));
    expect(scene.step('a').status).toBe('completed');
    expect(scene.codes).toContain('ran_without_approval');
    expect(scene.plan.holds).toContain('review');
  });

  test('a step that comes ticked into a deep plan was never approved; older work was', () => {
    const scene = new Scene({ depth: 'deep', steps: chain });
    scene.decide('approve');
    scene.revise([...withStep('a', { status: 'completed' }), step('x', '', { status: 'completed' })]);
    expect(scene.plan.findings.filter(({ code }) => code === 'ran_without_approval').map(({ step }) => step)).toEqual([
      'x',
    ]);
  });

  test("an old tick does not undo a reviewer's failing, nor an old failure a retry", () => {
    const scene = new Scene(chain);
    scene.finish('a');
    scene.reviewer('fail', { step: 'a', reason: 'Wrong' });
    scene.revise(withStep('a', { status: 'completed' }));
    expect(scene.step('a').status).toBe('failed');
    scene.start('a');
    scene.revise(withStep('a', { status: 'failed' }));
    expect(scene.step('a').status).toBe('in_progress');
  });
});

describe('rule 12: what is irreversible', () => {
  const wipe = step('6', '', { irreversible: true });
  const gated = (scene) =>
    scene.plan.steps
      .filter(({ irreversible }) => irreversible)
      .map(({ id }) => id)
      .join(' ');

  test('children, also after the agent moves them out', () => {
    const scene = new Scene([wipe, step('a', '', { parent: '6' }), step('b', '', { parent: '6' })]);
    scene.revise([wipe, step('a', '', { parent: '6' }), step('b')]);
    expect(gated(scene)).toBe('6 a b');
  });

  test('parts and replacements', () => {
    const scene = new Scene([wipe]);
    scene.revise([step('6a'), step('6b')]);
    scene.fail('6a');
    scene.revise([step('other', '', { replaces: '6a', irreversible: false })], { partial: true });
    expect(gated(scene)).toBe('6a other 6b');
  });

  test('an agent cannot clear what its words make plain', () => {
    expect(gated(new Scene([{ id: 'a', title: 'Drop the production orders table', irreversible: false }]))).toBe('a');
  });

  test("a reviewer's clearing lasts while the step is unchanged, and covers a group's children", () => {
    const steps = [wipe, step('a', '', { parent: '6' })];
    const scene = new Scene(steps);
    scene.reviewer('mark', { step: '6', irreversible: false, revision: 1 });
    scene.revise([...steps, step('x')]);
    expect(gated(scene)).toBe('');
    scene.revise(withStep('6', { description: 'all of it' }, steps));
    expect(gated(scene)).toBe('6 a');
  });

  test("a reviewer's marking outlasts the agent's revisions", () => {
    const scene = new Scene(chain);
    scene.reviewer('mark', { step: 'a', irreversible: true, revision: 1 });
    scene.revise(withStep('a', { irreversible: false, description: 'reworded' }));
    expect(scene.start('a')).toBe('awaiting_confirmation');
  });
});

describe('rule 15: replacing a failed step', () => {
  test('the example re-plan puts 3b beside 3 and keeps finished work', () => {
    const scene = new Scene(example('orders-migration.md'));
    scene.decide('approve');
    scene.finish('1', '2', '4');
    scene.start('3');
    scene.reviewer('fail', { step: '3', reason: 'No primary key' });
    expect(scene.next.action).toBe('replan');
    expect(scene.revise(example('orders-migration-replan.md'))).toBe('ok');
    expect([scene.ids, scene.plan.status]).toEqual(['1 2 3 3b 4 5 6 7 8', 'in_review']);
    expect(scene.step('3')).toMatchObject({ status: 'failed', failure: 'No primary key', replacedBy: ['3b'] });
    expect(scene.step('5').dependsOn).toEqual(['3b', '4']);
    expect(scene.start('3')).toBe('step_replaced');

    scene.revise(example('orders-migration.md'), { byKey: true });
    expect([scene.ids, scene.plan.revision]).toEqual(['1 2 3 3b 4 5 6 7 8', 2]);
  });

  test("a replacement may keep the failed step's title, and takes over its dependencies", () => {
    const scene = new Scene(chain);
    scene.fail('b');
    scene.revise([{ id: 'b2', title: 'Do b', replaces: 'b' }], { partial: true });
    expect([scene.ids, scene.step('b2').dependsOn, scene.step('c').dependsOn]).toEqual(['a b b2 c', ['a'], ['b2']]);
  });

  test('removing the replacement makes the dependents wait for the failed step again', () => {
    const scene = new Scene(chain);
    scene.finish('a');
    scene.fail('b');
    scene.revise([step('b2', 'a', { replaces: 'b' })], { partial: true });
    scene.revise([step('c', 'b2')]);
    expect([scene.step('c').dependsOn, scene.next.action]).toEqual([['b', 'a'], 'replan']);
  });

  test('subtasks of a failed step replace it', () => {
    const scene = new Scene(chain);
    scene.fail('a');
    scene.revise([step('x', '', { parent: 'a' }), step('y', 'x', { parent: 'a' })], { partial: true });
    expect(scene.step('b').dependsOn).toEqual(['x', 'y']);
  });

  test('a step that has not failed is not replaced', () => {
    const scene = new Scene(chain);
    scene.revise([step('a2', '', { replaces: 'a' })], { partial: true });
    expect(scene.step('b').dependsOn).toEqual(['a']);
    expect(scene.codes).toContain('replaces_unfailed_step');
  });
});

describe("rule 6: a reviewer's word follows its step when the agent inserts one and rewords the next", () => {
  const list = (...titles) => titles.map((title, at) => `${at + 1}. ${title}`).join('\n');
  const first = () => new Scene(list('Write the letter', 'Mail the letter to all customers', 'Tidy up'));
  const REWORDED = list(
    'Write the letter',
    'Check the spelling',
    'Mail the finished letter to all our customers',
    'Tidy up',
  );
  const REWRITTEN = list('Write the letter', 'Check the spelling', 'Notify everyone', 'Tidy up');

  test('a mark, a skip and a comment go to the reworded step', () => {
    const [marked, skipped, commented] = [first(), first(), first()];
    marked.reviewer('mark', { step: '2', irreversible: true, revision: 1 });
    skipped.reviewer('skip', { step: '2', reason: 'No' });
    commented.reviewer('comment', { step: '2', text: 'Careful' });
    for (const scene of [marked, skipped, commented]) scene.revise(REWORDED);
    expect(marked.plan.steps.map(({ irreversible }) => irreversible)).toEqual([false, false, true, false]);
    expect(skipped.plan.steps.map(({ status }) => status)).toEqual(['pending', 'pending', 'cancelled', 'pending']);
    expect(commented.plan.comments[0].step).toBe('3');
  });

  test('in doubt, the mark stays on each candidate and review opens', () => {
    const scene = first();
    scene.reviewer('mark', { step: '2', irreversible: true, revision: 1 });
    scene.revise(REWRITTEN);
    expect(scene.plan.steps.map(({ irreversible }) => irreversible)).toEqual([false, true, true, false]);
    expect(scene.state.review?.reasons).toContain('doubtful_match');
  });

  test('in doubt, a skip takes no other step with it', () => {
    const scene = first();
    scene.reviewer('skip', { step: '2', reason: 'No' });
    scene.revise(REWRITTEN);
    expect(scene.plan.steps.filter(({ skippedBy }) => skippedBy).map(({ title }) => title)).toEqual([
      'Mail the letter to all customers',
    ]);
    expect(scene.plan.status).toBe('in_review');
  });
});

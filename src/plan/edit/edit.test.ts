import { describe, expect, test } from 'vitest';
import { readPlan, writePlan } from '../../formats/index.ts';
import { findCycles } from '../model/cycles.ts';
import { Scene, step } from '../testing/scene.ts';
import { freshCopyOf } from './copy.ts';
import { editableOf, editBetween, NO_EDIT } from './editable.ts';
import { editFromFile } from './from-file.ts';
import { loopFinder } from './loops.ts';
import { changesBetween, merge, settle } from './merge.ts';
import { addStep, connect, groupSteps, idMaker, removeSteps, splitStep, ungroup, updateStep } from './operations.ts';
import { hasRun, isFrozen, previewOf } from './revision.ts';

const CHAIN = [step('1'), step('2', '1'), step('3', '2')];
const FREE_FORM =
  '# Clean up\n\nSome prose that belongs to no step.\n\n- [x] Read the logs\n- [ ] Drop the orders table\n- [ ] Write the report\n';
const NEW = 'uid-enewstep1';

function edit(scene, operation, more = {}) {
  const plan = editableOf(scene.state);
  return scene.reviewer('edit', { revision: scene.state.revision, edit: editBetween(plan, operation(plan)), ...more });
}
const retitled = (uid, title) => (plan) => updateStep(plan, uid, { title });
const edges = (scene) =>
  scene.plan.steps.flatMap(({ id, dependsOn }) => dependsOn.map((other) => `${other}>${id}`)).join(' ');

describe('an edit', () => {
  test('leaves implied edges, inferred marks, made-up ids, notes and the format as they were', () => {
    const scene = new Scene(FREE_FORM);
    const { content, source } = scene.state;
    expect(content.steps[1]).toMatchObject({ ownId: false, irreversible: true, impliedDependsOn: ['uid-1'] });
    expect(edit(scene, retitled('uid-3', 'Write the summary'))).toBe('ok');
    expect(scene.state.content).toEqual({
      ...content,
      steps: content.steps.with(2, { ...content.steps[2], title: 'Write the summary' }),
    });
    expect(scene.state.source).toEqual(source);
  });

  test("keeps the reader's findings, and an error until it is answered", () => {
    const scene = new Scene([step('1', '9'), step('2')]);
    edit(scene, retitled('uid-2', 'Do more'));
    expect(scene.codes).toContain('unknown_dependency');
    edit(scene, (plan) => updateStep(plan, 'uid-1', { faulty: false }));
    expect(scene.plan.status).toBe('active');

    const prose = new Scene('We should look at the logs some day, and think about what they mean.');
    edit(prose, retitled('uid-1', 'Read the logs'));
    expect(prose.codes).toContain('prose_only');
  });

  test('and its approval are recorded together or not at all', () => {
    const scene = new Scene({ depth: 'deep', steps: CHAIN });
    const { seq } = scene.state;
    expect(edit(scene, (plan) => connect(plan, 'uid-3', 'uid-1'), { decision: 'approve' })).toBe('plan_has_errors');
    expect(edit(scene, retitled('uid-1', 'Do it'), { decision: 'approve', revision: 7 })).toBe('stale_revision');
    expect(scene.agent('edit', { revision: 1, edit: NO_EDIT, decision: 'approve' })).toBe('forbidden');
    expect(scene.state.seq).toBe(seq);
    expect(edit(scene, retitled('uid-1', 'Do it'), { decision: 'approve' })).toBe('ok');
    expect(scene.state).toMatchObject({ revision: 2, approvedRevision: 2, review: null });
    expect(scene.next.message).toContain('now has the title "Do it"');
  });

  test('cannot change or remove what has run (rule 7), or name what is not there', () => {
    const scene = new Scene(CHAIN);
    scene.finish('1');
    scene.fail('2');
    expect(edit(scene, retitled('uid-1', 'Other'))).toBe('completed_step_changed');
    expect(edit(scene, (plan) => removeSteps(plan, ['uid-1']))).toBe('completed_step_changed');
    expect(edit(scene, (plan) => removeSteps(plan, ['uid-2']))).toBe('already_finished');
    expect(edit(scene, (plan) => connect(plan, 'uid-9', 'uid-3'))).toBe('step_not_found');
    expect(edit(scene, (plan) => updateStep(plan, 'uid-3', { id: '1' }))).toBe('invalid_request');
  });

  test("outlasts the agent's sending its old file again (rule 8)", () => {
    const scene = new Scene(CHAIN);
    edit(scene, (plan) => addStep(plan, NEW, { after: 'uid-1', before: 'uid-2' }));
    scene.revise([...CHAIN, step('5', '3')]);
    expect(edges(scene)).toBe('1>4 4>2 2>3 3>5');
  });

  test('ends the confirmation of a step after it (rule 11), and splits no irreversible step into a safe one (rule 12)', () => {
    const scene = new Scene([step('1'), step('2', '1', { title: 'Prepare it, then do it', irreversible: true })]);
    scene.confirm('2');
    edit(scene, retitled('uid-1', 'Do otherwise'));
    expect(scene.step('2').needsConfirmation).toBe(true);
    edit(scene, (plan) => splitStep(plan, 'uid-2', NEW));
    expect(scene.plan.steps.slice(1)).toMatchObject([
      { title: 'Prepare it', irreversible: true },
      { title: 'Do it', irreversible: true },
    ]);
  });
});

test('deleting heals the chain, and ungrouping keeps the order', () => {
  const scene = new Scene([
    step('1'),
    step('g', '1'),
    step('2', '', { parent: 'g' }),
    step('3', '2', { parent: 'g' }),
    step('4', 'g'),
  ]);
  edit(scene, (plan) => ungroup(plan, 'uid-2'));
  expect(edges(scene)).toBe('1>2 2>3 1>3 3>4');
  edit(scene, (plan) => removeSteps(groupSteps(plan, ['uid-3', 'uid-4'], NEW), [NEW]));
  expect(edges(scene)).toBe('1>4');
});

test('a new id is in the style of the others', () => {
  const next = (...ids) => idMaker({ steps: ids.map((id) => ({ id })), formerSteps: [] })();
  expect([next(), next('1', '3b', '2.1'), next('T008', 'T009'), next('setup')]).toEqual(['1', '4', 'T010', '1']);
});

describe("a removed step's id", () => {
  const endingForGood = () => new Scene([step('1'), step('2', '1', { irreversible: true })]);
  const without2 = (plan) => removeSteps(plan, ['uid-2']);

  test('is not given out again, in the same edit or a later one', () => {
    const [atOnce, later] = [endingForGood(), endingForGood()];
    const preview = previewOf(atOnce.state, { ...NO_EDIT, removed: ['uid-2'] });
    edit(atOnce, () => addStep(editableOf(preview), NEW));
    edit(later, without2);
    edit(later, (plan) => addStep(plan, NEW));
    for (const scene of [atOnce, later]) {
      expect(scene.ids).toBe('1 3');
      expect(scene.start('2', { action: 'terraform destroy' })).toBe('step_not_found');
    }
  });

  test('can be typed in only for an irreversible step, if it was one', () => {
    const scene = endingForGood();
    const renumbered = (more) => (plan) => updateStep(without2(plan), 'uid-1', { id: '2', ...more });
    expect(edit(scene, renumbered({}))).toBe('invalid_request');
    expect(edit(scene, renumbered({ mark: true }))).toBe('ok');
  });
});

test('the steps after one that I removed wait for what it has come to need since', () => {
  const scene = new Scene(CHAIN);
  const before = editableOf(scene.state);
  const mine = changesBetween(before, removeSteps(before, ['uid-2']));
  scene.revise([step('1'), step('4'), step('2', '1 4'), step('3', '2')]);
  edit(scene, (plan) => merge(mine, plan, { isFrozen: () => false, hasRun: () => false }).plan);
  expect(edges(scene)).toBe('1>3 4>3');
});

test('a loop is foreseen exactly where the rules would find one', () => {
  const { state } = new Scene([
    step('1'),
    step('g', '1'),
    step('2', '', { parent: 'g' }),
    step('3', '', { parent: 'g' }),
    step('4', '2'),
    step('5', 'g'),
    step('6'),
  ]);
  for (const { uid: from } of state.graph.steps) {
    for (const { uid: to } of state.graph.steps) {
      const loops = findCycles(connect(editableOf(state), from, to).steps).length > 0;
      expect(loopFinder(state.graph, from, 'awaited')(to) !== null, `${from}>${to}`).toBe(loops);
      expect(loopFinder(state.graph, to, 'waiter')(from) !== null, `${from}>${to}`).toBe(loops);
    }
  }
});

test('the written source, read back, is no edit', () => {
  const failed = new Scene(CHAIN);
  failed.fail('2');
  failed.revise([step('2b', '1', { replaces: '2' })], { partial: true });
  for (const { state, plan } of [new Scene(FREE_FORM), new Scene([step('1', '9')]), failed]) {
    const read = editFromFile(state, readPlan(writePlan(plan, 'markdown')), () => NEW);
    expect(editBetween(editableOf(state), read.plan)).toEqual(NO_EDIT);
  }
  expect(freshCopyOf(failed.state).steps.map(({ id, status, dependsOn }) => `${id} ${status} ${dependsOn}`)).toEqual([
    '1 pending ',
    '2b pending 1',
    '3 pending 2b',
  ]);
});

describe('a merge', () => {
  function merged(mine, theirs) {
    const scene = new Scene(CHAIN);
    const changes = changesBetween(editableOf(scene.state), mine(editableOf(scene.state)));
    theirs(scene);
    const { state } = scene;
    const result = merge(changes, editableOf(state), {
      isFrozen: (uid) => isFrozen(state, uid),
      hasRun: (uid) => hasRun(state, uid),
    });
    const save = (side) =>
      edit(scene, () => result.conflicts.reduce((plan, each) => settle(plan, each, side, () => NEW), result.plan));
    return { scene, save, kinds: result.conflicts.map(({ kind }) => kind) };
  }
  const revises = (steps) => (scene) => scene.revise(steps);
  const removesSecond = (plan) => removeSteps(plan, ['uid-2']);

  test('heals a new dependency on a step that I deleted', () => {
    const { scene, save, kinds } = merged(removesSecond, revises([...CHAIN, step('4', '2')]));
    expect([kinds, save('mine'), edges(scene)]).toEqual([[], 'ok', '1>3 1>4']);
  });

  test.each([
    [
      'value',
      retitled('uid-2', 'Mine'),
      revises(CHAIN.with(1, step('2', '1', { title: 'Theirs' }))),
      'Do 1,Mine,Do 3',
      'Do 1,Theirs,Do 3',
    ],
    ['removed', retitled('uid-2', 'Mine'), revises([step('1'), step('3', '1')]), 'Do 1,Mine,Do 3', 'Do 1,Do 3'],
    [
      'changed',
      removesSecond,
      revises(CHAIN.with(1, step('2', '1', { title: 'Theirs' }))),
      'Do 1,Do 3',
      'Do 1,Theirs,Do 3',
    ],
    ['started', retitled('uid-1', 'Mine'), (scene) => scene.start('1'), 'Do 1,Mine,Do 2,Do 3', 'Do 1,Do 2,Do 3'],
    ['ran', removesSecond, (scene) => scene.finish('1', '2'), 'Do 1,Do 2,Do 3', 'Do 1,Do 2,Do 3'],
    [
      'unlinked',
      (plan) => addStep(plan, NEW, { after: 'uid-3' }),
      revises(CHAIN.slice(0, 2)),
      'Do 1,Do 2,New step',
      'Do 1,Do 2,New step',
    ],
  ])('shows the conflict "%s", and either side can be saved', (kind, mine, theirs, ...titles) => {
    ['mine', 'theirs'].forEach((side, at) => {
      const { scene, save, kinds } = merged(mine, theirs);
      expect([kinds, save(side)]).toEqual([[kind], 'ok']);
      expect(scene.plan.steps.map(({ title }) => title).join()).toBe(titles[at]);
    });
  });
});

test('the list of changes quotes the part of a long text that changed', () => {
  const long = (word) =>
    `${'Check each table. '.repeat(30)}Use the ${word} cluster. ${'Then wait. '.repeat(30).trim()}`;
  const scene = new Scene({ goal: long('old'), steps: [step('1', '', { description: long('old') })] });
  edit(scene, (plan) => ({
    ...updateStep(plan, 'uid-1', { description: long('new') }),
    fields: { ...plan.fields, goal: long('new') },
  }));
  expect(scene.state.revisions[1]?.changes).toEqual(
    [0, 1].map(() => expect.stringMatching(/"….{50,70}new cluster.{40,70}…"/)),
  );
});

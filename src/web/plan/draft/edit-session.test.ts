import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readPlan } from '../../../formats/index.ts';
import {
  addStep,
  connect,
  disconnect,
  duplicateSteps,
  groupSteps,
  moveInto,
  pasteSteps,
  removeSteps,
  splitStep,
  ungroup,
  updateStep,
} from '../../../plan/edit/operations.ts';
import { Scene, step } from '../../../plan/testing/scene.ts';
import { EditSession, newUid } from './edit-session.ts';
import { withTyped } from './typing.ts';

// Keeping a draft needs a browser and a server, and the browser tests cover it.
vi.mock('./draft-sync.ts', () => ({
  DraftSync: class {
    found = [];
    markChanged() {}
  },
}));
vi.mock('../../session/session.ts', () => ({}));
vi.mock('../../session/storage.ts', () => ({}));

function running() {
  const scene = new Scene([
    step('1'),
    step('g', '1'),
    step('2', '', { parent: 'g' }),
    step('3', '2', { parent: 'g', irreversible: true }),
    step('4', 'g', { impliedDependsOn: ['1'] }),
    step('5', '4'),
  ]);
  scene.finish('1');
  return { scene, session: new EditSession(scene.state, { version: 0, draft: null }) };
}

const OPERATIONS = [
  (plan, a) => addStep(plan, newUid(), { after: a }),
  (plan, a) => addStep(plan, newUid(), { before: a }),
  (plan, a, b) => addStep(plan, newUid(), { after: a, before: b }),
  (plan, a, b) => connect(plan, a, b),
  (plan, a, b) => disconnect(plan, a, b),
  (plan, a) => removeSteps(plan, [a]),
  (plan, a, b) => duplicateSteps(plan, [a, b], newUid),
  (plan, a) => splitStep(plan, a, newUid()),
  (plan, a, b) => groupSteps(plan, [...new Set([a, b])], newUid()),
  (plan, a) => ungroup(plan, a),
  (plan, a, b) => moveInto(plan, a, b),
  (plan, a) => pasteSteps(plan, plan.steps.slice(-2), newUid, a),
  (plan, a, b) => updateStep(plan, a, { title: `Drop the table ${b}` }),
  (plan, a, b) => updateStep(plan, a, { mark: a < b }),
  (plan, a) => ({ ...plan, fields: { ...plan.fields, goal: a } }),
  (plan) => ({ ...plan, steps: plan.steps.toReversed() }),
];

/** The order of a step's dependencies means nothing. */
const withGraph = ({ shown: { content } }) => ({
  ...content,
  steps: content.steps.map((each) => ({
    ...each,
    dependsOn: each.dependsOn.toSorted(),
    impliedDependsOn: each.impliedDependsOn.toSorted(),
  })),
});

test('any sequence of edits, undone, gives the plan it began with; redone, it saves as it was shown', () => {
  const moves = fc.array(fc.tuple(fc.constantFrom(...OPERATIONS), fc.nat(), fc.nat()), { maxLength: 14, size: 'max' });
  fc.assert(
    fc.property(moves, (sequence) => {
      const { scene, session } = running();
      const pictures = [withGraph(session)];
      for (const [operation, ...picks] of sequence) {
        const { steps } = session.plan;
        const [a, b] = picks.map((pick) => steps[pick % steps.length].uid);
        session.change((plan) => operation(plan, a, b));
        pictures[session.now.past.length] = withGraph(session);
      }
      for (const picture of pictures.slice(0, -1).reverse()) {
        session.undo();
        expect(withGraph(session)).toEqual(picture);
      }
      expect(session.shown).toBe(scene.state);
      for (const picture of pictures.slice(1)) {
        session.redo();
        expect(withGraph(session)).toEqual(picture);
      }
      const shown = session.shown.content.steps.map(({ uid, title, dependsOn, irreversible }) => ({
        uid,
        title,
        dependsOn,
        irreversible,
      }));
      expect(scene.reviewer('edit', { revision: 1, edit: session.now.draft.edit })).toBe('ok');
      expect(scene.state.content.steps).toMatchObject(shown);
    }),
    { seed: 4, numRuns: 60 },
  );
});

test("a proposed plan is one edit, and undoing it leaves the agent's later revision", () => {
  const { scene, session } = running();
  const asked = session.shown;
  scene.revise([step('6', '5')], { partial: true });
  session.follow(scene.state);
  const proposal = {
    ...readPlan(JSON.stringify({ steps: [step('5', '4', { title: 'Do better' }), step('7', '5')] })),
    partial: true,
  };
  expect(session.propose(proposal, 'Proposed.', asked)).toBe(true);
  expect(
    session.plan.steps
      .slice(-3)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['Do 6', 'Do 7', 'Do better']);
  session.undo();
  expect(session.shown).toBe(scene.state);
});

test('typing in a large plan gives the draft that the full rules give, and they still see a new hazard', () => {
  const { state } = new Scene(Array.from({ length: 400 }, (_, at) => step(`${at + 1}`, at > 0 ? `${at}` : '')));
  const [quick, full] = [0, 1].map(() => new EditSession(state, { version: 0, draft: null })) as [
    EditSession,
    EditSession,
  ];
  const typings = [
    { uid: 'uid-9', field: 'title', value: ' Read the logs ' },
    { uid: 'uid-2', field: 'risk', value: 'Slow' },
    { uid: 'uid-9', field: 'description', value: 'All of them' },
    { uid: 'uid-5', field: 'title', value: 'Drop the orders table' },
  ] as const;
  const keptItsIndexes = typings.map((typing) => {
    quick.type(typing);
    quick.leaveField();
    full.change((plan) => withTyped(plan, typing));
    expect(quick.now.draft).toEqual(full.now.draft);
    expect(quick.shown.content).toEqual(full.shown.content);
    return quick.shown.graph.positionOf === state.graph.positionOf;
  });
  expect(keptItsIndexes).toEqual([true, true, true, false]);
  expect(quick.shown.content.steps[4]?.irreversible).toBe(true);
});

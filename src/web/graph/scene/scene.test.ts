import { expect, test } from 'vitest';
import { readPlan } from '../../../formats/index.ts';
import { withRun } from '../../../plan/model/runs.ts';
import { previewState } from '../../../plan/rules/preview.ts';
import { diagramOf } from '../layout/diagram.ts';
import { layOut } from '../layout/index.ts';
import { areaSeen, opening, stepOfInterest } from './camera.ts';
import { edgeKey } from './decorations.ts';
import { edgeLookOf, faultsOf, irreversibleCounts, relativesOf } from './emphasis.ts';
import { neighbourOf } from './navigate.ts';
import { containsBox, sceneOf } from './scene.ts';

const steps = [
  { id: 'a', dependsOn: [] },
  { id: 'group', dependsOn: ['a'] },
  { id: 'b', parent: 'group', dependsOn: [] },
  { id: 'c', parent: 'group', dependsOn: ['b'], irreversible: true },
  { id: 'd', dependsOn: ['b', 'c'] },
  { id: 'alone', dependsOn: [] },
];
const state = previewState(
  readPlan(JSON.stringify({ title: 'Nested', steps: steps.map((step) => ({ ...step, title: `Do ${step.id}` })) })),
);
const uid = (id: string) => state.graph.uidOf.get(id)!;

function sceneWith(...folded: string[]) {
  const diagram = diagramOf(state.graph, new Set(folded.map(uid)));
  return sceneOf(state.graph, diagram, layOut({ ...diagram, direction: 'down' }));
}

test('a folded group stands for its steps, with their edges merged', () => {
  const scene = sceneWith('group');
  expect(scene.diagram.nodes.map(({ id }) => id)).toEqual(['a', 'group', 'd', 'alone'].map(uid));
  expect(scene.diagram.edges.map(({ from, to }) => [from, to])).toEqual([
    [0, 1],
    [1, 2],
  ]);
  expect(irreversibleCounts(scene).get(uid('group'))).toBe(1);
  const finding = { code: 'vague', severity: 'warning', step: uid('c'), message: '' } as const;
  expect(faultsOf(scene, [finding]).findings.get(1)).toEqual([finding]);
});

test('a step needs what its group needs', () => {
  const relatives = relativesOf(sceneWith(), uid('c'))!;
  expect([0, 2, 3, 4, 5].map(relatives.relationOf)).toEqual(['needed', 'needed', 'chosen', 'waiting', 'unrelated']);
  expect([relatives.edgeLight(0, 1), relatives.edgeLight(2, 3), relatives.edgeLight(2, 4)]).toEqual([
    'lit',
    'direct',
    'faded',
  ]);
});

test('a decoration tones its edge alone', () => {
  const scene = sceneWith('group');
  const decorations = { edges: new Map([[edgeKey(uid('a'), uid('group')), { tone: 'done' as const }]]) };
  const emphasis = { relatives: null, faults: faultsOf(scene, []), irreversibleIn: new Map(), decorations };
  expect([0, 1].map((index) => edgeLookOf(scene, emphasis, index).tone)).toEqual(['done', 'plain']);
});

test('arrow keys reach every node', () => {
  const scene = sceneWith();
  const reached = new Set([uid('a')]);
  for (const from of reached) {
    for (const key of ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'])
      reached.add(neighbourOf(scene, from, key) ?? from);
  }
  expect(reached.size).toBe(steps.length);
  expect(neighbourOf(scene, uid('group'), 'ArrowDown')).toBe(uid('b'));
});

test('the graph opens on a failure before running work, and never too small to read', () => {
  const running = withRun(state, uid('b'), { status: 'in_progress' });
  expect(stepOfInterest(running)).toBe(uid('b'));
  expect(stepOfInterest(withRun(running, uid('alone'), { status: 'failed' }))).toBe(uid('alone'));

  const [frame, target] = [
    { width: 1040, height: 700 },
    { x: 4000, y: 9000, width: 244, height: 72 },
  ];
  const camera = opening({ x: 0, y: 0, width: 5000, height: 20_000 }, target, frame);
  expect(camera.zoom).toBeGreaterThan(0.8);
  expect(containsBox(areaSeen(camera, frame), target)).toBe(true);
});

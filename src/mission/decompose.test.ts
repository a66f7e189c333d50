import { expect, onTestFinished, test } from 'vitest';
import { standInModel } from '../planner/testing/stand-in.ts';
import { commandWords } from './command-world.ts';
import { stagesByModel, stagesByRule } from './decompose.ts';

const SCENE = [
  { name: 'table' },
  { name: 'red cup', location: 'table' },
  { name: 'mug', kind: 'cup', location: 'shelf' },
  { name: 'knife', location: 'table' },
  { name: 'scissors', location: 'shelf' },
];
const pairs = (stages) =>
  stages.flatMap((stage) => stage.members ?? stage).map((pair) => `${pair.action} | ${pair.condition}`);

test.each([
  [
    'Open the drawer, then close it',
    ['Open the drawer | the drawer is open', 'Close the drawer | the drawer is closed'],
  ],
  [
    'put all the cups in the sink',
    ['Put the red cup in the sink | the red cup is in the sink', 'Put the mug in the sink | the mug is in the sink'],
  ],
  [
    'Clear the table',
    [
      'Take the red cup off the table | the red cup is not on the table',
      'Take the knife off the table | the knife is not on the table',
    ],
  ],
  ['Wash the cups on the shelf and dry them', ['Wash the mug | the mug is washed', 'Dry the mug | the mug is dried']],
  [
    'Move everything on the table to the bin except the knife',
    ['Move the red cup to the bin | the red cup is in the bin'],
  ],
  ['Wipe the knives and the mug', ['Wipe the knife | the knife is wiped', 'Wipe the mug | the mug is wiped']],
  ['Pick up the scissors', ['Pick up the scissors | the scissors is picked up']],
])('%s', (goal, expected) => {
  expect(pairs(stagesByRule(goal, SCENE))).toEqual(expected);
});

test.each([
  ['Put the remaining items in the sink', 'does not say which'],
  ['Wash the mug, then wash the rest', 'does not say which'],
  ['Wash some cups', 'does not say which'],
  ['Wash all the bowls', 'nothing in the scene fits'],
  ['Clear the floor', 'nothing in the scene fits'],
  ['Wash every cup except the green cup', 'exception'],
])('"%s" is never run', (goal, why) => {
  expect(() => stagesByRule(goal, SCENE)).toThrow(why);
});

test.each([
  ['Wash the cups', 'cup_1 cup2 redCup cupboard', 'cup_1 cup2 redCup'],
  ['Delete all .tmp files', 'a.tmp tmp.txt', 'a.tmp'],
  ['Clear the table', 'table cup plate', 'cup plate'],
])('"%s" in a list of bare names', (goal, names, members) => {
  const [stage] = stagesByRule(
    goal,
    names.split(' ').map((name) => ({ name })),
  );
  expect(stage!.members!.map(({ object }) => object).join(' ')).toBe(members);
});

test("a model's vague answer goes back, and its sets are filled from the list", async () => {
  const answer = (action) => ({ open_tasks: [{ action, done_condition: 'all the cups are clean' }] });
  const { settings, requests, stop } = await standInModel([answer('Rinse the others'), answer('Rinse all the cups')]);
  onTestFinished(stop);
  const stages = await stagesByModel('I want clean cups', SCENE, { settings });
  expect(pairs(stages)).toEqual(['Rinse the red cup | the red cup is clean', 'Rinse the mug | the mug is clean']);
  expect(requests[1].messages.at(-1).content).toContain('does not say which');
});

test('a command is a program and its arguments, never a shell line', () => {
  expect(commandWords(String.raw`node "C:\My tools\arm.mjs" --name='a; b'`)).toEqual([
    'node',
    String.raw`C:\My tools\arm.mjs`,
    '--name=a; b',
  ]);
  expect(() => commandWords('arm $PLANHOLD_ACTION | tee log')).toThrow('not a shell line');
});

import { expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';
import { foresee } from '../views/foresight.ts';
import { idOf } from '../views/plan-view.ts';
import { longestChain, neighbourhoodOf, parallelTo, wavesOf } from './chains.ts';

const ids = (scene, uids) => [...uids].map((uid) => idOf(scene.state, uid)).join(' ');
const GROUPED = [
  step('a'),
  step('g', 'a'),
  step('b', '', { parent: 'g' }),
  step('c', 'b', { parent: 'g' }),
  step('d', 'g'),
  step('e'),
];

test('the longest chain and the waves pass through groups', () => {
  const scene = new Scene(GROUPED);
  expect(ids(scene, longestChain(scene.state.graph))).toBe('a b c d');
  expect(wavesOf(scene.state.graph).map((wave) => ids(scene, wave))).toEqual(['a e', 'b', 'c', 'd']);
});

test('what runs beside a step, and what is next to it', () => {
  const scene = new Scene(GROUPED);
  expect(ids(scene, parallelTo(scene.state.graph, scene.step('b').uid))).toBe('e');
  expect(ids(scene, neighbourhoodOf(scene.state.graph, scene.step('d').uid))).toBe('d g');
});

test('a chain of 20,000 steps and a cycle both end', () => {
  const long = new Scene(Array.from({ length: 20_000 }, (_, at) => step(`s${at}`, at ? `s${at - 1}` : '')));
  expect(longestChain(long.state.graph)).toHaveLength(20_000);
  const cyclic = new Scene([step('a', 'b'), step('b', 'a'), step('c')]);
  expect(ids(cyclic, longestChain(cyclic.state.graph))).toBe('c');
});

test('foresight tells what a failure holds up, what goes on and what has happened', () => {
  const scene = new Scene([step('a'), step('b', 'a', { irreversible: true }), step('c', 'b'), step('d')]);
  scene.finish('a');
  scene.confirm('b');
  scene.finish('b');
  const { heldUp, goesOn, builtOn, happened } = foresee(scene.state, scene.step('a').uid);
  expect([heldUp, goesOn, builtOn, happened].map((uids) => ids(scene, uids))).toEqual(['c', 'd', 'b', 'b']);
});

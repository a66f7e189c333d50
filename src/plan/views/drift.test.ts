import { expect, test } from 'vitest';
import { Scene } from '../testing/scene.ts';
import { doneWithoutChanges, offPlanFiles, untouchedFiles } from './drift.ts';

const PLAN = '# Carts\n\n1. Edit `src/cart.ts`\n2. Edit `README.md`\n';

function changed(scene, files) {
  const events = [{ type: 'work_observed', data: { step: scene.step('1').uid, calls: 1, files } }];
  expect(scene.agent('observe', { events })).toBe('ok');
}

test('a file that no step names is off plan, quietly if it goes with planned work', () => {
  const scene = new Scene(PLAN);
  changed(scene, ['app/src/cart.ts', 'src/cart.test.ts', 'tests/test_cart.py', 'package-lock.json', 'dist/cart.js']);
  scene.agent('observe', { events: [{ type: 'turn_began', data: { prompt: 'Mend the login too' } }] });
  changed(scene, ['src/auth.ts', 'src/auth.test.ts', 'src/minicart.ts']);
  const files = offPlanFiles(scene.state);
  expect(files.filter((file) => file.isIncidental).map(({ path }) => path)).toEqual([
    'src/cart.test.ts',
    'tests/test_cart.py',
    'package-lock.json',
    'dist/cart.js',
  ]);
  expect(files.filter((file) => !file.isIncidental).map(({ path, prompt }) => `${path}: ${prompt}`)).toEqual([
    'src/auth.ts: Mend the login too',
    'src/auth.test.ts: Mend the login too',
    'src/minicart.ts: Mend the login too',
  ]);
});

test('a step that was reported done and changed none of its files stands out', () => {
  const scene = new Scene(PLAN);
  changed(scene, ['src/cart.ts']);
  for (const step of ['1', '2'])
    for (const type of ['start', 'complete']) expect(scene.agent(type, { step })).toBe('ok');
  expect([untouchedFiles(scene.state), doneWithoutChanges(scene.state)]).toEqual([
    ['README.md'],
    [scene.step('2').uid],
  ]);
});

test('a plan that names no file has none off it', () => {
  const scene = new Scene('# Tidy\n\n1. Tidy up\n2. Look again\n');
  changed(scene, ['src/auth.ts']);
  expect(offPlanFiles(scene.state)).toEqual([]);
});

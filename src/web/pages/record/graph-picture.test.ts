import { expect, test } from 'vitest';
import { Scene, step } from '../../../plan/testing/scene.ts';
import { graphSvg } from './graph-picture.ts';

test('a picture gives each step the word that the page does', () => {
  const irreversible = { irreversible: true };
  const scene = new Scene([step('a', '', irreversible), step('b', '', irreversible), step('c')]);
  scene.start('a');
  scene.start('b');
  scene.confirm('a', 'decline');
  scene.reviewer('skip', { step: 'c', reason: 'Not needed' });
  const words = graphSvg(scene.state).svg.match(/(?<=text-anchor="end">)[^<]+/g);
  expect(words).toEqual(['Declined', 'Waiting for confirmation', 'Skipped']);
});

import { expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';
import { stepBrief } from './brief.ts';

test('a brief holds the plan, what is done, the notes for this step and the order to do only it', () => {
  const scene = new Scene({
    goal: 'Limit the rate',
    steps: [step('a'), step('b', 'a', { doneWhen: 'the test passes' }), step('c', 'b')],
    apis: [{ name: 'redis.incr', version: '7+', purpose: 'counts' }],
    files: [{ path: 'src/limit.ts', changeType: 'create' }],
    risks: [{ risk: 'Clocks drift', mitigation: 'use one clock', severity: 'low' }],
  });
  scene.agent('start', { step: 'a' });
  scene.agent('complete', { step: 'a', evidence: 'the schema exists' });
  scene.reviewer('comment', { kind: 'comment', step: 'b', text: 'Keep it small' });
  scene.reviewer('comment', { kind: 'comment', step: 'c', text: 'For later' });
  const { brief } = scene.next.steps[0]!;
  for (const part of [
    'Goal: Limit the rate',
    'Step a [done] Do a: the schema exists',
    'Step c [to do]',
    'redis.incr; 7+; counts',
    'src/limit.ts (create)',
    'Clocks drift; low; use one clock',
    'Keep it small',
    'Do only step b now',
    'evidence that: the test passes',
  ]) {
    expect(brief).toContain(part);
  }
  expect(brief).not.toContain('For later');
});

test('briefs do not grow with the plan, in size or in number', () => {
  const planOf = (size) => new Scene(Array.from({ length: size }, (_, at) => step(`s${at}`)));
  const [small, large] = [planOf(50), planOf(2000)];
  const briefOf = (scene) => stepBrief(scene.state, scene.step('s25').uid);
  expect(briefOf(large).length).toBeLessThan(briefOf(small).length + 20);
  expect(large.next.steps.filter(({ brief }) => brief)).toHaveLength(8);
});

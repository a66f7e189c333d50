import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scene, step } from '../../testing/scene.ts';
import { Recording } from '../recording.ts';
import { MOST, passage, passages } from './scene.ts';
import { MOST_SCENES, scenesOf } from './story.ts';

const told = (run: Scene) => scenesOf(new Recording(run.events));
const headlines = (run: Scene) => told(run).map(({ headline }) => headline);

test('a reported run is told from its goal to its outcome, and a decline as a decline', () => {
  const steps = [step('a'), step('b', 'a'), step('c', 'b', { irreversible: true })];
  const run = new Scene({ title: 'Move', goal: 'Lose **no** row', depth: 'deep', steps });
  expect(headlines(run)).toEqual(['Move', 'Nothing starts until a person approves', 'The plan waits for a review']);
  run.decide('approve');
  run.finish('a');
  run.agent('start', { step: 'b' });
  run.agent('fail', { step: 'b', reason: 'No key' });
  run.finish('b');
  run.agent('start', { step: 'c', action: 'drop db' });
  expect(told(run).at(-2)).toMatchObject({ headline: 'May step c run? It cannot be undone', code: 'drop db' });
  run.confirm('c', 'decline', 'Keep it');
  run.reviewer('cancel');
  expect(told(run)).toMatchObject([
    { kind: 'goal', words: 'Lose no row', lines: ['A plan of 3 steps, of which 1 cannot be undone.'] },
    { headline: expect.stringMatching(/approved the plan$/) },
    { headline: 'The agent finished step a, and started step b' },
    { headline: 'Step b failed', words: 'No key', lines: ['A later try succeeded.'] },
    { headline: 'The agent finished step b' },
    { headline: expect.stringMatching(/declined step c/), code: 'drop db', words: 'Keep it' },
    { kind: 'outcome', headline: 'The plan was cancelled', lines: ['Declined: step c, Do c'] },
  ]);
});

test('however long a run is, it has few scenes, in order, that keep its approval and its decision', () => {
  const runs = fc.record({
    failing: fc.array(fc.boolean(), { minLength: 1, maxLength: 100, size: 'max' }),
    goal: fc.lorem({ maxCount: 600, size: 'max' }),
  });
  fc.assert(
    fc.property(runs, ({ failing, goal }) => {
      const ids = failing.map((_fails, at) => `s${at}`);
      const steps = [
        ...ids.map((id) => step(id, '', { title: goal.slice(0, 190).trim() })),
        step('last', '', { irreversible: true }),
      ];
      const run = new Scene({ title: 'Long', goal, depth: 'deep', steps });
      run.decide('approve');
      for (const [at, id] of ids.entries()) {
        if (failing[at]) run.agent('fail', { step: id, reason: goal.slice(0, 900) });
        run.finish(id);
      }
      run.agent('start', { step: 'last' });
      run.confirm('last');
      run.finish('last');
      const scenes = told(run);
      expect(scenes.length).toBeLessThanOrEqual(MOST_SCENES);
      expect(new Set(scenes.map(({ key }) => key)).size).toBe(scenes.length);
      expect(scenes.map(({ kind }) => kind).join(' ')).toMatch(/^goal.* review .*decision work outcome$/);
      expect(scenes.some(({ kind }) => kind === 'trouble')).toBe(failing.includes(true));
      expect(scenes.at(-1)?.figures?.[0]?.value).toBe(`${steps.length} of ${steps.length}`);
      expect(Math.max(...scenes.map(({ words = '' }) => words.length))).toBeLessThanOrEqual(MOST.goal);
    }),
    { numRuns: 25 },
  );
});

test('a long text goes on in the next part, and ends at a sentence or a word', () => {
  expect(passages('One two three. Four five six. Seven eight.', 30, 2)).toEqual([
    'One two three. Four five six.',
    'Seven eight.',
  ]);
  expect(passage('One two three. Four five six seven.', 30)).toBe('One two three.\u00a0…');
  expect(passage('## Done\n- Added [tags](x.md)\n- It was cut when it was sto…', 99)).toBe('Done. Added tags.\u00a0…');
});

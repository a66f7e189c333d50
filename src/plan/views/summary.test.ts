import { expect, test } from 'vitest';
import { Scene, step } from '../testing/scene.ts';
import { summaryOf } from './summary.ts';

test("a plan that its agent paused waits for a person, with the reason; a reviewer's own pause does not", () => {
  const scene = new Scene([step('1')]);
  scene.agent('pause', { comment: 'Which host?' });
  expect(summaryOf(scene.state)).toMatchObject({
    section: 'waiting',
    asks: [{ kind: 'paused', text: 'The agent paused the plan: Which host?' }],
  });
  scene.reviewer('resume');
  scene.reviewer('pause');
  expect(summaryOf(scene.state).section).toBe('running');
  scene.agent('cancel', { comment: 'The host is gone' });
  expect(scene.state.stoppedByAgent?.reason).toBe('The host is gone');
});

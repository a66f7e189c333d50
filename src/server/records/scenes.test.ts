// The scenes of runs that only a server can make, from what a presentation is given.
import { expect, test } from 'vitest';
import { claudeSession } from '../../agents/testing/hooked-agent.ts';
import { RecordsClient } from '../../client/index.ts';
import { Recording } from '../../plan/record/recording.ts';
import { scenesOf } from '../../plan/record/scenes/story.ts';
import { step } from '../../plan/testing/scene.ts';
import { CART_PLAN, claude, digestsOf } from '../../run/testing/transcripts.ts';
import { planFile, testServer } from '../testing/test-server.ts';

async function scenesFor(reviewer, id) {
  const { events, run } = await new RecordsClient(reviewer).masked(id, 0, '0');
  return scenesOf(new Recording(events, run));
}

test('work that was only seen is never called done before a person accepts it', async () => {
  const { agent, reviewer } = await testServer();
  const session = claudeSession(agent);
  const id = await session.submit(
    planFile([step('1', '', { files: ['a.js'] }), step('2', '1', { files: ['b.js'] })], { depth: 'deep' }),
  );
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  for (const file_path of ['/shop/a.js', '/shop/auth.js']) {
    await session.use('Write', { file_path, content: 'x' });
    await session.after('Write', { file_path, content: 'x' });
  }
  await session.send('Stop', { last_assistant_message: 'All **done**' });
  expect(await scenesFor(reviewer, id)).toMatchObject([
    { kind: 'goal' },
    { headline: 'Reviewer approved the plan' },
    { headline: 'The agent worked on step 1', steps: { rows: [{ look: 'worked' }, { look: 'pending' }] } },
    { label: 'Off plan', lines: ['`auth.js`'] },
    { kind: 'closing', words: 'All done' },
    { headline: expect.stringContaining('nobody has accepted'), lines: ['No work seen: step 2, Do 2'] },
  ]);
  expect((await scenesFor(reviewer, id)).at(-1)?.figures?.[0]).toEqual({ value: '1 of 2', label: 'steps worked on' });
  await reviewer.accept(id);
  expect((await scenesFor(reviewer, id)).at(-1)?.headline).toBe('Reviewer accepted the work, without 1 step');
});

test('an imported transcript tells of no approval, and of the call that would have been held', async () => {
  const { reviewer } = await testServer();
  const file = claude.file(
    claude.user(`Implement the following plan:\n${CART_PLAN}`),
    claude.edit('src/cart.ts'),
    claude.bash('git push --force'),
  );
  const { id } = await new RecordsClient(reviewer).importRun((await digestsOf(file)).runs[0]!);
  const scenes = await scenesFor(reviewer, id);
  expect(scenes[0]?.lines).toContain('From a transcript: Planhold did not hold this run.');
  expect(scenes.map(({ kind }) => kind).join(' ')).toMatch(/^goal work trouble (checks )?outcome$/);
  expect(scenes[2]).toMatchObject({ label: 'Not held', code: 'git push --force' });
});

import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ChangesClient } from '../../client/changes.ts';
import { orderFor } from '../../plan/api/changes.ts';
import { testServer } from '../../server/testing/test-server.ts';
import { undoHere } from '../checkpoints/undo.ts';
import { HookedAgent } from './hooked-agent.ts';

async function started(isLocal = true) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'planhold-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const checkpoints = join(folder, 'checkpoints');
  const { agent: client, reviewer } = await testServer({
    undoHere: isLocal ? (plan, order) => undoHere(plan, order, { folder: checkpoints }) : undefined,
  });
  const agent = new HookedAgent(client, folder, checkpoints);
  const { id } = await agent.submit();
  const reaches = (fields) => vi.waitFor(async () => expect(await reviewer.plan(id)).toMatchObject(fields), 30_000);
  const auth = () => readFileSync(join(agent.root, 'src/auth.js'), 'utf8');
  return { id, reviewer, reaches, auth, end: agent.play(id, { stepMs: 0 }) };
}

test('its unreported work is seen, and it mends the rest when it is sent back', async () => {
  const { id, reviewer, reaches, auth, end } = await started();
  await reviewer.review(id, { revision: 1, decision: 'request_changes', comment: 'Think again' });
  await reaches({ revision: 2, status: 'in_review', agent: 'Sample agent', project: 'demo' });
  await reviewer.review(id, { revision: 2, decision: 'approve' });
  await reaches({ agentState: 'idle', checks: [{ state: 'passed' }] });
  const calls = (await reviewer.activity(id)).calls.filter(({ changes }) => changes);
  expect(calls.map(({ step }) => step)).toEqual(['1', '2', '2', '3', '4', null, null, null]);
  expect(calls[5]).toMatchObject({ outcome: 'failed', error: expect.stringContaining('Sign in first') });
  expect(auth()).toContain('return true');

  await reviewer.sendBack(id, 'Keep the sign-in');
  await reaches({
    agentState: 'idle',
    closingMessage: expect.stringContaining('required again'),
    checks: [{ state: 'passed' }],
  });
  expect(auth()).toContain('isSignedIn');
  expect((await reviewer.accept(id)).progress).toMatchObject({ completed: 5 });
  expect((await end).action).toBe('done');
}, 60_000);

test('it ends when its plan is rejected', async () => {
  const { id, reviewer, end } = await started();
  await reviewer.review(id, { revision: 1, decision: 'reject', comment: 'No' });
  expect((await end).status).toBe('rejected');
  expect((await reviewer.activity(id)).calls).toEqual([]);
});

test.each([
  ['the server', true],
  ['the hook', false],
])(
  'an undo that %s carries out is heard once, and the agent goes on',
  async (_who, isLocal) => {
    const { id, reviewer, reaches, auth, end } = await started(isLocal);
    await reviewer.review(id, { revision: 1, decision: 'approve' });
    await reaches({ agentState: 'idle' });
    const changes = new ChangesClient(reviewer);
    const undo = await changes.requestUndo(
      id,
      orderFor((await changes.previewUndo(id, { path: 'src/auth.js' })).changes),
    );
    expect(undo.state).toBe(isLocal ? 'done' : 'pending');
    if (!isLocal) await reviewer.sendBack(id, 'Do step 5.');
    await reaches({
      agentState: 'idle',
      checks: [{ state: 'passed' }],
      closingMessage: expect.stringContaining('required again'),
    });
    expect(auth()).toContain('isSignedIn');
    expect((await reviewer.accept(id)).progress).toMatchObject({ completed: 5 });
    await end;
  },
  60_000,
);

import { expect, onTestFinished, test, vi } from 'vitest';
import { confirmStep, firstAsk } from '../agents/testing/hooked-agent.ts';
import { planFile, TOKENS, testServer } from '../server/testing/test-server.ts';
import { HeldPlan, NotApprovedError, PlanholdClient } from './index.ts';

const FILE = planFile([{ id: '1', title: 'Send it', irreversible: true }]);

test('it waits for approval and confirmation, and runs the work once across restarts of the server', async () => {
  let server = await testServer();
  const restart = async () => {
    await server.stop();
    server = await testServer({ data: server.data });
  };
  const relocate = async () => ({ url: server.url, token: TOKENS.agent });
  const plan = await HeldPlan.submit(new PlanholdClient({ ...(await relocate()), relocate }), FILE, { depth: 'deep' });
  const work = vi.fn(() => restart().then(() => 'sent'));
  const done = plan.approved().then(() => plan.step('1', work, { action: 'send' }));
  await restart();
  await server.reviewer.review(plan.id, { revision: 1, decision: 'approve' });
  await firstAsk(server.reviewer);
  expect(work).not.toHaveBeenCalled();
  await confirmStep(server.reviewer, plan.id, '1');
  expect(await done).toBe('sent');
  await expect(plan.step('1', work)).rejects.toMatchObject({ status: 409 });
  expect(work).toHaveBeenCalledOnce();
  expect((await server.reviewer.plan(plan.id)).steps[0]).toMatchObject({ status: 'completed', evidence: 'sent' });
});

test('an abort, a timeout and a rejection each throw, and run nothing', async () => {
  const { agent, reviewer } = await testServer();
  const plan = await HeldPlan.submit(agent, FILE, { depth: 'deep' });
  const work = vi.fn();
  await expect(plan.step('1', work, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  await expect(plan.approved({ seconds: 0 })).rejects.toBeInstanceOf(NotApprovedError);
  await reviewer.review(plan.id, { revision: 1, decision: 'reject', comment: 'No' });
  await expect(plan.approved()).rejects.toMatchObject({ next: { action: 'stop', comments: [{ text: 'No' }] } });
  expect(work).not.toHaveBeenCalled();
});

test('work that throws fails its step, and work whose report is refused keeps its result', async () => {
  const { agent } = await testServer();
  const plan = await HeldPlan.submit(agent, planFile([{ id: '1', title: 'Count', doneWhen: 'It adds up' }]));
  await expect(plan.step('1', () => Promise.reject(new Error('Disk full')))).rejects.toThrow('Disk full');
  expect((await agent.plan(plan.id)).steps[0].failure).toBe('Disk full');
  await expect(plan.step('1', () => 7)).rejects.toMatchObject({ name: 'UnrecordedError', result: 7 });
});

test('it sends heartbeats while the work runs, and none after', async () => {
  const { agent } = await testServer();
  const plan = await HeldPlan.submit(agent, planFile([{ id: '1', title: 'Count' }]));
  const heartbeat = vi.spyOn(agent, 'heartbeat');
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const beaten = await plan.step('1', () => {
    vi.advanceTimersByTime(15_000);
    return heartbeat.mock.results[0]?.value;
  });
  vi.advanceTimersByTime(60_000);
  expect([beaten.status, heartbeat.mock.calls.length]).toEqual(['in_progress', 1]);
});

import { expect, test } from 'vitest';
import { step } from '../../plan/testing/scene.ts';
import { liveSocket, waitersOn } from '../testing/live-socket.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';

const deep = planFile([step('a'), step('b', 'a')], { depth: 'deep' });
const wipe = planFile([step('wipe', '', { irreversible: true })]);

async function held(file, call) {
  const server = await testServer();
  const { id } = await server.agent.submit(file);
  const answer = call(server.agent, id).catch((error) => error);
  const live = await waitersOn(server.url, TOKENS.reviewer, id);
  const answerStep = async (decision, comment?) => {
    const { fingerprint } = (await server.reviewer.plan(id)).steps[0]!;
    return server.reviewer.confirm(id, 'wipe', { fingerprint, decision, comment });
  };
  return { ...server, id, answer, live, answerStep };
}

test('a decision wakes the agent, and the page learns that it has it', async () => {
  const { reviewer, id, answer, live } = await held(deep, (agent, id) => agent.next(id, { wait: 55 }));
  const { seq } = await reviewer.review(id, { revision: 1, decision: 'approve', comment: 'Go' });
  expect(await answer).toMatchObject({ action: 'run', comments: [{ text: 'Go' }] });
  await live.until(({ presence }) => presence?.seenSeq === seq && presence.waiting === 0);
});

test('a waiting start goes through on its confirmation', async () => {
  const { answer, answerStep } = await held(wipe, (agent, id) =>
    agent.start(id, 'wipe', { wait: 55, action: 'rm -r x' }),
  );
  await answerStep('confirm');
  expect(await answer).toMatchObject({ status: 'in_progress', action: 'rm -r x', attempt: 1 });
});

test('a decline ends the wait with its reason', async () => {
  const { answer, answerStep } = await held(wipe, (agent, id) => agent.start(id, 'wipe', { wait: 55 }));
  await answerStep('decline', 'Not today');
  expect(await answer).toMatchObject({ code: 'declined', message: expect.stringContaining('Not today') });
});

test('a caller that has gone uses up no confirmation', async () => {
  const gone = new AbortController();
  const { reviewer, id, live, answerStep } = await held(wipe, (agent, id) =>
    agent.start(id, 'wipe', { wait: 55, signal: gone.signal }),
  );
  live.messages.length = 0;
  gone.abort();
  await live.until(({ presence }) => presence?.waiting === 0);
  await answerStep('confirm');
  expect((await reviewer.plan(id)).steps[0]).toMatchObject({ status: 'pending', needsConfirmation: false });
});

test('a renumbering during the wait does not start another step', async () => {
  const { reviewer, id, answer } = await held(deep, (agent, id) => agent.start(id, 'a', { wait: 55 }));
  await reviewer.revise(id, planFile([step('a', '', { title: 'Other' }), step('z', '', { title: 'Do a' })]));
  await reviewer.review(id, { revision: 2, decision: 'approve' });
  expect(await answer).toMatchObject({ id: 'z', title: 'Do a' });
});

test('neither a timeout nor a stopping server is a yes', async () => {
  const { agent, id, answer, stop } = await held(deep, (agent, id) => agent.start(id, 'a', { wait: 55 }));
  await expect(agent.start(id, 'a', { wait: 0.05 })).rejects.toMatchObject({ code: 'awaiting_review' });
  expect((await agent.next(id, { wait: 0.05 })).action).toBe('wait');
  await stop();
  expect(await answer).toMatchObject({ status: 409, code: 'awaiting_review' });
});

test('the live stream has every event once and in order, from wherever the page was', async () => {
  const { url, agent } = await testServer();
  const steps = Array.from({ length: 30 }, (_, at) => step(`s${at}`));
  const { id } = await agent.submit(planFile(steps));
  const live = await liveSocket(url, TOKENS.reviewer);
  const work = Promise.all(steps.map((one) => agent.start(id, one.id).then(() => agent.complete(id, one.id))));
  live.send({ type: 'watch', plan: id, after: 1 });
  await work;
  await live.until(({ plan }) => plan?.status === 'completed');
  const seqs = live.messages.flatMap(({ events = [] }) => events.map(({ seq }) => seq));
  expect(seqs).toEqual(Array.from({ length: 61 }, (_, at) => at + 2));
});

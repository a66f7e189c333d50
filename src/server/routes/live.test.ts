import { expect, test } from 'vitest';
import { RecordsClient } from '../../client/records.ts';
import { step } from '../../plan/testing/scene.ts';
import { liveSocket } from '../testing/live-socket.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';

async function watching(url, plan, after = 0) {
  const live = await liveSocket(url, TOKENS.reviewer);
  live.send({ type: 'watch', plan, after });
  await live.until(({ type }) => type === 'presence');
  return live;
}

const seqsOf = ({ messages }) => messages.flatMap(({ events = [] }) => events.map(({ seq }) => seq));

test('a page that stops reading is cut off, and catches up without a gap when it returns', async () => {
  const { url, agent, reviewer } = await testServer({ writesPerMinute: 100_000 });
  const { id } = await agent.submit(planFile([step('a')]));
  const [stuck, reading] = [await watching(url, id), await watching(url, id)];
  stuck.socket.pause();
  const note = (text) => new RecordsClient(reviewer).note(id, text);
  // More than the system's own buffers hold.
  const long = 'word '.repeat(19_000);
  for (let count = 0; count < 150; count += 1) await note(long);
  for (let count = 0; count < 1100; count += 1) await note('short');
  const { seq } = await agent.plan(id);
  await reading.until(({ events }) => events?.at(-1).seq === seq);
  stuck.socket.resume();
  await stuck.closed;
  const returned = await watching(url, id, seqsOf(stuck).at(-1));
  expect([...seqsOf(stuck), ...seqsOf(returned)]).toEqual(seqsOf(reading));
});

test("the inbox and an open page are told a policy's deadline", async () => {
  const { url, agent, reviewer, team } = await testServer();
  const { id } = await agent.submit(planFile([step('a')], { depth: 'deep' }));
  const live = await watching(url, id);
  expect((await reviewer.list()).plans[0]?.asks[0]).not.toHaveProperty('expiresAt');
  await team.setPolicy({ deadlineMinutes: 30 });
  await live.until(({ presence }) => presence?.deadline?.deadlineMinutes === 30);
  const expiresAt = (await reviewer.list()).plans[0]?.asks[0]?.expiresAt ?? '';
  expect(Math.round((Date.parse(expiresAt) - Date.now()) / 60_000)).toBe(30);
});

import { randomUUID } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { RecordsClient } from '../../client/index.ts';
import { step } from '../../plan/testing/scene.ts';
import { liveSocket } from '../testing/live-socket.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';

async function setUp() {
  const server = await testServer();
  const { id, seq } = await server.agent.submit(planFile([step('a')], { depth: 'deep' }));
  const admin = (method, path, body?) => server.call(method, path, { token: TOKENS.admin, body });
  const linkBy = async (name, hours?) => {
    const { member, token } = (await admin('POST', '/tokens', { name, role: 'reviewer' })).body;
    const records = new RecordsClient(server.client(token));
    const link = await records.share(id, hours);
    const get = (query = '') => server.call('GET', `/shared${query}`, { token: new URL(link.url).hash.slice(1) });
    return { ...link, get, records, revokeMaker: () => admin('DELETE', `/members/${member.id}`) };
  };
  const waits = (count) =>
    vi.waitFor(async () =>
      expect((await admin('GET', '/metrics')).body).toContain(`\nplanhold_waiting_calls ${count}`),
    );
  return { ...server, id, admin, linkBy, waits, forNews: `?after=${seq}&wait=55` };
}

test("revoking a member ends their links and the waits on them, but not a namesake's", async () => {
  const { id, linkBy, waits, forNews } = await setUp();
  const [theirs, namesakes] = [await linkBy('Operator'), await linkBy('Operator')];
  const waiting = theirs.get(forNews);
  await waits(1);
  await theirs.revokeMaker();
  expect([(await waiting).status, (await theirs.get()).status, (await namesakes.get()).status]).toEqual([
    404, 404, 200,
  ]);
  expect(await namesakes.records.shares(id)).toMatchObject([{ id: namesakes.id }]);
});

test('a link with no mark of its maker ends with a member of that name', async () => {
  const { store, linkBy } = await setUp();
  const link = await linkBy('Operator');
  await store.db.updateTable('shares').set({ id: randomUUID() }).execute();
  expect((await link.get()).status).toBe(200);
  await link.revokeMaker();
  expect((await link.get()).status).toBe(404);
});

test('a guest waits for the next event, and is not shown as a waiting agent', async () => {
  const { id, url, reviewer, linkBy, waits, forNews } = await setUp();
  const waiting = (await linkBy('Operator')).get(forNews);
  await waits(1);
  const page = await liveSocket(url, TOKENS.reviewer);
  page.send({ type: 'watch', plan: id, after: 0 });
  await page.until(({ presence }) => presence?.waiting === 0);
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  expect((await waiting).body.events[0].type).toBe('review_decided');
});

test('a wait ends when its link is revoked or expires, or its plan is deleted', async () => {
  const { id, reviewer, admin, linkBy, waits, forNews } = await setUp();
  const [revoked, deleted] = [await linkBy('One'), await linkBy('Two')];
  const first = revoked.get(forNews);
  await waits(1);
  await revoked.records.unshare(id, revoked.id);
  expect((await first).status).toBe(404);
  expect((await (await linkBy('Three', 0.0001)).get(forNews)).status).toBe(404);

  const second = deleted.get(`?after=${(await reviewer.cancel(id)).seq}&wait=55`);
  await waits(1);
  await admin('DELETE', `/plans/${id}`);
  expect((await second).status).toBe(404);
});

// Two servers on one PostgreSQL database.
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { claudeSession, firstAsk } from '../../agents/testing/hooked-agent.ts';
import { waitForNext } from '../../client/waiting.ts';
import { step } from '../../plan/testing/scene.ts';
import { startPostgres } from '../../store/testing/postgres.ts';
import { liveSocket, waitersOn } from '../testing/live-socket.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

const deep = planFile([step('a'), step('b', 'a')], { depth: 'deep' });
const approval = { revision: 1, decision: 'approve' } as const;
const outcomes = async (calls) => (await Promise.allSettled(calls)).map((one: any) => one.reason?.code ?? 'ok').sort();

async function pair() {
  const database = await postgres.newDatabase();
  return { one: await testServer({ database }), two: await testServer({ database }), database };
}

test('a decision on one wakes agents and pages on the other, and the page hears back', async () => {
  const { one, two } = await pair();
  const { id } = await one.agent.submit(deep);
  const answer = two.agent.start(id, 'a', { wait: 55 });
  const pageOfOne = await waitersOn(one.url, TOKENS.reviewer, id);
  const pageOfTwo = await waitersOn(two.url, TOKENS.reviewer, id);
  const { seq } = await one.reviewer.review(id, approval);
  expect(await answer).toMatchObject({ status: 'in_progress' });
  await pageOfTwo.until(({ events }) => events?.some(({ type }) => type === 'review_decided'));
  await pageOfOne.until(({ plan }) => plan?.progress?.running === 1);
  await pageOfOne.until(({ presence }) => presence?.seenSeq >= seq);
});

test('in a race for a step, a confirmation, a review or a key, exactly one wins', async () => {
  const { one, two } = await pair();
  const both = [one, two, one, two];
  for (let round = 0; round < 10; round += 1) {
    const file = planFile([step('a', '', { irreversible: true })], { depth: 'deep' });
    const made = await Promise.all(both.map(({ agent }) => agent.submit(file, { key: `k${round}` })));
    expect(new Set(made.map(({ id }) => id)).size).toBe(1);
    const { id, steps } = made[0]!;
    await one.reviewer.review(id, approval);
    await two.reviewer.confirm(id, 'a', { fingerprint: steps[0]!.fingerprint, decision: 'confirm' });
    expect(await outcomes(both.map(({ agent }) => agent.start(id, 'a')))).toEqual([
      ...Array(3).fill('already_started'),
      'ok',
    ]);

    const other = (await one.agent.submit(deep)).id;
    const decisions = [
      one.reviewer.review(other, approval),
      two.reviewer.review(other, { revision: 1, decision: round % 2 ? 'reject' : 'approve' }),
    ];
    expect((await outcomes(decisions)).filter((code) => code === 'ok')).toHaveLength(1);
  }
});

test('what one server is told binds the other at once: a pause, a policy, a deletion', async () => {
  const { one, two } = await pair();
  const { id } = await two.agent.submit(planFile([step('a', '', { tool: 'helm' })]));
  await one.team.setPolicy({ confirmTools: ['helm'] });
  expect(await outcomes([two.agent.start(id, 'a')])).toEqual(['awaiting_confirmation']);
  await one.reviewer.pause(id);
  expect((await two.agent.next(id)).status).toBe('paused');
  await one.reviewer.cancel(id);
  await one.team.deletePlan(id);
  expect(await outcomes([two.agent.plan(id)])).toEqual(['plan_deleted']);
});

test('revoking on one ends waits and streams on the other', async () => {
  const { one, two } = await pair();
  const { member, token } = await one.team.createToken({ name: 'Build agent' });
  const { id } = await two.client(token).submit(deep);
  const answer = outcomes([two.client(token).next(id, { wait: 55 })]);
  const live = await waitersOn(two.url, token, id);
  await one.team.revoke(member.id);
  expect([await answer, await live.closed]).toEqual([['unauthorized'], 4401]);
});

test('a server that lost its line catches up from the log', async () => {
  const { one, two, database } = await pair();
  const { id } = await one.agent.submit(deep);
  const answer = waitForNext(two.agent, id);
  const live = await waitersOn(two.url, TOKENS.reviewer, id);
  await postgres.query("select pg_terminate_backend(pid) from pg_stat_activity where query like 'listen%'", database);
  await one.reviewer.review(id, approval);
  expect([(await answer).action, await live.closed]).toEqual(['run', 1012]);
  await (await liveSocket(two.url, TOKENS.reviewer)).until(({ type }) => type === 'ready');
});

test('while the database is down every answer is a 503, and afterwards all goes on by itself', async () => {
  const { one, two } = await pair();
  const { id } = await one.agent.submit(deep);
  const answer = waitForNext(two.agent, id);
  await waitersOn(two.url, TOKENS.reviewer, id);
  postgres.crash();
  expect(await outcomes([one.reviewer.review(id, approval), one.agent.start(id, 'a')])).toEqual([
    'unavailable',
    'unavailable',
  ]);
  expect([(await one.call('GET', '/ready')).status, (await one.call('GET', '/health')).status]).toEqual([503, 200]);
  postgres.start();
  await vi.waitFor(async () => expect((await one.reviewer.plan(id)).status).toBe('in_review'), 20_000);
  await one.reviewer.review(id, approval);
  expect((await answer).action).toBe('run');
});

test("a hook's hold and its one-time confirmation count on both", async () => {
  const { one, two } = await pair();
  const [here, there] = [claudeSession(one.agent), claudeSession(two.agent)];
  await Promise.all([here.prompt(), there.prompt()]);
  const id = await here.submit(deep);
  expect(await there.bash('touch marker')).toContain('awaits review');
  await one.reviewer.review(id, approval);
  await there.bash('npm publish');
  await one.reviewer.confirmCall(id, (await firstAsk(one.reviewer)).call, { decision: 'confirm' });
  const verdicts = await Promise.all([here, there, here, there].map(({ bash }) => bash('npm publish')));
  expect(verdicts.filter((verdict) => verdict === 'allowed')).toHaveLength(1);
});

test('revoking a member on one ends the wait on their share link at the other', async () => {
  const { one, two } = await pair();
  const { id, seq } = await one.agent.submit(deep);
  const { member, token } = await one.team.createToken({ name: 'On call', role: 'reviewer' });
  const { body } = await one.call('POST', `/plans/${id}/shares`, { token, body: {} });
  const waiting = two.call('GET', `/shared?after=${seq}&wait=55`, { token: new URL(body.url).hash.slice(1) });
  await vi.waitFor(async () => expect((await two.call('GET', '/metrics')).body).toContain('waiting_calls 1'), 20_000);
  await one.team.revoke(member.id);
  expect((await waiting).status).toBe(404);
});

import { Writable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RecordsClient } from '../../client/index.ts';
import { step } from '../../plan/testing/scene.ts';
import { liveSocket, waitersOn } from '../testing/live-socket.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';

const deep = planFile([step('a')], { depth: 'deep' });
const codeIn = ({ link }) => new URLSearchParams(new URL(link).hash.slice(1)).get('code')!;

test('an invited person decides under their own name, until revoked', async () => {
  const { team, agent, client, url } = await testServer();
  const invitation = await team.invite({ name: 'Release manager' });
  const { token } = await agent.signIn(codeIn(invitation));
  await expect(agent.signIn(codeIn(invitation))).rejects.toMatchObject({ status: 401 });
  const { id } = await agent.submit(deep);
  await client(token).review(id, { revision: 1, decision: 'approve' });
  expect((await agent.events(id)).events.at(-1)?.actor).toEqual({
    id: invitation.member.id,
    name: 'Release manager',
    role: 'reviewer',
  });

  const unused = await team.inviteAgain(invitation.member.id);
  const live = await waitersOn(url, token, id, 0);
  await team.revoke(invitation.member.id);
  expect(await live.closed).toBe(4401);
  await expect(client(token).me()).rejects.toMatchObject({ status: 401 });
  await expect(agent.signIn(codeIn(unused))).rejects.toMatchObject({ status: 401 });
});

test('revoking ends a waiting start, which a later approval then does not let through', async () => {
  const { team, client, reviewer, url } = await testServer();
  const { member, token } = await team.createToken({ name: 'Build agent' });
  const { id, agent } = await client(token).submit(deep);
  const answer = client(token)
    .start(id, 'a', { wait: 55 })
    .catch((error) => error.code);
  await waitersOn(url, TOKENS.reviewer, id);
  await team.revoke(member.id);
  expect([agent, await answer]).toEqual(['Build agent', 'unauthorized']);
  expect((await reviewer.review(id, { revision: 1, decision: 'approve' })).progress.running).toBe(0);
});

test('a waiting start is refused even if word of the revocation never reaches its server', async () => {
  const { team, client, reviewer, url, store } = await testServer();
  const { member, token } = await team.createToken({ name: 'Build agent' });
  const { id } = await client(token).submit(deep);
  const answer = client(token)
    .start(id, 'a', { wait: 55 })
    .catch((error) => error.code);
  await waitersOn(url, TOKENS.reviewer, id);
  await store.members.revoke(member.id);
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  expect([await answer, (await reviewer.plan(id)).progress.running]).toEqual(['unauthorized', 0]);
});

test('an open page hears no more once its session has expired', async () => {
  const { agent, url, store } = await testServer();
  const actor = { id: 'person', name: 'On call', role: 'viewer' } as const;
  const live = await liveSocket(url, await store.credentials.issue('session', { actor, issuer: null }, 60_000));
  await live.until(({ type }) => type === 'ready');
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  await agent.submit(deep);
  expect([await live.closed, live.messages]).toEqual([4401, [{ type: 'ready' }]]);
});

test('where two must confirm, one reviewer cannot clear the step by a mark or by a revision', async () => {
  const { team, agent, reviewer, call } = await testServer();
  await team.setPolicy({ twoReviewers: true });
  const file = (irreversible) => planFile([step('a', '', { irreversible })]);
  const { id } = await agent.submit(file(true));
  const body = { revision: 1, irreversible: false };
  const marked = await call('POST', `/plans/${id}/steps/a/mark`, { token: TOKENS.reviewer, body });
  expect(marked).toMatchObject({ status: 403, body: { detail: expect.stringContaining('two reviewers') } });
  await expect(reviewer.revise(id, file(false))).rejects.toThrow('cannot clear step a');
  await expect(agent.start(id, 'a')).rejects.toMatchObject({ code: 'awaiting_confirmation' });
});

test('a token for one project neither lists, hears of nor takes the keys of other plans', async () => {
  const { team, client, agent, url } = await testServer();
  const { token } = await team.createToken({ name: 'Shop agent', project: 'shop' });
  const live = await liveSocket(url, token);
  await live.until(({ type }) => type === 'ready');
  const other = await agent.submit(deep, { project: 'payroll', key: 'k' });
  live.send({ type: 'watch', plan: other.id, after: 0 });
  const own = await client(token).submit(planFile([step('b')]), { project: 'payroll', key: 'k' });
  expect(own).toMatchObject({ project: 'shop', revision: 1 });
  expect((await client(token).list({ project: 'payroll' })).plans.map(({ id }) => id)).toEqual([own.id]);
  await live.until(({ code }) => code === 'plan_not_found');
  await live.until(({ plan }) => plan?.id === own.id);
  expect(JSON.stringify(live.messages)).not.toContain('payroll');
});

test("a deadline that passed while the server was down rejects, in the policy's name", async () => {
  const first = await testServer();
  const { id } = await first.agent.submit(deep, { project: 'shop' });
  const spared = await first.agent.submit(deep);
  await first.store.saveSetting('policy:shop', JSON.stringify({ deadlineMinutes: 0.001 }));
  await first.stop();
  const { agent } = await testServer({ data: first.data });
  expect((await agent.next(id, { wait: 55 })).action).toBe('stop');
  expect((await agent.events(id)).events.at(-1)).toMatchObject({
    actor: { id: 'policy' },
    data: { decision: 'reject' },
  });
  expect((await agent.plan(spared.id)).status).toBe('in_review');
});

test('Insights counts the review that a person answered, and not the one that a deadline rejected', async () => {
  const { team, agent, reviewer } = await testServer();
  await reviewer.review((await agent.submit(deep)).id, { revision: 1, decision: 'reject' });
  await team.setPolicy({ deadlineMinutes: 0.001 });
  const { id } = await agent.submit(deep);
  expect((await agent.next(id, { wait: 55 })).action).toBe('stop');
  expect(await new RecordsClient(reviewer).statistics()).toMatchObject({ plans: 2, reviews: { count: 1 } });
});

test('a new policy reminds of what is already waiting, and a misspelt one is refused', async () => {
  const { team, agent } = await testServer();
  const { id } = await agent.submit(deep);
  await expect(team.setPolicy({ twoReviewer: true } as never)).rejects.toThrow(/twoReviewer/);
  await team.setPolicy({ remindAfterMinutes: 0.002 });
  await vi.waitFor(async () => expect((await agent.events(id)).events.at(-1)?.type).toBe('reminder_sent'), 20_000);
});

test('only a finished plan can be deleted, and its address then says who did it', async () => {
  const { team, agent, call } = await testServer();
  const { id } = await agent.submit(deep, { key: 'k' });
  await expect(team.deletePlan(id)).rejects.toMatchObject({ code: 'plan_not_finished' });
  await agent.cancel(id);
  expect([await team.purge(1), await team.deletePlan(id)]).toEqual([{ count: 0 }, { count: 1 }]);
  expect(await call('GET', `/plans/${id}/next`)).toMatchObject({
    status: 410,
    body: { detail: expect.stringMatching(/^Admin deleted/) },
  });
  expect((await agent.submit(deep, { key: 'k' })).id).not.toBe(id);
});

test('sign-in tries and writes are limited, each caller by itself', async () => {
  const { call, agent, reviewer } = await testServer({ writesPerMinute: 2 });
  const tries = await Promise.all(
    Array.from({ length: 61 }, () => call('POST', '/sessions', { body: { secret: 'guess' } })),
  );
  expect(tries.filter(({ body }) => body.code === 'rate_limited')).toHaveLength(1);
  const { id } = await agent.submit(deep);
  await agent.pause(id);
  await expect(agent.cancel(id)).rejects.toThrow(/limit of 2 writes/);
  expect([(await agent.plan(id)).status, (await reviewer.resume(id)).status]).toEqual(['paused', 'in_review']);
});

test('logs are JSON and hold no secret, and metrics count what happened', async () => {
  const lines: string[] = [];
  const stream = new Writable({ write: (chunk, _, done) => done(null, lines.push(String(chunk))) as never });
  const { team, agent, call, client } = await testServer({ logger: { level: 'trace', stream } });
  const invitation = await team.invite({ name: 'On call' });
  const { token } = await agent.signIn(codeIn(invitation));
  const { id } = await client(token).submit(deep, { key: 'password-in-a-key' });
  await call('GET', '/plans?q=password-in-a-search', { token: 'wrong-password' });
  const { body: metrics } = await call('GET', '/metrics');
  expect(metrics).toContain('planhold_plans{status="in_review"} 1');
  expect(metrics).toContain('planhold_events_total{type="plan_created"} 1');
  await agent.plan(id);
  await vi.waitFor(() =>
    expect(lines.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ plan: id, status: 200, actor: 'agent' }),
    ),
  );
  expect(lines.join()).not.toMatch(/password|ph_|test-token/);
});

test('a new link ends the unused one, and two people cannot share a name', async () => {
  const { team, agent } = await testServer();
  const first = await team.invite({ name: 'Release manager' });
  const second = await team.inviteAgain(first.member.id);
  await expect(agent.signIn(codeIn(first))).rejects.toMatchObject({ status: 401 });
  expect(await agent.signIn(codeIn(second))).toHaveProperty('token');
  await expect(team.invite({ name: 'release Manager' })).rejects.toThrow('already a member');
});

test("a user's project named demo counts in the statistics", async () => {
  const { agent, call } = await testServer();
  await agent.submit(deep, { project: 'demo' });
  expect((await call('GET', '/statistics')).body.plans).toBe(1);
});

test("next's message has a size, leads with a decision, and says where the rest is", async () => {
  const { agent, reviewer } = await testServer();
  const { id } = await agent.submit(deep);
  for (let at = 0; at < 60; at++) await reviewer.comment(id, { text: `Remark ${at} ${'word '.repeat(400)}` });
  await reviewer.review(id, { revision: 1, decision: 'request_changes', comment: 'Start again' });
  const { message, comments } = await agent.next(id);
  expect([message.length < 45_000, comments.length]).toEqual([true, 61]);
  expect(message).toMatch(
    /From the reviewer:\n- Changes requested: Start again\n- Comment: Remark 59[\s\S]*more: .*planhold next/,
  );
});

test('a body that is too large is told the limit of its route', async () => {
  const { call } = await testServer();
  const { body } = await call('POST', '/gate', {
    body: { agent: 'A', session: 's', event: { action: 'x'.repeat(11_000_000) } },
  });
  expect(body.detail).toContain('limit of 10 MB');
});

test('a new deadline counts from when it was saved', async () => {
  const { team, agent } = await testServer();
  const { id } = await agent.submit(deep);
  await new Promise((resolve) => setTimeout(resolve, 700));
  const saved = Date.now();
  await team.setPolicy({ deadlineMinutes: 0.01 });
  expect((await agent.next(id, { wait: 55 })).action).toBe('stop');
  expect(Date.parse((await agent.plan(id)).updatedAt) - saved).toBeGreaterThanOrEqual(600);
  expect((await team.policies()).server).toEqual({ deadlineMinutes: 0.01 });
});

test("a NUL in a hook's plan is stored as a replacement character", async () => {
  const { agent, reviewer } = await testServer();
  const event = { type: 'plan', text: '# Tidy\n\n1. Sweep\0 up\n2. Mop\n' } as const;
  await expect(agent.gate({ agent: 'A', session: 's', event })).rejects.toMatchObject({ status: 409 });
  const [{ id }] = (await reviewer.list()).plans;
  expect((await reviewer.plan(id)).steps[0].title).toBe('Sweep\ufffd up');
});

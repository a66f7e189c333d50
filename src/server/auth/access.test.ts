import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PlanholdClient } from '../../client/api.ts';
import { step } from '../../plan/testing/scene.ts';
import { liveSocket } from '../testing/live-socket.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';
import { issueOwnerCode } from './access.ts';

const approval = { revision: 1, decision: 'approve' };

async function withPlan(options?) {
  const server = await testServer(options);
  const { id } = await server.agent.submit(planFile([step('a')], { depth: 'deep' }));
  return { ...server, id };
}

test.each([
  ['no token', { token: null }, 401],
  ['an unknown token', { token: 'guess' }, 401],
  ['a cookie', { token: null, headers: { cookie: `token=${TOKENS.reviewer}` } }, 401],
  ["an agent's token", {}, 403],
  ['a page on another origin', { token: TOKENS.reviewer, headers: { origin: 'http://127.0.0.1:1' } }, 403],
  ['a sandboxed page', { token: TOKENS.reviewer, headers: { origin: 'null' } }, 403],
])('%s decides nothing', async (_, request, status) => {
  const { call, agent, id } = await withPlan();
  expect((await call('POST', `/plans/${id}/review`, { ...request, body: approval })).status).toBe(status);
  expect((await agent.plan(id)).status).toBe('in_review');
});

test('a foreign host name is refused; a tunnel with another port is not', async () => {
  const { app, id } = await withPlan();
  const get = (host) =>
    app.inject({ url: `/api/v1/plans/${id}`, headers: { host, authorization: `Bearer ${TOKENS.agent}` } });
  expect((await get('rebound.example')).json().code).toBe('unknown_host');
  expect((await get('localhost:9000')).json().url).toBe(`http://localhost:9000/plans/${id}`);
});

test('a sign-in code works once, is no token itself, and neither is stored', async () => {
  const { url, store, call, data, id } = await withPlan();
  const visitor = new PlanholdClient({ url });
  const code = await issueOwnerCode(store);
  expect((await call('GET', '/me', { token: code })).status).toBe(401);
  const { token } = await visitor.signIn(code);
  await expect(visitor.signIn(code)).rejects.toMatchObject({ status: 401 });
  expect((await call('POST', `/plans/${id}/review`, { token, body: approval })).body.status).toBe('active');
  const stored = readdirSync(data)
    .map((name) => readFileSync(join(data, name), 'latin1'))
    .join();
  expect(stored).toContain(id);
  for (const secret of [code, token, TOKENS.reviewer]) expect(stored).not.toContain(secret);
});

test("an agent's token cannot sign in, nor double as the reviewer's", async () => {
  const { agent } = await testServer();
  await expect(agent.signIn(TOKENS.agent)).rejects.toMatchObject({ status: 403 });
  await expect(testServer({ tokens: { agent: ['same'], reviewer: 'same' } })).rejects.toThrow(/approve itself/);
});

test('a session ends with signing out, and with the token that it came from', async () => {
  const server = await testServer();
  const [one, two] = [await server.agent.signIn(TOKENS.reviewer), await server.agent.signIn(TOKENS.reviewer)];
  const live = await liveSocket(server.url, one.token);
  await live.until(({ type }) => type === 'ready');
  await server.call('DELETE', '/sessions/current', one);
  expect([await live.closed, (await server.call('GET', '/me', one)).status]).toEqual([4401, 401]);
  expect((await server.call('GET', '/me', two)).status).toBe(200);
  await server.stop();
  const { call } = await testServer({ data: server.data, tokens: { agent: [], reviewer: 'changed' } });
  expect((await call('GET', '/me', two)).status).toBe(401);
});

test('the live stream tells nothing without a token, or to another origin', async () => {
  const { url, id } = await withPlan();
  const live = await liveSocket(url, 'guess');
  live.send({ type: 'watch', plan: id, after: 0 });
  expect([await live.closed, live.messages]).toEqual([4401, []]);
  await expect(liveSocket(url, TOKENS.reviewer, { origin: 'http://127.0.0.1:1' })).rejects.toThrow(/403/);
});

test('health and the OpenAPI document need no token', async () => {
  const { call } = await testServer();
  expect((await call('GET', '/health', { token: null })).body.status).toBe('ok');
  const { paths } = (await call('GET', '/openapi.json', { token: null })).body;
  expect(paths['/api/v1/plans/{id}/review'].post['x-roles']).toEqual(['reviewer', 'admin']);
});

test('a short fixed token cannot be found by trying, and the tries lock nobody else out', async () => {
  const { call } = await testServer({ tokens: { agent: [TOKENS.agent], reviewer: 'short' } });
  const status = async (token) => (await call('GET', '/me', { token })).status;
  const session = (await call('POST', '/sessions', { body: { secret: 'short' } })).body.token;
  expect(new Set(await Promise.all(Array.from({ length: 60 }, (_, at) => status(`guess-${at}`))))).toEqual(
    new Set([401]),
  );
  expect(await Promise.all(['guess', 'short', TOKENS.agent, session].map(status))).toEqual([429, 429, 200, 200]);
});

import { describe, expect, test } from 'vitest';
import { step } from '../../plan/testing/scene.ts';
import { planFile, TOKENS, testServer } from '../testing/test-server.ts';

const chain = [step('a'), step('b', 'a')];
const deep = planFile(chain, { depth: 'deep' });

describe('submitting', () => {
  test.each([undefined, 'text/markdown', 'application/json', 'application/x-www-form-urlencoded'])(
    'takes a file as it is, with the content type %s',
    async (type) => {
      const { call, url } = await testServer();
      const text = '# Tidy\n\n1. Sort the files & folders\n2. Label the boxes\n';
      const headers = type ? { 'content-type': type } : {};
      const { status, body } = await call('POST', '/plans?project=home', { body: Buffer.from(text), headers });
      expect(status).toBe(201);
      expect(body).toMatchObject({
        url: `${url}/plans/${body.id}`,
        project: 'home',
        status: 'active',
        source: { text },
      });
    },
  );

  test.each([
    ['empty_file', 422, undefined],
    ['empty_file', 422, ' \n'],
    ['binary_file', 422, Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 13, 1, 2])],
    ['unreadable_file', 422, '{"title": "Cut off", "steps": [\n{"id": "1", "tit'],
    ['file_too_large', 413, 'x'.repeat(10 * 1024 * 1024 + 1)],
    ['too_many_steps', 422, Array.from({ length: 20_001 }, (_, at) => `- [ ] Do task ${at}`).join('\n')],
  ])('refuses with %s (%i), and stores nothing', async (code, expected, body) => {
    const { call, agent } = await testServer();
    const answer = await call('POST', '/plans', { body });
    expect(answer).toMatchObject({ status: expected, body: { code, detail: expect.stringMatching(/\w+ \w+/) } });
    expect(answer.headers.get('content-type')).toContain('application/problem+json');
    expect((await agent.list()).plans).toEqual([]);
  });

  test('a key names one unfinished plan in its project, also when ten send it at once', async () => {
    const { call, agent } = await testServer();
    const answers = await Promise.all(Array.from({ length: 10 }, () => call('POST', '/plans?key=k', { body: deep })));
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(9).fill(200), 201]);
    const { id } = answers[0]!.body;
    expect(await agent.submit(planFile([step('c')]), { key: 'k' })).toMatchObject({ id, revision: 2 });
    expect((await agent.submit(deep, { key: 'k', project: 'other' })).id).not.toBe(id);
  });

  test('rule 4: after a rejection the same text returns that plan, and a new one starts in review', async () => {
    const { agent, reviewer } = await testServer();
    const { id } = await agent.submit(planFile(chain), { key: 'k' });
    await reviewer.review(id, { revision: 1, decision: 'reject' });
    expect(await agent.submit(planFile(chain), { key: 'k' })).toMatchObject({ id, status: 'rejected' });
    expect(await agent.submit(planFile([step('c')]), { key: 'k' })).toMatchObject({ status: 'in_review', revision: 1 });
  });

  test('rule 1: the floor outlasts a restart', async () => {
    const first = await testServer({ minDepth: 'deep' });
    await first.stop();
    const { agent } = await testServer({ data: first.data });
    expect((await agent.submit(planFile(chain), { depth: 'light' })).status).toBe('in_review');
  });
});

describe('working', () => {
  test('a hold is a 409, and a bare curl call works', async () => {
    const { call, agent } = await testServer();
    const { id } = await agent.submit(deep);
    expect(await call('POST', `/plans/${id}/steps/a/start`)).toMatchObject({
      status: 409,
      body: { code: 'awaiting_review' },
    });
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    await call('POST', `/plans/${id}/review`, {
      token: TOKENS.reviewer,
      headers,
      body: { revision: 1, decision: 'approve', comment: null },
    });
    expect(await call('POST', `/plans/${id}/steps/a/start`)).toMatchObject({
      status: 200,
      body: { id: 'a', attempt: 1 },
    });
    expect((await call('POST', `/plans/${id}/steps/a/complete`)).body.steps[0].status).toBe('completed');
  });

  test('rule 10: of twenty workers one wins', async () => {
    const { call, agent } = await testServer();
    const { id } = await agent.submit(planFile(chain));
    const answers = await Promise.all(Array.from({ length: 20 }, () => call('POST', `/plans/${id}/steps/a/start`)));
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(1);
  });

  test('rule 13: a heartbeat is no event, and needs a running step', async () => {
    const { agent } = await testServer();
    const { id } = await agent.submit(planFile(chain));
    await expect(agent.heartbeat(id, 'a')).rejects.toMatchObject({ code: 'not_started' });
    await agent.start(id, 'a');
    expect(await agent.heartbeat(id, 'a', { note: 'half way' })).toMatchObject({ id: 'a', status: 'in_progress' });
    expect((await agent.plan(id)).seq).toBe(2);
  });

  test.each([
    ['/steps/a/fail', {}, 422, /reason/],
    ['/steps/a/fail', '{"reason":', 400, /not JSON/],
    ['/steps/a/start?wait=soon', {}, 422, /wait/],
    ['/steps/nine/start', {}, 404, /It has a and b/],
    ['/steps/%E0/start', {}, 400, /url/],
    ['/nothing', {}, 404, /openapi/],
  ])('%s with %j names what is wrong', async (path, body, status, detail) => {
    const { call, agent } = await testServer();
    const { id } = await agent.submit(planFile(chain));
    expect(await call('POST', `/plans/${id}${path}`, { body })).toMatchObject({
      status,
      body: { detail: expect.stringMatching(detail) },
    });
  });
});

describe('idempotency keys', () => {
  const under = (key, more = {}) => ({ headers: { 'idempotency-key': key }, ...more });

  test('a repeated request gets the first answer, also at once and after a restart', async () => {
    const server = await testServer();
    const made = await Promise.all(
      [1, 2, 3].map(() => server.call('POST', '/plans', under('make', { body: planFile(chain) }))),
    );
    expect(new Set(made.map(({ status, body }) => `${status} ${body.id}`)).size).toBe(1);
    const start = `/plans/${made[0]!.body.id}/steps/a/start`;
    const first = await server.call('POST', start, under('go'));
    await server.agent.complete(made[0]!.body.id, 'a');
    await server.stop();

    const { call } = await testServer({ data: server.data });
    expect(await call('POST', start, under('go'))).toMatchObject({ status: 200, body: first.body });
    expect((await call('POST', start, under('go', { body: { action: 'other' } }))).body.code).toBe(
      'idempotency_key_reused',
    );
  });

  test('a refusal is not kept', async () => {
    const { call, agent, reviewer } = await testServer();
    const { id } = await agent.submit(deep);
    expect((await call('POST', `/plans/${id}/steps/a/start`, under('go'))).status).toBe(409);
    await reviewer.review(id, { revision: 1, decision: 'approve' });
    expect((await call('POST', `/plans/${id}/steps/a/start`, under('go'))).status).toBe(200);
  });
});

describe('records', () => {
  test('a plan can be read as it was, with the text of that time', async () => {
    const { agent } = await testServer();
    const first = await agent.submit(deep);
    await agent.revise(first.id, planFile([step('c')]));
    expect(await agent.plan(first.id, { at: first.seq })).toEqual(first);
    expect((await agent.plan(first.id, { at: 1 })).status).toBe('in_review');
    await expect(agent.plan(first.id, { at: 99 })).rejects.toMatchObject({ status: 422 });
    await expect(agent.events('nothing')).rejects.toMatchObject({ code: 'plan_not_found' });
  });

  test('events come in pages', async () => {
    const { agent } = await testServer();
    const { id, seq } = await agent.submit(Array.from({ length: 1200 }, (_, at) => `- [x] Do task ${at}`).join('\n'));
    const first = await agent.events(id);
    const rest = await agent.events(id, { after: first.events.length });
    expect([first.hasMore, rest.hasMore, rest.events.at(-1)?.seq]).toEqual([true, false, seq]);
  });

  test('the list is paged and filtered, and a search is plain text', async () => {
    const { agent } = await testServer();
    for (const title of ['Über 100% sure', 'Second_one', 'Third']) await agent.submit(planFile(chain, { title }));
    await agent.submit(deep);
    const titles = async (query) => (await agent.list(query)).plans.map(({ title }) => title);
    const first = await agent.list({ limit: 3 });
    expect([...first.plans.map(({ title }) => title), ...(await titles({ cursor: first.nextCursor }))].sort()).toEqual(
      (await titles({})).sort(),
    );
    expect(await titles({ status: 'in_review' })).toEqual(['A plan']);
    expect(await titles({ q: 'ÜBER 0%' })).toEqual(['Über 100% sure']);
    expect(await titles({ q: "_ ' or 1=1" })).toEqual([]);
  });

  test('an export is the file alone', async () => {
    const { agent } = await testServer();
    const { id } = await agent.submit(deep);
    expect(await agent.export(id, 'markdown')).toMatch(/^## Plan: A plan/);
    expect(JSON.parse(await agent.export(id, 'json')).steps).toHaveLength(2);
  });
});

test('two servers on one store: a stale one cannot start what the other has held', async () => {
  const one = await testServer();
  const two = await testServer({ data: one.data });
  const { id } = await one.agent.submit(planFile(chain));
  await two.reviewer.pause(id);
  await expect(one.agent.start(id, 'a')).rejects.toMatchObject({ code: 'paused' });
});

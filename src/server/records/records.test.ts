import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RecordsClient } from '../../client/index.ts';
import { step } from '../../plan/testing/scene.ts';
import { chain } from '../../store/chain.ts';
import { checkEventsFile, readEventsFile, writeEventsFile } from '../../store/events-file.ts';
import { verifyStore } from '../../store/verify.ts';
import { planFile, testServer } from '../testing/test-server.ts';

const STEPS = [step('a', '', { tool: 'psql', description: 'Use postgres://app:hunter2@db/x' }), step('b', 'a')];
const FILE = planFile(STEPS, { depth: 'deep' });

async function ran({ agent, reviewer }, options = {}) {
  const { id } = await agent.submit(FILE, options);
  await reviewer.review(id, { revision: 1, decision: 'approve' });
  await agent.start(id, 'a');
  await agent.fail(id, 'a', { reason: 'password=hunter2 was refused' });
  for (const name of ['a', 'b']) {
    await agent.start(id, name);
    await agent.complete(id, name);
  }
  return id;
}

test('what is shared is masked unless asked otherwise, and events are for reviewers', async () => {
  const server = await testServer();
  const id = await ran(server);
  for (const format of ['report', 'otlp']) {
    expect(await server.agent.export(id, format)).not.toContain('hunter2');
    expect(await server.agent.export(id, format, { mask: false })).toContain('hunter2');
  }
  expect(await server.agent.export(id, 'report')).toContain('Masked: 2 likely secrets.');
  expect(await server.agent.export(id, 'markdown', { mask: true })).toContain('app:[masked]@db');
  await expect(server.agent.export(id, 'events')).rejects.toMatchObject({ status: 403 });
});

test('an import is a read-only record that holds nothing and takes no id or key', async () => {
  const { agent, reviewer, store } = await testServer();
  const held = await agent.submit(FILE, { key: 'nightly' });
  const records = new RecordsClient(reviewer);
  const copy = await records.import(`\ufeff${(await reviewer.export(held.id, 'events')).replaceAll('\n', '\r\n')}`);
  expect(copy).toMatchObject({ key: null, holds: [], steps: held.steps, source: held.source });
  expect(copy.id).not.toBe(held.id);
  expect((await agent.submit(FILE, { key: 'nightly' })).id).toBe(held.id);
  expect((await reviewer.list({ section: 'waiting' })).plans).toMatchObject([{ id: held.id }]);
  expect((await reviewer.list({ section: 'finished' })).plans).toMatchObject([
    { id: copy.id, imported: true, asks: [] },
  ]);
  expect((await agent.next(copy.id)).action).toBe('stop');
  const closed = { code: 'plan_closed' };
  await expect(reviewer.review(copy.id, { revision: 1, decision: 'approve' })).rejects.toMatchObject(closed);
  await expect(agent.start(copy.id, 'a')).rejects.toMatchObject(closed);
  await expect(records.note(copy.id, 'Later')).rejects.toMatchObject(closed);
  expect((await verifyStore(store)).breaks).toEqual([]);
});

test('an export names its first changed or removed event, and is then not imported', async () => {
  const server = await testServer();
  const whole = await server.reviewer.export(await ran(server), 'events');
  const read = () => readEventsFile(Buffer.from(whole));
  const { events, seq } = read();
  expect(checkEventsFile(readEventsFile(Buffer.from(`\ufeff${whole}`, 'utf16le'))).broken).toBeUndefined();
  const records = new RecordsClient(server.reviewer);
  for (const [file, broken] of [
    [whole.replace('"approve"', '"reject"'), { seq: 3, cause: 'was changed' }],
    [writeEventsFile({ ...read(), events: events.toSpliced(3, 1) }), { seq: 4, cause: 'was removed' }],
    [writeEventsFile({ ...read(), events: events.slice(0, -1) }), { seq, cause: 'was removed' }],
    [writeEventsFile({ ...read(), sources: {} }), { seq: 1, cause: 'names a text that was changed or removed' }],
  ] as const) {
    expect(checkEventsFile(readEventsFile(Buffer.from(file))).broken).toMatchObject(broken);
    await expect(records.import(file)).rejects.toThrow(`Event ${broken.seq} ${broken.cause}`);
  }
  await expect(records.import(whole.slice(0, 500))).rejects.toThrow('cut short');

  const { hash: _hash, ...first }: any = events[0];
  first.data.steps[0].parent = first.data.steps[0].uid;
  const { event } = chain(read().plan, [first])[0]!;
  await expect(
    records.import(writeEventsFile({ ...read(), seq: 1, hash: event.hash, events: [event] })),
  ).rejects.toThrow('nest');
  expect((await server.reviewer.list()).plans).toHaveLength(1);
});

test('a share link reads one masked plan and nothing else, until it is revoked or expires', async () => {
  const server = await testServer();
  const id = await ran(server);
  const records = new RecordsClient(server.reviewer);
  const [one, two] = [await records.share(id), await records.share(id, 1)];
  const secretOf = ({ url }) => new URL(url).hash.slice(1);
  const get = (link, path = '/shared') => server.call('GET', path, { token: secretOf(link) });
  const { body } = await get(one);
  expect(body).toMatchObject({ masked: 2, hasMore: false });
  expect(body.events[0].data.id).toBe(id);
  expect(JSON.stringify(body)).not.toContain('hunter2');
  for (const path of ['/plans', `/plans/${id}`, `/plans/${id}/events`, '/me'])
    expect((await get(one, path)).status).toBe(401);
  expect(JSON.stringify(await server.store.db.selectFrom('shares').selectAll().execute())).not.toContain(secretOf(one));

  await records.unshare(id, one.id);
  expect([(await get(one)).status, (await get(two)).status]).toEqual([404, 200]);
  vi.setSystemTime(Date.parse(two.expiresAt));
  onTestFinished(() => void vi.useRealTimers());
  expect((await get(two)).status).toBe(404);
  expect(await records.shares(id)).toEqual([]);
});

test('plans are found by agent and date, and statistics leave demos out', async () => {
  const server = await testServer();
  const id = await ran(server, { agent: 'robot' });
  await ran(server, { project: 'demo', agent: 'Sample agent' });
  const day = (await server.agent.plan(id)).updatedAt.slice(0, 10);
  const found = async (filters) => (await server.reviewer.list(filters)).plans.map((plan) => plan.id);
  expect(await found({ agent: 'robot', from: day, to: day })).toEqual([id]);
  expect([await found({ to: '2001-01-01' }), await found({ from: '2999-01-01T00:00:00+02:00' })]).toEqual([[], []]);
  await expect(found({ from: 'yesterday' })).rejects.toThrow('2026-03-01');
  expect(await new RecordsClient(server.reviewer).statistics()).toMatchObject({
    plans: 1,
    reviews: { count: 1 },
    confirmations: { count: 0, medianMs: null },
    tools: [
      { tool: 'psql', attempts: 2, failures: 1 },
      { tool: null, attempts: 1, failures: 0 },
    ],
  });
});

test("a finished plan's trace reaches the collector, and survives OpenTelemetry's own schema whole", async () => {
  const received: any[] = [];
  const collector = createServer(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(received.length === 1 ? 503 : 200).end('{}');
  }).listen(0, '127.0.0.1');
  await once(collector, 'listening');
  onTestFinished(() => void collector.close());
  const url = `http://127.0.0.1:${(collector.address() as any).port}/v1/traces`;
  const server = await testServer({ collector: { url, headers: { 'x-team': 'ops' } } });
  const id = await ran(server);
  await vi.waitFor(() => expect(received).toHaveLength(2), 20_000);
  expect(received[1].headers).toMatchObject({ 'x-team': 'ops', 'content-type': 'application/json' });
  expect(JSON.parse(received[1].body)).toEqual(JSON.parse(await server.agent.export(id, 'otlp')));

  // OTLP writes ids in hex, where protobuf's own JSON has base64.
  const trace = JSON.parse(received[1].body, (key, value) =>
    /^(trace|span|parentSpan)Id$/.test(key) ? Buffer.from(value, 'hex').toString('base64') : value,
  );
  const { opentelemetry } = createRequire(import.meta.url)(
    '@opentelemetry/otlp-transformer/build/src/generated/root.js',
  );
  const Request = opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
  const decoded = Request.decode(Request.encode(Request.fromObject(trace)).finish());
  const { spans } = trace.resourceSpans[0].scopeSpans[0];
  for (const span of spans) if (span.links?.length === 0) delete span.links;
  expect(Request.toObject(decoded, { longs: String, bytes: String })).toEqual(trace);
  expect(spans.map(({ name }) => name)).toEqual(['A plan', 'a Do a', 'a Do a, attempt 2', 'b Do b', 'Wait: Review']);
  expect(spans[1].status.code).toBe(2);
  expect(spans[3]).toMatchObject({ parentSpanId: spans[0].spanId, links: [{ spanId: spans[2].spanId }] });
});

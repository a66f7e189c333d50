// The built server under OpenTelemetry's own variables, with a collector on loopback. No test here opens a browser.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, test } from './harness/fixtures.ts';

/** It throttles its first request. */
async function startCollector() {
  const received: any[] = [];
  const server = createServer(async (request, response) => {
    received.push({ at: Date.now(), path: request.url, headers: request.headers, body: await json(request) });
    response.writeHead(received.length === 1 ? 429 : 200, { 'retry-after': '2' }).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, received, stop: () => server.close().closeAllConnections() };
}

async function finishPlanUnder(planhold, settings) {
  await planhold.kill();
  await planhold.start([], settings);
  const { id } = await planhold.agent.submit('1. Read the logs');
  await planhold.agent.start(id, '1');
  await planhold.agent.complete(id, '1');
  return id;
}

test('a gRPC port gets nothing and the log says why; an HTTP one gets the resource, after its pause', async ({
  planhold,
}) => {
  const { url, received, stop } = await startCollector();
  const settings = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `${url}/`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
    OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Basic%20YQ==',
    OTEL_RESOURCE_ATTRIBUTES: 'service.name=reviews, team=ops%2Ceu',
  };
  try {
    const unsent = await finishPlanUnder(planhold, settings);
    await planhold.server!.printed(/No traces are sent.*grpc/);
    const sent = await finishPlanUnder(planhold, { ...settings, OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/protobuf' });
    await expect.poll(() => received.length).toBe(2);

    const [throttled, taken] = received;
    expect(JSON.stringify(received)).not.toContain(unsent);
    expect(JSON.stringify(taken.body)).toContain(sent);
    expect(taken).toMatchObject({ path: '/v1/traces', headers: { authorization: 'Basic YQ==' } });
    expect(taken.body.resourceSpans[0].resource.attributes).toEqual([
      { key: 'service.name', value: { stringValue: 'reviews' } },
      { key: 'team', value: { stringValue: 'ops,eu' } },
    ]);
    // Without the header it would be back in half a second.
    expect(taken.at - throttled.at).toBeGreaterThan(1900);
  } finally {
    stop();
  }
});

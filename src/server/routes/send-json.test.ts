import { gunzipSync } from 'node:zlib';
import Fastify from 'fastify';
import { expect, test } from 'vitest';
import { enableCompression, sendJson } from './send-json.ts';

test.each([
  ['plans.example.com', 'gzip, deflate, br', 40_000, 'gzip'],
  ['plans.example.com', 'br, gzip;q=0.5', 40_000, 'gzip'],
  ['plans.example.com', 'gzip;q=0, br', 40_000, undefined],
  ['plans.example.com', 'identity', 40_000, undefined],
  ['plans.example.com', 'gzip', 100, undefined],
  ['127.0.0.1:4820', 'gzip', 40_000, undefined],
  ['[::1]:4820', 'gzip', 40_000, undefined],
])('for %s, taking %s, %i letters have the encoding %s', async (host, accepted, length, encoding) => {
  const json = JSON.stringify({ text: 'é'.repeat(length) });
  const app = Fastify();
  await enableCompression(app);
  app.get('/', async (_request, reply) => sendJson(reply, json));
  const { headers, rawPayload } = await app.inject({ url: '/', headers: { host, 'accept-encoding': accepted } });
  expect(headers['content-encoding']).toBe(encoding);
  expect(String(encoding ? gunzipSync(rawPayload) : rawPayload)).toBe(json);
});

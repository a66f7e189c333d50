import compress from '@fastify/compress';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { hostNameOf, isLoopback } from '../auth/guard.ts';

/** Lets `sendJson` compress. No other answer is compressed. */
export async function enableCompression(app: FastifyInstance): Promise<void> {
  await app.register(compress, { global: false, encodings: ['gzip'], threshold: 32_000, zlibOptions: { level: 1 } });
}

/** Sends serialized JSON. A long body is gzipped, except over loopback, where that only costs time. */
export function sendJson(reply: FastifyReply, json: string): never {
  reply.type('application/json; charset=utf-8').header('vary', 'accept-encoding');
  if (isLoopback(hostNameOf(reply.request))) reply.send(json);
  else reply.compress(json);
  // The route's types expect the parsed object.
  return reply as never;
}

import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import { hostNameOf, isLoopback } from '../auth/guard.ts';

const LEAST_COMPRESSED = 32_000;
const TAKES_GZIP = /(?:^|,)\s*gzip\s*(?:,|$|;\s*q=(?!0(?:\.0*)?\s*(?:,|$)))/i;

/** Sends text that is JSON already. A long one is compressed for another machine; on this one that would only cost time. */
export async function sendJson(reply: FastifyReply, json: string): Promise<never> {
  const { request } = reply;
  reply.type('application/json; charset=utf-8').header('vary', 'accept-encoding');
  const pays =
    json.length >= LEAST_COMPRESSED &&
    !isLoopback(hostNameOf(request)) &&
    TAKES_GZIP.test(request.headers['accept-encoding'] ?? '');
  if (pays) reply.header('content-encoding', 'gzip');
  // The route's types know only the object that the text spells.
  return reply.send(pays ? await promisify(gzip)(json, { level: constants.Z_BEST_SPEED }) : json) as never;
}

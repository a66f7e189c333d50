// The checks that every request passes before any route sees it.
import { isIP } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from '../plan/problem.ts';
import type { Actor } from '../plan/schema.ts';
import { type Access, type AccessLevel, ROLES_WITH } from './access.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: AccessLevel;
  }
  interface FastifyRequest {
    /** Set on every route that is not public. */
    actor: Actor;
  }
}

export interface Addresses {
  /** What the server listens on. */
  host: string;
  publicUrl?: string;
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || /^127(\.\d+){3}$/.test(host);
}

export function bearerToken(request: FastifyRequest): string | undefined {
  return request.headers.authorization?.match(/^Bearer\s+(\S+)\s*$/i)?.[1];
}

/** A page on another site can point its own name at this machine, but not borrow one of these. */
function checkHost(request: FastifyRequest, { host, publicUrl }: Addresses): void {
  const name = request.hostname.toLowerCase().replace(/^\[|\]$/g, '');
  const isOwn = name === 'localhost' || name.endsWith('.localhost') || isIP(name) !== 0 || name === host;
  // Beyond loopback the server cannot know its names unless it is told.
  if (isOwn || (publicUrl ? new URL(publicUrl).hostname === name : !isLoopback(host))) return;
  throw new Problem('unknown_host', 'This server does not answer to that host name. Start it with --public-url.');
}

function checkOrigin({ headers, host }: FastifyRequest, { publicUrl }: Addresses): void {
  const { origin } = headers;
  if (origin === undefined || (publicUrl && origin === new URL(publicUrl).origin)) return;
  if (origin === `http://${host}` || origin === `https://${host}`) return;
  throw new Problem('foreign_origin', 'A page on another origin cannot call Planhold. Use its own page.');
}

async function authenticate(request: FastifyRequest, access: Access, level: keyof typeof ROLES_WITH): Promise<Actor> {
  const token = bearerToken(request);
  const actor = token === undefined ? undefined : await access.identify(token);
  if (!actor) {
    const cause = token === undefined ? 'The request has no token.' : 'The token is unknown, expired or revoked.';
    throw new Problem('unauthorized', `${cause} Send a valid one as "Authorization: Bearer TOKEN".`);
  }
  if (ROLES_WITH[level].includes(actor.role)) return actor;
  const detail = `Only ${level === 'admin' ? 'an admin' : 'a reviewer'} can do this, and this token's role is ${actor.role}.`;
  throw new Problem('forbidden', actor.role === 'viewer' ? 'A viewer can change nothing.' : detail);
}

export function guardRequests(app: FastifyInstance, access: Access, addresses: Addresses): void {
  app.decorateRequest('actor');
  app.addHook('onRoute', ({ url, config }) => {
    if (url.startsWith('/api/') && !config?.access) throw new Error(`The route ${url} names no access level`);
  });
  app.addHook('onRequest', async (request) => {
    checkHost(request, addresses);
    const level = request.routeOptions.config.access;
    if (level === undefined) return;
    checkOrigin(request, addresses);
    if (level !== 'public') request.actor = await authenticate(request, access, level);
  });
}

// The checks that every request passes before any route sees it.
import { isIP } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import type { Credential } from '../../store/credentials.ts';
import { type CachedPlanLog, planNotFound } from '../plans/plan-log.ts';
import { type Access, type AccessLevel, ROLES_WITH } from './access.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: AccessLevel;
    /** The route itself filters by `request.project`. Other routes accept a project's token only under /plans/:id. */
    filtersByProject?: boolean;
  }
  interface FastifyRequest {
    /** Set on every route that is not public. */
    actor: Actor;
    /** The only project that the caller's token reaches, if it is limited to one. */
    project: string | undefined;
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

/** The request's host name, with [::1] as ::1. */
export function hostNameOf(request: FastifyRequest): string {
  return request.hostname.toLowerCase().replace(/^\[|\]$/g, '');
}

export function bearerToken(request: FastifyRequest): string | undefined {
  return request.headers.authorization?.match(/^Bearer\s+(\S+)\s*$/i)?.[1];
}

/** Stops DNS rebinding: another site can point its own name at this machine, but cannot use the names allowed here. */
function checkHost(request: FastifyRequest, { host, publicUrl }: Addresses): void {
  const name = hostNameOf(request);
  const isOwn = name === 'localhost' || name.endsWith('.localhost') || isIP(name) !== 0 || name === host;
  // A server on a public interface without --public-url does not know its names, so it accepts any.
  if (isOwn || (publicUrl ? new URL(publicUrl).hostname === name : !isLoopback(host))) return;
  throw new Problem('unknown_host', 'This server does not answer to that host name. Start it with --public-url.');
}

function checkOrigin({ headers, host }: FastifyRequest, { publicUrl }: Addresses): void {
  const { origin } = headers;
  if (origin === undefined || (publicUrl && origin === new URL(publicUrl).origin)) return;
  if (origin === `http://${host}` || origin === `https://${host}`) return;
  throw new Problem('foreign_origin', 'A page on another origin cannot call Planhold. Use its own page.');
}

async function authenticate(
  request: FastifyRequest,
  access: Access,
  level: keyof typeof ROLES_WITH,
): Promise<Credential> {
  const token = bearerToken(request);
  const credential = token === undefined ? undefined : await access.identify(token);
  if (!credential) {
    const cause = token === undefined ? 'The request has no token.' : 'The token is unknown, expired or revoked.';
    throw new Problem('unauthorized', `${cause} Send a valid one as "Authorization: Bearer TOKEN".`);
  }
  const { actor } = credential;
  if (ROLES_WITH[level].includes(actor.role)) return credential;
  const detail = `Only ${level === 'admin' ? 'an admin' : 'a reviewer'} can do this, and this token's role is ${actor.role}.`;
  throw new Problem('forbidden', actor.role === 'viewer' ? 'A viewer can change nothing.' : detail);
}

/** A token that is limited to a project gets 404 for every other plan. */
async function checkProject(request: FastifyRequest, log: CachedPlanLog): Promise<void> {
  const { url, config } = request.routeOptions;
  if (config.filtersByProject) return;
  if (!url?.includes('/plans/:id'))
    throw new Problem('forbidden', `This token reaches only the plans of ${request.project}.`);
  const { id } = request.params as { id: string };
  const state = await log.state(id).catch((error) => (error instanceof Problem ? undefined : Promise.reject(error)));
  if (state?.project !== request.project) throw planNotFound(id);
}

export function guardRequests(
  app: FastifyInstance,
  { access, log }: { access: Access; log: CachedPlanLog },
  addresses: Addresses,
): void {
  app.decorateRequest('actor');
  app.decorateRequest('project');
  app.addHook('onRoute', ({ url, config }) => {
    if (url.startsWith('/api/') && !config?.access) throw new Error(`The route ${url} names no access level`);
  });
  app.addHook('onRequest', async (request) => {
    checkHost(request, addresses);
    const level = request.routeOptions.config.access;
    if (level === undefined) return;
    checkOrigin(request, addresses);
    if (level === 'public') return;
    const { actor, project } = await authenticate(request, access, level);
    request.actor = actor;
    request.project = project ?? undefined;
    if (project) await checkProject(request, log);
  });
}

import { z } from 'zod';
import { Problem } from '../../plan/model/problem.ts';
import { actorSchema } from '../../plan/model/schema.ts';
import { sha256 } from '../../store/chain.ts';
import { OidcProvider } from '../auth/oidc.ts';
import { SIGN_IN_ROUTE } from '../auth/rate-limits.ts';
import { siteUrl } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const tags = ['Access'];
const part = z.string().min(1).max(200);
const flowSchema = z.object({ state: part, nonce: part, verifier: part });

/** Short, so that someone who was removed at the provider soon loses access here. */
const SESSION_MS = 12 * 3_600_000;

export function oidcRoutes(api: ApiRouter, services: Services): void {
  const { store, oidc } = services;
  const provider = oidc && new OidcProvider(oidc);
  const configured = (): OidcProvider => {
    if (provider) return provider;
    throw new Problem('not_found', 'This server has no sign-in provider. Sign in with a link or a token.');
  };

  api.get(
    '/oidc',
    {
      config: { access: 'public' },
      schema: {
        operationId: 'oidcProvider',
        tags,
        summary: "The host of the server's OpenID Connect provider, if it has one",
        response: { 200: z.object({ provider: z.string().nullable() }) },
      },
    },
    async () => ({ provider: oidc ? new URL(oidc.issuer).hostname : null }),
  );

  api.post(
    '/oidc/begin',
    {
      config: SIGN_IN_ROUTE,
      schema: {
        operationId: 'oidcBegin',
        tags,
        summary: "Start a sign-in: the provider's address, and the state for the browser to keep",
        response: { 200: z.object({ url: z.string(), flow: flowSchema }) },
      },
    },
    async (request) => configured().begin(`${siteUrl(services, request)}/sign-in`),
  );

  api.post(
    '/oidc/finish',
    {
      config: SIGN_IN_ROUTE,
      schema: {
        operationId: 'oidcFinish',
        tags,
        summary: "Trade the provider's answer for a session token",
        body: z.object({ flow: flowSchema, query: z.string().max(10_000) }),
        response: { 200: z.object({ token: z.string(), actor: actorSchema }) },
      },
    },
    async (request) => {
      const returnedTo = Object.assign(new URL(`${siteUrl(services, request)}/sign-in`), {
        search: request.body.query,
      });
      const { subject, name, role } = await configured().finish(returnedTo, request.body.flow);
      const actor = { id: `m${sha256(subject).slice(0, 24)}`, name, role };
      const member = await store.members.save({ ...actor, kind: 'oidc', project: null, createdBy: 'Sign-in provider' });
      if (member.revokedAt) throw new Problem('forbidden', `An admin has revoked the access of ${name}.`);
      return { token: await store.credentials.issue('session', { actor, issuer: null }, SESSION_MS), actor };
    },
  );
}

import { z } from 'zod';
import { actorSchema } from '../../plan/model/schema.ts';
import { bearerToken } from '../auth/guard.ts';
import { SIGN_IN_ROUTE } from '../auth/rate-limits.ts';
import type { ApiRouter, Services } from './services.ts';

const tags = ['Access'];

export function sessionRoutes(api: ApiRouter, { access }: Services): void {
  api.post(
    '/sessions',
    {
      config: SIGN_IN_ROUTE,
      schema: {
        operationId: 'signIn',
        tags,
        summary: "Trade a one-time code, or a person's token, for a session token",
        body: z.object({ secret: z.string().min(1).max(1000) }),
        response: { 200: z.object({ token: z.string(), actor: actorSchema }) },
      },
    },
    ({ body }) => access.signIn(body.secret),
  );

  api.delete(
    '/sessions/current',
    {
      config: { access: 'read', filtersByProject: true },
      schema: { operationId: 'signOut', tags, summary: 'End this session' },
    },
    async (request, reply) => {
      await access.signOut(bearerToken(request) ?? '');
      return reply.status(204).send();
    },
  );

  api.get(
    '/me',
    {
      config: { access: 'read', filtersByProject: true },
      schema: { operationId: 'me', tags, summary: 'Whom this token belongs to', response: { 200: actorSchema } },
    },
    async ({ actor }) => actor,
  );
}

// Read-only links to one plan. The secret travels in the address's fragment and then in a header, so no log has it.
import { z } from 'zod';
import { Problem } from '../../plan/problem.ts';
import { maskedRecord } from '../../plan/record/masking.ts';
import { bearerToken } from '../guard.ts';
import type { Api, Services } from '../services.ts';
import { siteUrl } from './exchange.ts';
import { countParameter, nameField, optional, planParams } from './fields.ts';
import { EVENTS_A_PAGE } from './records.ts';

const HOUR_MS = 3_600_000;
const USUAL_HOURS = 7 * 24;
const MOST_HOURS = 90 * 24;

const config = { access: 'decide' } as const;
const tags = ['Records'];
const shareSchema = z.object({ id: z.string(), createdBy: z.string(), createdAt: z.string(), expiresAt: z.string() });

export function shareRoutes(api: Api, services: Services): void {
  const { store, log } = services;

  api.post(
    '/plans/:id/shares',
    {
      config,
      schema: {
        operationId: 'share',
        tags,
        summary: 'Make a read-only link to this plan. The link is given only once',
        params: planParams,
        body: z.object({ hours: optional(z.number().positive().max(MOST_HOURS)) }),
        response: { 200: shareSchema.extend({ url: z.string() }) },
      },
    },
    async (request) => {
      const { id } = await log.state(request.params.id);
      const { share, secret } = await store.shares.create(
        id,
        request.actor.name,
        (request.body.hours ?? USUAL_HOURS) * HOUR_MS,
      );
      return { ...share, url: `${siteUrl(services, request)}/shared#${secret}` };
    },
  );

  api.get(
    '/plans/:id/shares',
    {
      config,
      schema: {
        operationId: 'shares',
        tags,
        summary: "List a plan's working links",
        params: planParams,
        response: { 200: z.object({ shares: z.array(shareSchema) }) },
      },
    },
    async ({ params }) => ({ shares: await store.shares.list((await log.state(params.id)).id) }),
  );

  api.delete(
    '/plans/:id/shares/:share',
    {
      config,
      schema: {
        operationId: 'unshare',
        tags,
        summary: 'Revoke a link',
        params: planParams.extend({ share: nameField }),
      },
    },
    async ({ params }, reply) => {
      if (!(await store.shares.revoke(params.id, params.share)))
        throw new Problem('not_found', 'This plan has no link with that id.');
      return reply.status(204).send();
    },
  );

  api.get(
    '/shared',
    {
      config: { access: 'public' },
      schema: {
        operationId: 'shared',
        tags,
        summary: "Read a shared plan's masked events, with the link's secret as the bearer token",
        querystring: z.object({ after: countParameter.default(0) }),
        response: { 200: z.object({ events: z.array(z.unknown()), masked: z.int(), hasMore: z.boolean() }) },
      },
    },
    async (request) => {
      const plan = await store.shares.planOf(bearerToken(request) ?? '');
      if (!plan) throw new Problem('not_found', 'This link has expired or was revoked. Ask for a new one.');
      const events = await store.events(plan, request.query.after, EVENTS_A_PAGE + 1);
      return { ...maskedRecord(events.slice(0, EVENTS_A_PAGE)), hasMore: events.length > EVENTS_A_PAGE };
    },
  );
}

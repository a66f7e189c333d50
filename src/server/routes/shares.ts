// Read-only links to one plan. The secret travels in the address's fragment and then in a header, so no log has it.
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Share } from '../../plan/api/sharing.ts';
import { Problem } from '../../plan/model/problem.ts';
import { bearerToken } from '../auth/guard.ts';
import { isRunAhead, maskVersionOf, readSharedPage } from '../records/read-shared.ts';
import { countParameter, nameField, optional, planParams, runCursor, waitParameter } from './fields.ts';
import { siteUrl, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const HOUR_MS = 3_600_000;
/** A timer may fire a little early. */
const TIMER_SLACK_MS = 10;
/** A call need not add an event, so a reader of a run at work looks again this often. */
const LOOK_AGAIN_SECONDS = 2;
const DEFAULT_HOURS = 7 * 24;
const MAX_HOURS = 90 * 24;

const config = { access: 'decide' } as const;
const tags = ['Records'];
const shareSchema = z.object({ id: z.string(), createdBy: z.string(), createdAt: z.string(), expiresAt: z.string() });
const pageQuery = z.object({
  after: countParameter.default(0),
  cursor: runCursor.describe('Give the observed run too: 0 at first, then that of the last answer.'),
});
const pageSchema = z.object({
  events: z.array(z.unknown()),
  run: z.unknown().optional(),
  cursor: z.string().optional(),
  masked: z.int(),
  maskVersion: z.string().describe('When it changes, read again from the start: more, or less, is hidden now.'),
  hasMore: z.boolean(),
});

export function shareRoutes(api: ApiRouter, services: Services): void {
  const { store, log, access, waiting } = services;
  const linkOf = async (request: FastifyRequest): Promise<Share & { plan: string }> => {
    const link = await store.shares.find(bearerToken(request) ?? '');
    if (link) return link;
    throw new Problem('not_found', 'This link has expired or was revoked. Ask for a new one.');
  };

  api.post(
    '/plans/:id/shares',
    {
      config,
      schema: {
        operationId: 'share',
        tags,
        summary: 'Make a read-only link to this plan. The link is given only once',
        params: planParams,
        body: z.object({ hours: optional(z.number().positive().max(MAX_HOURS)) }),
        response: { 200: shareSchema.extend({ url: z.string() }) },
      },
    },
    async (request) => {
      const { id } = await log.state(request.params.id);
      const { share, secret } = await store.shares.create(
        id,
        request.actor,
        (request.body.hours ?? DEFAULT_HOURS) * HOUR_MS,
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
      access.announceLinksEnded();
      return reply.status(204).send();
    },
  );

  api.get(
    '/plans/:id/masked',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'masked',
        tags,
        summary: 'Read a plan exactly as a share link gives it',
        params: planParams,
        querystring: pageQuery,
        response: { 200: pageSchema },
      },
    },
    ({ params, query }) => readSharedPage(services, params.id, query.after, query.cursor),
  );

  api.get(
    '/shared',
    {
      config: { access: 'public' },
      schema: {
        operationId: 'shared',
        tags,
        summary: "Read a shared plan's masked events, with the link's secret as the bearer token",
        querystring: pageQuery.extend({
          wait: waitParameter.describe('Seconds to wait for an event past "after".'),
          maskVersion: z
            .string()
            .max(40)
            .optional()
            .describe('That of the last answer. If it is outdated, there is no wait.'),
        }),
        response: { 200: pageSchema },
      },
    },
    async (request, reply) => {
      const { after, cursor, maskVersion, wait = 0 } = request.query;
      const { plan, expiresAt } = await linkOf(request);
      const isOutdated = maskVersion !== undefined && maskVersion !== (await maskVersionOf(services, plan));
      if (wait > 0 && !isOutdated && !(await isRunAhead(services, plan, cursor))) {
        const isAtWork = cursor !== undefined && (await log.state(plan)).observed.turn === 'working';
        const secondsLeft = (Date.parse(expiresAt) - Date.now() + TIMER_SLACK_MS) / 1000;
        await waiting.changeAfter(
          plan,
          after,
          waitBudgetOf(reply, Math.min(wait, secondsLeft, isAtWork ? LOOK_AGAIN_SECONDS : wait)),
        );
        await linkOf(request);
      }
      return readSharedPage(services, plan, after, cursor);
    },
  );
}

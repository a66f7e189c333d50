// Reading plans and their logs.

import { z } from 'zod';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import { actorSchema, planSchema, planStatusSchema, planSummarySchema } from '../../plan/model/schema.ts';
import { readPageAsJson } from '../records/read-log.ts';
import { readRunPage } from '../records/read-run.ts';
import { countParameter, nameField, planParams, runCursor, switchParameter } from './fields.ts';
import { planResponse, summaryResponse } from './helpers.ts';
import { sendJson } from './send-json.ts';
import type { ApiRouter, Services } from './services.ts';

const config = { access: 'read' } as const;
const tags = ['Records'];

const eventSchema = z
  .object({
    seq: z.int(),
    type: z.string(),
    at: z.string(),
    actor: actorSchema,
    version: z.int(),
    data: z.unknown(),
    hash: z.string(),
  })
  .meta({ id: 'Event' });

/** Treats an empty string, as from a blank form field, as no filter. */
function blankable<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return z.preprocess((value) => (value === '' ? undefined : value), schema.optional()).optional();
}

const DAY_MS = 86_400_000;
/** Later times would not sort as text. */
const LATEST_MS = Date.UTC(9999, 11, 31);

/** A time, or a day in UTC, which `dayOffset` turns into its start or its end. */
function timeBound(dayOffset: number): z.ZodType<string | undefined> {
  const isDay = (text: string): boolean => z.iso.date().safeParse(text).success;
  const isTime = (text: string): boolean => z.iso.datetime({ offset: true }).safeParse(text).success;
  const time = z
    .string()
    .refine(
      (text) => isDay(text) || isTime(text),
      'give a day such as 2026-03-01, or a time such as 2026-03-01T09:00:00Z',
    )
    .transform((text) => new Date(Math.min(Date.parse(text) + (isDay(text) ? dayOffset : 0), LATEST_MS)).toISOString());
  return blankable(time);
}

export const planFilters = z.object({
  status: blankable(planStatusSchema),
  project: blankable(nameField),
  agent: blankable(nameField),
  from: timeBound(0).describe('Made or, if finished, ended on or after this day or time.'),
  to: timeBound(DAY_MS).describe('Made or, if finished, ended by this day or before this time.'),
  q: z
    .string()
    .max(200)
    .optional()
    .describe('Words that must all occur in its names, goal or step titles or, except for an agent, in its run.'),
  archived: switchParameter.describe('List archived plans only.'),
  includeArchived: switchParameter.describe('List archived plans too.'),
});

/** Notes are not meant for agents, so an agent's search looks only at the plans themselves. */
export function searchesRuns({ role }: Actor): boolean {
  return role !== 'agent';
}

export function recordRoutes(api: ApiRouter, services: Services): void {
  const { store, log } = services;

  api.get(
    '/plans',
    {
      config: { ...config, filtersByProject: true },
      schema: {
        operationId: 'list',
        tags,
        summary: 'List plans, newest first',
        querystring: planFilters.extend({
          section: blankable(planSummarySchema.shape.section),
          key: blankable(nameField),
          cursor: z.string().max(200).optional(),
          limit: z.coerce.number().int().min(1).max(200).default(50),
        }),
        response: { 200: z.object({ plans: z.array(planSummarySchema), nextCursor: z.string().nullable() }) },
      },
    },
    async (request) => {
      const { plans, nextCursor } = await store.list({
        ...request.query,
        searchesRuns: searchesRuns(request.actor),
        project: request.project ?? request.query.project,
      });
      return { plans: plans.map((plan) => summaryResponse(services, request, plan)), nextCursor };
    },
  );

  api.get(
    '/plans/:id',
    {
      config,
      schema: {
        operationId: 'show',
        tags,
        summary: 'Read a plan, now or as it was',
        params: planParams,
        querystring: z.object({ at: countParameter.min(1).optional().describe('The seq of an event.') }),
        response: { 200: planSchema },
      },
    },
    async (request) => {
      const { id } = request.params;
      const { at } = request.query;
      return planResponse(services, request, await (at === undefined ? log.state(id) : log.stateAt(id, at)));
    },
  );

  api.get(
    '/plans/:id/events',
    {
      config,
      schema: {
        operationId: 'events',
        tags,
        summary: "Read a plan's log, a page at a time",
        params: planParams,
        querystring: z.object({ after: countParameter.default(0) }),
        response: { 200: z.object({ events: z.array(eventSchema), hasMore: z.boolean() }) },
      },
    },
    async ({ params, query }, reply) => {
      const page = await readPageAsJson(store, params.id, query.after);
      if (page) return sendJson(reply, page);
      await log.state(params.id);
      return { events: [], hasMore: false };
    },
  );

  api.get(
    '/plans/:id/run',
    {
      config,
      schema: {
        operationId: 'run',
        tags,
        summary: 'Read the observed run as a record has it: each call with its patches, and the undos',
        params: planParams,
        querystring: z.object({ cursor: runCursor }),
        response: { 200: z.looseObject({ entries: z.array(z.unknown()), cursor: z.string(), hasMore: z.boolean() }) },
      },
    },
    async ({ params, query }) => ({ ...(await readRunPage(services, await log.state(params.id), query.cursor)) }),
  );

  api.get(
    '/plans/:id/sources/:hash',
    {
      config,
      schema: {
        operationId: 'source',
        tags,
        summary: 'Read a submitted text, by the hash that its event names',
        params: planParams.extend({ hash: nameField }),
        response: { 200: z.object({ text: z.string() }) },
      },
    },
    async ({ params }) => {
      const text = await store.source(params.id, params.hash);
      if (text === undefined) throw new Problem('not_found', 'This plan has no text with that hash.');
      return { text };
    },
  );
}

// The other ways to read a plan's text, and a reviewer's choice among them.
import { z } from 'zod';
import { readingSchema } from '../../plan/api/readings.ts';
import { Problem } from '../../plan/model/problem.ts';
import { planSchema } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { LIST_READINGS, READ_PLAN } from '../worker/plan-jobs.ts';
import { countField, nameField, planParams } from './fields.ts';
import { callerOf, planResponse } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

export function readingRoutes(api: ApiRouter, services: Services): void {
  const { jobs } = services;
  /** Undefined where the last file gave only some of the steps. */
  const wholeText = async ({ id, source, revisions }: PlanState): Promise<string | undefined> =>
    revisions.findLast((revision) => revision.source)?.partial ? undefined : services.store.source(id, source.hash);

  api.get(
    '/plans/:id/readings',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'readings',
        tags: ['Reviewer'],
        summary: "List the ways in which the plan's text could be read, the likeliest first",
        params: planParams,
        response: { 200: z.object({ readings: z.array(readingSchema) }) },
      },
    },
    async ({ params }) => {
      const state = await services.log.state(params.id);
      const text = await wholeText(state);
      const titles = state.content.steps.map(({ title }) => title);
      return { readings: text ? await jobs.run(text.length, LIST_READINGS, text, titles) : [] };
    },
  );

  api.post(
    '/plans/:id/reading',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'pickReading',
        tags: ['Reviewer'],
        summary: 'Take the steps from another reading of the same text, as your edit',
        params: planParams,
        body: z.object({ revision: countField, reading: nameField }),
        response: { 200: planSchema },
      },
    },
    async (request) => {
      const { params, body } = request;
      const state = await services.log.state(params.id);
      const text = await wholeText(state);
      const readings = text ? await jobs.run(text.length, LIST_READINGS, text, []) : [];
      if (!text || !readings.some(({ id }) => id === body.reading))
        throw new Problem('invalid_request', 'The text has no such reading. List its readings again.');
      // Only the steps are chosen: what the text says of depth and limits was settled when it was submitted.
      const settled = { depth: undefined, maxAttempts: undefined, maxSteps: undefined };
      const draft = { ...(await jobs.run(text.length, READ_PLAN, text, { reading: body.reading })), ...settled };
      const command = { type: 'revise', draft, hash: state.source.hash, base: body.revision } as const;
      return planResponse(services, request, await services.plans.execute(params.id, command, callerOf(request)));
    },
  );
}

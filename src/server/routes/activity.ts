// The observed run: its calls, and a reviewer's answers to it.
import { z } from 'zod';
import { type ActivityPage, isCall } from '../../plan/api/activity.ts';
import { findContent } from '../../plan/model/graph.ts';
import { Problem } from '../../plan/model/problem.ts';
import { planSchema } from '../../plan/model/schema.ts';
import { findLeaf, findStep } from '../../plan/rules/lookup.ts';
import { runningCalls } from '../../run/run-state.ts';
import { callSchema, noteSchema } from '../runs/run-schema.ts';
import { commentBody, countParameter, nameField, planParams, switchParameter } from './fields.ts';
import { executeForPlan, planResponse } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const PAGE = 500;

export function activityRoutes(api: ApiRouter, services: Services): void {
  const { store, log, recorder } = services;
  api.get(
    '/plans/:id/activity',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'activity',
        tags: ['Records'],
        summary: "The agent's calls, oldest first, with its prompts and closing words",
        params: planParams,
        querystring: z.object({
          after: countParameter.optional(),
          before: countParameter.optional(),
          step: z.string().optional(),
          latest: switchParameter.describe('Give the newest page. hasMore then says whether there are earlier ones.'),
          limit: countParameter.min(1).max(PAGE).optional(),
        }),
        response: { 200: z.object({ calls: z.array(callSchema), notes: z.array(noteSchema), hasMore: z.boolean() }) },
      },
    },
    async ({ params, query }) => {
      const { after = 0, before, latest: fromEnd, limit = PAGE } = query;
      await recorder.state(params.id);
      const state = await log.state(params.id);
      const step = query.step ? findStep(state, query.step).content.uid : undefined;
      const found = await store.activity.entries(state.id, {
        after,
        upTo: before && before - 1,
        step,
        limit: limit + 1,
        fromEnd,
      });
      const entries = fromEnd ? found.slice(-limit) : found.slice(0, limit);
      const page: ActivityPage = { calls: [], notes: [], hasMore: found.length > limit };
      for (const entry of entries) {
        if (!isCall(entry)) page.notes.push(entry);
        else {
          const id = findContent(state.graph, entry.step ?? '')?.id ?? null;
          page.calls.push({
            ...entry,
            step: id,
            basis: id === null && entry.basis !== 'reviewer' ? null : entry.basis,
          });
        }
      }
      return page as never;
    },
  );

  const decision = (operationId: string, summary: string) => ({
    operationId,
    tags: ['Reviewer'],
    summary,
    response: { 200: planSchema },
  });
  api.post(
    '/plans/:id/activity/:call/move',
    {
      config: { access: 'decide' },
      schema: {
        ...decision('moveCall', 'Give a call to another step, or to none'),
        params: planParams.extend({ call: countParameter }),
        body: z.object({ step: nameField.nullable() }),
      },
    },
    async (request) => {
      const { id, call } = request.params;
      const step = request.body.step === null ? null : findLeaf(await log.state(id), request.body.step).content.uid;
      return planResponse(services, request, await recorder.move(id, call, step, request.actor));
    },
  );

  api.post(
    '/plans/:id/accept',
    {
      config: { access: 'decide' },
      schema: {
        ...decision(
          'accept',
          'Complete the steps that were worked on, cancel the other open ones, and complete the plan',
        ),
        params: planParams,
        body: commentBody,
      },
    },
    async (request) => {
      const run = await recorder.state(request.params.id);
      const { turn } = (await log.state(request.params.id)).observed;
      const [call] = runningCalls(run).filter(({ changes }) => changes || turn === 'working');
      if (call)
        throw new Problem(
          'step_running',
          `A call is still running (${call.summary}). Accept the run when it has ended.`,
        );
      return executeForPlan(services, request, { type: 'accept', ...request.body });
    },
  );
}

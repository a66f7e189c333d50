// Questions to the reviewer, and the confirming of unplanned calls.
import { z } from 'zod';
import { planSchema } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { commentBody, countParameter, planParams, waitParameter } from './fields.ts';
import { execute, executeForPlan, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const body = z.object({ text: z.string().trim().min(1).max(10_000) });

export function questionRoute(api: ApiRouter, services: Services): void {
  api.post(
    '/plans/:id/questions',
    {
      config: { access: 'work' },
      schema: {
        operationId: 'ask',
        tags: ['Agent'],
        summary: 'Ask the reviewer a question. The same text again waits for the same answer',
        params: planParams,
        querystring: z.object({ wait: waitParameter }),
        body,
        response: {
          200: z.object({ id: z.int(), text: z.string(), since: z.string(), answer: z.string().nullable() }),
        },
      },
    },
    async (request, reply) => {
      const { id } = request.params;
      const { text } = request.body;
      const budget = waitBudgetOf(reply, request.query.wait ?? 0);
      const asked = ({ questions }: PlanState) => questions.find((question) => question.text === text);
      let state = await execute(services, request, { type: 'ask', text });
      while (!asked(state)?.answer && !state.outcome && (await services.waiting.changeAfter(id, state.seq, budget))) {
        state = await services.log.state(id);
      }
      return asked(state);
    },
  );

  api.post(
    '/plans/:id/questions/:question/answer',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'answer',
        tags: ['Reviewer'],
        summary: "Answer an agent's question. An answer allows nothing",
        params: planParams.extend({ question: countParameter }),
        body,
        response: { 200: planSchema },
      },
    },
    (request) =>
      executeForPlan(services, request, { type: 'answer', question: request.params.question, ...request.body }),
  );

  api.post(
    '/plans/:id/calls/:call/confirm',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'confirmCall',
        tags: ['Reviewer'],
        summary: 'Confirm or decline an unplanned call',
        params: planParams.extend({ call: countParameter }),
        body: commentBody.extend({ decision: z.enum(['confirm', 'decline']) }),
        response: { 200: planSchema },
      },
    },
    (request) =>
      executeForPlan(services, request, { type: 'confirm_call', call: request.params.call, ...request.body }),
  );
}

// An agent's question to the reviewer.
import { z } from 'zod';
import type { PlanState } from '../../plan/model/state.ts';
import { messageBody, planParams, waitParameter } from './fields.ts';
import { execute, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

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
        body: messageBody,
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
}

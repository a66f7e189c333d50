import { z } from 'zod';
import { nextSchema } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { isHeldBack, nextAction, nextView } from '../../plan/views/next.ts';
import { countParameter, planParams, waitParameter } from './fields.ts';
import { markSeenByAgent, planUrl, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

export function nextRoute(api: ApiRouter, services: Services): void {
  api.get(
    '/plans/:id/next',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'next',
        tags: ['Agent'],
        summary: 'Ask what to do now',
        params: planParams,
        querystring: z.object({
          wait: waitParameter,
          until: z
            .enum(['action', 'released'])
            .optional()
            .describe('"released" ends the wait once no hold is left, even if no step is ready.'),
          after: countParameter.optional().describe('A seq. The wait then ends only once the plan is past it.'),
        }),
        response: { 200: nextSchema },
      },
    },
    async (request, reply) => {
      const { id } = request.params;
      const { wait = 0, until, after } = request.query;
      const budget = waitBudgetOf(reply, wait);
      const mustWait = (state: PlanState): boolean =>
        after === undefined
          ? nextAction(state) === 'wait' && (until !== 'released' || isHeldBack(state))
          : state.seq <= after;
      let state = await services.log.state(id);
      while (mustWait(state) && (await services.waiting.changeAfter(id, state.seq, budget))) {
        state = await services.log.state(id);
      }
      if (!budget.signal.aborted) await markSeenByAgent(services, request, state);
      return nextView(state, planUrl(services, request, id));
    },
  );
}

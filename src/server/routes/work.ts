// A worker's calls on a step.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { HOLD_CODES, isConflict } from '../../plan/model/problem.ts';
import { planSchema, type Step, stepSchema } from '../../plan/model/schema.ts';
import { notRunning } from '../../plan/rules/finish.ts';
import { findLeaf } from '../../plan/rules/lookup.ts';
import type { StartCommand } from '../../plan/rules/start.ts';
import { stepBrief } from '../../plan/views/brief.ts';
import { stepView } from '../../plan/views/plan-view.ts';
import type { WaitBudget } from '../live/waiting.ts';
import { nameField, optional, reasonField, stepParams, textField, waitParameter } from './fields.ts';
import { callerOf, execute, markSeenByAgent, planUrl, stepResponse, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const attempt = optional(z.int().min(0).describe('The attempt that this report is about, as start gave it.'));
const planOrStep = {
  200: z.union([planSchema, stepSchema]).describe('With "Prefer: return=minimal", the step alone.'),
};
const config = { access: 'work' } as const;

async function startWhenAllowed(
  services: Services,
  request: FastifyRequest & { params: { id: string } },
  reply: FastifyReply,
  { wait, ...asked }: Omit<StartCommand, 'type'> & { wait: number },
): Promise<Step & { attempt: number }> {
  const { id } = request.params;
  const first = await services.log.state(id);
  // By uid, so that a renumbering during the wait cannot start another step in this one's place.
  const { uid } = findLeaf(first, asked.step).content;
  const caller = callerOf(request);
  const command: StartCommand = { ...asked, type: 'start', step: uid, since: asked.since ?? first.seq };
  let budget: WaitBudget | undefined;
  for (;;) {
    try {
      const isRetry = budget !== undefined || asked.since !== undefined;
      const state = await services.plans.execute(id, { ...command, isRetry }, caller);
      await markSeenByAgent(services, request, state);
      const step = stepView(state, uid);
      return { ...step, attempt: step.attempts, brief: stepBrief(state, uid) };
    } catch (error) {
      if (!isConflict(error)) throw error;
      budget ??= waitBudgetOf(reply, wait);
      const seq = Number(error.extra.seq);
      if (HOLD_CODES.has(error.code) && (await services.waiting.changeAfter(id, seq, budget))) continue;
      if (!budget.signal.aborted) await markSeenByAgent(services, request, await services.log.state(id));
      Object.assign(error.extra, { uid, url: planUrl(services, request, id) });
      throw error;
    }
  }
}

export function workRoutes(api: ApiRouter, services: Services): void {
  api.post(
    '/plans/:id/steps/:step/start',
    {
      config,
      schema: {
        operationId: 'start',
        tags: ['Agent'],
        summary: 'Start a step. Only a 200 allows it; every hold is a 409',
        params: stepParams,
        querystring: z.object({ wait: waitParameter }),
        body: z.object({
          action: optional(textField.describe('The exact command or call. A confirmation holds for this one only.')),
          worker: optional(nameField),
          since: optional(
            z.int().min(0).describe('The seq of the first refusal, if this call continues an earlier wait.'),
          ),
        }),
        response: { 200: stepSchema.extend({ attempt: z.int() }) },
      },
    },
    (request, reply) => {
      const asked = { ...request.body, step: request.params.step, wait: request.query.wait ?? 0 };
      return startWhenAllowed(services, request, reply, asked);
    },
  );

  api.post(
    '/plans/:id/steps/:step/complete',
    {
      config,
      schema: {
        operationId: 'complete',
        tags: ['Agent'],
        summary: 'Report that a running step is done',
        params: stepParams,
        body: z.object({ evidence: optional(textField), attempt }),
        response: planOrStep,
      },
    },
    async (request, reply) => {
      const state = await execute(services, request, { type: 'complete', step: request.params.step, ...request.body });
      return stepResponse(services, request, reply, state);
    },
  );

  api.post(
    '/plans/:id/steps/:step/fail',
    {
      config,
      schema: {
        operationId: 'fail',
        tags: ['Agent'],
        summary: 'Mark a step failed',
        params: stepParams,
        body: z.object({ reason: reasonField, attempt }),
        response: planOrStep,
      },
    },
    async (request, reply) => {
      const state = await execute(services, request, { type: 'fail', step: request.params.step, ...request.body });
      return stepResponse(services, request, reply, state);
    },
  );

  api.post(
    '/plans/:id/steps/:step/heartbeat',
    {
      config,
      schema: {
        operationId: 'heartbeat',
        tags: ['Agent'],
        summary: 'Show that a running step is alive',
        params: stepParams,
        body: z.object({ note: optional(z.string().max(2000)) }),
        response: planOrStep,
      },
    },
    async (request, reply) => {
      const state = await services.log.state(request.params.id);
      const step = findLeaf(state, request.params.step);
      if (step.run.status !== 'in_progress') throw notRunning(step);
      await services.presence.recordHeartbeat(state, step.content.uid, request.body.note ?? null);
      return stepResponse(services, request, reply, state);
    },
  );
}

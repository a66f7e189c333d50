import { z } from 'zod';
import { conversationSchema } from '../../plan/model/channel.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { Problem } from '../../plan/model/problem.ts';
import { depthSchema, stepStatusSchema } from '../../plan/model/schema.ts';
import { passBoard } from '../gate/board-gate.ts';
import { Conversation } from '../gate/conversation.ts';
import { passGate } from '../gate/gate.ts';
import { nameField, textField, waitParameter } from './fields.ts';
import { planUrl, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const fileText = z.string().max(LIMITS.fileBytes);
const todo = z.object({
  id: nameField.optional(),
  title: textField.optional(),
  status: z.enum(['pending', 'in_progress', 'completed', 'cancelled']).optional(),
});

const listedStep = z.object({
  id: nameField.optional(),
  content: textField.trim().min(1),
  status: stepStatusSchema,
  blockedBy: z.array(z.union([nameField, z.int()])).optional(),
  replaces: nameField.optional(),
  irreversible: z.boolean().optional(),
  doneWhen: textField.optional(),
  evidence: textField.optional(),
  reason: textField.optional(),
});

const event = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('call'),
    tool: nameField,
    action: textField,
    changes: z.boolean(),
    command: fileText.optional(),
    summary: textField.optional(),
    runs: z.object({ plan: nameField, step: nameField }).optional(),
  }),
  z.object({ type: z.literal('plan'), text: fileText }),
  z.object({ type: z.literal('todos'), todos: z.array(todo).max(1000), merge: z.boolean().optional() }),
  z.object({ type: z.literal('result'), plan: nameField.optional() }),
  z.object({ type: z.literal('prompt') }),
  z.object({
    type: z.literal('list'),
    title: nameField.trim().min(1),
    items: z.array(listedStep).max(1000),
    depth: depthSchema.optional(),
    doneWhen: textField.optional(),
    conversation: conversationSchema.optional(),
  }),
  z.object({ type: z.literal('spawned'), label: textField.optional() }),
  z.object({ type: z.literal('lost'), reason: textField }),
  z.object({ type: z.literal('watch'), plan: nameField, seq: z.int() }),
]);

export function gateRoute(api: ApiRouter, services: Services): void {
  api.post(
    '/gate',
    {
      bodyLimit: LIMITS.fileBytes,
      config: { access: 'work', filtersByProject: true },
      schema: {
        operationId: 'gate',
        tags: ['Agent'],
        summary: 'Report from a hook what an agent is about to do. Only a 200 allows it',
        querystring: z.object({ wait: waitParameter }),
        body: z.object({
          agent: nameField,
          session: nameField.describe("The conversation. A sub-agent gives its parent's."),
          worker: nameField.optional(),
          project: nameField.optional(),
          several: z.boolean().optional().describe('The conversation has several plans, each known by its title.'),
          event,
          informs: z.boolean().optional().describe('The caller can pass news on to the model now.'),
          patient: z.boolean().optional().describe('This request continues an earlier wait.'),
        }),
        response: {
          200: z.object({
            plan: z.string().nullable(),
            news: z.string().nullable(),
            plans: z.array(z.any()).optional().describe('With "several": an outline of each plan.'),
          }),
        },
      },
    },
    async (request, reply) => {
      const budget = waitBudgetOf(reply, request.query.wait ?? 0);
      const urlOf = (plan: string): string => planUrl(services, request, plan);
      // A hook's request always acts as an agent, whatever its token's role.
      const gateRequest = {
        ...request.body,
        actor: { ...request.actor, role: 'agent' as const },
        limitedTo: request.project,
        urlOf,
      };
      if (services.store.isShared) await services.policies.reload();
      for (let isRetry = gateRequest.patient; ; isRetry = true) {
        try {
          return await (gateRequest.several ? passBoard : passGate)(
            new Conversation(services, { ...gateRequest, patient: isRetry }),
          );
        } catch (error) {
          if (!(error instanceof Problem) || typeof error.extra.plan !== 'string') throw error;
          const { plan, seq, waits } = error.extra;
          if (waits && (await services.waiting.changeAfter(plan, Number(seq), budget))) continue;
          error.extra.url = urlOf(plan);
          throw error;
        }
      }
    },
  );
}

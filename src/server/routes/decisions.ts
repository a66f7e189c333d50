// A reviewer's decisions and comments. Each route turns its request into one command, and returns the plan.
import { z } from 'zod';
import { planSchema } from '../../plan/model/schema.ts';
import type { Command } from '../../plan/rules/decide.ts';
import type { AccessLevel } from '../auth/access.ts';
import {
  commentBody,
  countField,
  countParameter,
  editModeField,
  holdToPlanField,
  messageBody,
  nameField,
  optional,
  planParams,
  reasonField,
  stepParams,
  textField,
} from './fields.ts';
import { executeForPlan } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

interface CommandRoute<Type extends Command['type'], Param extends string> {
  /** The command. It is also the default for `path` and `operationId`. */
  type: Type;
  /** What follows /plans/:id/ or, with `onStep`, /plans/:id/steps/:step/. */
  path?: string;
  onStep?: true;
  /** The command's members that `path` holds. */
  params?: Record<Param, z.ZodType>;
  body: z.ZodType<Omit<Command & { type: Type }, 'type' | 'step' | NoInfer<Param>>>;
  summary: string;
  operationId?: string;
  tag?: string;
  access?: AccessLevel;
}

const revision = countField.describe('The revision that the reviewer saw.');

export function decisionRoutes(api: ApiRouter, services: Services): void {
  const route = <Type extends Command['type'], Param extends string = never>(spec: CommandRoute<Type, Param>): void => {
    const { type, path = type, operationId = type, onStep, summary, body, tag = 'Reviewer', access = 'decide' } = spec;
    const params = z.object({ ...(onStep ? stepParams : planParams).shape, ...spec.params }) as typeof planParams;
    const schema = { operationId, tags: [tag], summary, params, body, response: { 200: planSchema } };
    api.post(`/plans/:id/${onStep ? 'steps/:step/' : ''}${path}`, { config: { access }, schema }, (request) => {
      const { id: _id, ...inPath } = request.params;
      return executeForPlan(services, request, Object.assign({ type }, request.body, inPath) as Command);
    });
  };

  route({
    type: 'review',
    summary: 'Approve a revision, request changes to it, or reject the plan',
    body: commentBody.extend({
      revision,
      decision: z.enum(['approve', 'request_changes', 'reject']),
      editMode: editModeField,
      holdToPlan: holdToPlanField,
    }),
  });
  route({
    type: 'send_back',
    path: 'send-back',
    operationId: 'sendBack',
    summary: 'Return a run to its agent, with the open comments',
    body: commentBody,
  });
  route({
    type: 'tick_check',
    path: 'checks/:check',
    operationId: 'tickCheck',
    params: { check: countParameter },
    summary: 'Give the result of a check that a person does. Checks count from 0',
    body: z.object({ state: z.enum(['passed', 'failed', 'not_run']) }),
  });
  route({
    type: 'stop_guarding',
    path: 'guards/end',
    operationId: 'stopGuarding',
    summary: "Stop guarding a command of one of this plan's irreversible steps",
    body: z.object({ key: z.string().describe("The guard's key, as a held call gives it.") }),
  });
  route({
    type: 'confirm',
    onStep: true,
    summary: 'Confirm or decline an irreversible step, or take a confirmation back',
    body: commentBody.extend({
      fingerprint: z.string().max(200),
      decision: z.enum(['confirm', 'decline', 'revoke']),
      revision: optional(revision),
    }),
  });
  route({ type: 'skip', onStep: true, summary: 'Skip a step or a group', body: z.object({ reason: reasonField }) });
  route({ type: 'keep', onStep: true, summary: 'Keep a step that was built on a failed one', body: z.object({}) });
  route({
    type: 'mark',
    onStep: true,
    summary: 'Mark a step irreversible, or clear it',
    body: z.object({ irreversible: z.boolean(), revision }),
  });
  route({ type: 'retry', onStep: true, summary: 'Make a failed step pending again', body: commentBody });
  route({ type: 'hand-back', onStep: true, summary: 'Leave a failed step to the agent', body: commentBody });
  route({
    type: 'pivot',
    onStep: true,
    summary: 'Replace a failed step with a new one',
    body: z.object({
      revision,
      title: textField.trim().min(1, 'name the new step').pipe(nameField),
      description: optional(textField),
      tool: optional(nameField),
    }),
  });
  route({
    type: 'redirect',
    summary: 'Set a new goal, and have the agent re-plan for it',
    body: commentBody.extend({ revision, goal: textField.trim().min(1, 'state the new goal') }),
  });
  route({
    type: 'pause',
    access: 'work',
    summary: 'Pause the plan, so that no further step starts',
    body: commentBody,
  });
  route({
    type: 'resume',
    summary: 'Lift a pause or a block, or set new limits',
    body: commentBody.extend({
      hold: optional(z.enum(['pause', 'block']).describe('Which to lift, where the plan has both.')),
      maxAttempts: optional(countField),
      maxSteps: optional(countField),
    }),
  });
  route({ type: 'cancel', access: 'work', summary: 'Cancel the plan permanently', body: commentBody });
  route({ type: 'release', summary: 'End a draft, so that an agent can take it', body: z.object({}) });
  route({
    type: 'confirm_call',
    path: 'calls/:call/confirm',
    params: { call: countParameter },
    operationId: 'confirmCall',
    summary: 'Confirm or decline an unplanned call',
    body: commentBody.extend({ decision: z.enum(['confirm', 'decline']) }),
  });
  route({
    type: 'answer',
    path: 'questions/:question/answer',
    params: { question: countParameter },
    summary: "Answer an agent's question. An answer is not an approval",
    body: messageBody,
  });
  route({
    type: 'comment',
    path: 'comments',
    summary: 'Comment on the plan, a step or a passage, or answer a question',
    body: z.object({
      text: textField.trim().min(1, 'write something'),
      kind: optional(z.enum(['comment', 'answer', 'unexpected'])),
      step: optional(nameField),
      quote: optional(textField.describe('The passage, or the text of the input flag that is answered.')),
    }),
  });
  route({
    type: 'settle',
    path: 'comments/:comment',
    params: { comment: countParameter.describe("The comment's seq.") },
    operationId: 'settleComment',
    summary: 'Resolve, reopen or withdraw a comment',
    body: z.object({ as: z.enum(['addressed', 'open', 'withdrawn']) }),
  });
  route({
    type: 'note',
    path: 'notes',
    tag: 'Records',
    summary: "Add a note to a plan's post-mortem",
    body: z.object({ text: textField.trim().min(1, 'write the note') }),
  });
}

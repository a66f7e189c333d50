// Routes for decisions on a plan and its steps.
import { z } from 'zod';
import { planSchema } from '../../plan/model/schema.ts';
import type { Command } from '../../plan/rules/decide.ts';
import type { AccessLevel } from '../auth/access.ts';
import {
  commentBody,
  countField,
  nameField,
  optional,
  planParams,
  reasonField,
  stepParams,
  textField,
} from './fields.ts';
import { executeForPlan } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

type CommandOf<Type> = Command & { type: Type };

interface DecisionRoute<Type extends Command['type']> {
  /** The last part of the path, and the command that it becomes. */
  type: Type;
  summary: string;
  /** The command's members, but for the step, which is in the path. */
  body: z.ZodType<Omit<CommandOf<Type>, 'type' | 'step'>>;
  onStep?: true;
  access?: AccessLevel;
}

const revision = countField.describe('The revision that the reviewer saw.');

export function decisionRoutes(api: ApiRouter, services: Services): void {
  const route = <Type extends Command['type']>({
    type,
    summary,
    body,
    onStep,
    access = 'decide',
  }: DecisionRoute<Type>): void => {
    const params = onStep ? stepParams : planParams;
    const schema = { operationId: type, tags: ['Reviewer'], summary, params, body, response: { 200: planSchema } };
    api.post(`/plans/:id/${onStep ? 'steps/:step/' : ''}${type}`, { config: { access }, schema }, (request) => {
      const command = Object.assign({ type }, request.body, 'step' in request.params && { step: request.params.step });
      return executeForPlan(services, request, command as Command);
    });
  };

  route({
    type: 'review',
    summary: 'Approve a revision, request changes to it, or reject the plan',
    body: commentBody.extend({ revision, decision: z.enum(['approve', 'request_changes', 'reject']) }),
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
  route({ type: 'retry', onStep: true, summary: 'Have a failed step tried again', body: commentBody });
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
  route({ type: 'pause', access: 'work', summary: 'Let no further step start', body: commentBody });
  route({
    type: 'resume',
    summary: 'Lift a pause or a block, or set new limits',
    body: commentBody.extend({
      hold: optional(z.enum(['pause', 'block']).describe('Which to lift, where the plan has both.')),
      maxAttempts: optional(countField),
      maxSteps: optional(countField),
    }),
  });
  route({ type: 'cancel', access: 'work', summary: 'End the plan for good', body: commentBody });
  route({ type: 'release', summary: 'End a draft, so that an agent can take it', body: z.object({}) });
}

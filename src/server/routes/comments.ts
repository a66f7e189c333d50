// Routes for reviewers' comments.
import { z } from 'zod';
import { planSchema } from '../../plan/model/schema.ts';
import { countParameter, nameField, optional, planParams, textField } from './fields.ts';
import { executeForPlan } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

export function commentRoutes(api: ApiRouter, services: Services): void {
  const config = { access: 'decide' } as const;
  const common = { tags: ['Reviewer'], response: { 200: planSchema } };
  api.post(
    '/plans/:id/comments',
    {
      config,
      schema: {
        ...common,
        operationId: 'comment',
        summary: 'Comment on the plan, a step or a passage, or answer a question',
        params: planParams,
        body: z.object({
          text: textField.trim().min(1, 'write something'),
          kind: optional(z.enum(['comment', 'answer', 'unexpected'])),
          step: optional(nameField),
          quote: optional(textField.describe('The passage, or the text of the input flag that is answered.')),
        }),
      },
    },
    (request) => executeForPlan(services, request, { type: 'comment', ...request.body }),
  );
  api.post(
    '/plans/:id/comments/:comment',
    {
      config,
      schema: {
        ...common,
        operationId: 'settleComment',
        summary: 'Resolve, reopen or withdraw a comment',
        params: planParams.extend({ comment: countParameter.describe("The comment's seq.") }),
        body: z.object({ as: z.enum(['addressed', 'open', 'withdrawn']) }),
      },
    },
    (request) =>
      executeForPlan(services, request, { type: 'settle', comment: request.params.comment, ...request.body }),
  );
}

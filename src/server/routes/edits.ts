// A reviewer's edits: kept as a draft while they are made, then saved as one revision.
import { z } from 'zod';
import { planEditSchema } from '../../plan/edit/schema.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { planSchema } from '../../plan/model/schema.ts';
import { commentBody, countField, editModeField, holdToPlanField, optional, planParams } from './fields.ts';
import { executeForPlan } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const options = { config: { access: 'decide' }, bodyLimit: LIMITS.fileBytes } as const;
const common = { tags: ['Reviewer'], params: planParams };
const draftSchema = z.object({
  version: z.int().min(0).max(2_000_000_000),
  draft: z.record(z.string(), z.unknown()).nullable().describe("The page's own record of the edits."),
});

export function editRoutes(api: ApiRouter, services: Services): void {
  const { editDrafts } = services.store;

  api.post(
    '/plans/:id/edit',
    {
      ...options,
      schema: {
        ...common,
        operationId: 'edit',
        summary: 'Save an edit as one revision, optionally with a decision on it',
        body: commentBody.extend({
          revision: countField.describe('The revision that the edit was made on.'),
          edit: planEditSchema,
          decision: optional(z.enum(['approve', 'request_changes', 'release'])),
          editMode: editModeField,
          holdToPlan: holdToPlanField,
        }),
        response: { 200: planSchema },
      },
    },
    (request) => executeForPlan(services, request, { type: 'edit', ...request.body }),
  );

  api.get(
    '/plans/:id/draft',
    {
      config: options.config,
      schema: { ...common, operationId: 'draft', summary: 'Read your unsaved edits', response: { 200: draftSchema } },
    },
    async ({ params, actor }) => {
      await services.log.state(params.id);
      return (await editDrafts.find(params.id, actor.id)) as z.infer<typeof draftSchema>;
    },
  );

  api.put(
    '/plans/:id/draft',
    {
      ...options,
      schema: {
        ...common,
        operationId: 'saveDraft',
        summary: 'Keep your unsaved edits',
        description: 'If the stored draft is not of this `version`, nothing is saved and the answer holds that one.',
        body: draftSchema,
        response: { 200: z.object({ saved: z.boolean(), version: z.int(), draft: z.unknown().optional() }) },
      },
    },
    async ({ params, actor, body }) => {
      await services.log.state(params.id);
      if (await editDrafts.replace(params.id, actor.id, body.version, body.draft)) {
        return { saved: true, version: body.version + 1 };
      }
      return { saved: false, ...(await editDrafts.find(params.id, actor.id)) };
    },
  );
}

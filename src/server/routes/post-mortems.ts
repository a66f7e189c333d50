// Routes for finished runs: notes, imports and statistics.
import { z } from 'zod';
import { planSchema } from '../../plan/model/schema.ts';
import { planParams, textField } from './fields.ts';
import { executeForPlan, planResponse } from './helpers.ts';
import { planFilters } from './records.ts';
import type { ApiRouter, Services } from './services.ts';

const MAX_IMPORT_BYTES = 64 * 1024 * 1024;
const tags = ['Records'];

export function postMortemRoutes(api: ApiRouter, services: Services): void {
  api.post(
    '/plans/:id/notes',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'note',
        tags,
        summary: "Add a note to a plan's post-mortem",
        params: planParams,
        body: z.object({ text: textField.trim().min(1, 'write the note') }),
        response: { 200: planSchema },
      },
    },
    (request) => executeForPlan(services, request, { type: 'note', text: request.body.text }),
  );

  api.post(
    '/imports',
    {
      bodyLimit: MAX_IMPORT_BYTES,
      config: { access: 'decide', takesFile: true },
      schema: {
        operationId: 'import',
        tags,
        summary: 'Store an events export as a read-only record',
        response: { 201: planSchema },
      },
    },
    async (request, reply) => {
      const { importRecord } = await import('../records/import-record.ts');
      const state = await importRecord(services, request.body as Buffer, request.actor);
      return reply.status(201).send(await planResponse(services, request, state));
    },
  );

  api.get(
    '/statistics',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'statistics',
        tags,
        summary: "How long reviews take, and which tools' steps fail",
        querystring: planFilters,
      },
    },
    async ({ query }) => (await import('../records/statistics.ts')).statisticsOf(services.store, query),
  );
}

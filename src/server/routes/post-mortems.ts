import { digestSchema, importedRunSchema } from '../../plan/api/transcripts.ts';
import { planSchema } from '../../plan/model/schema.ts';
import { planResponse, planUrl } from './helpers.ts';
import { planFilters, searchesRuns } from './records.ts';
import type { ApiRouter, Services } from './services.ts';

const MAX_IMPORT_BYTES = 64 * 1024 * 1024;
const tags = ['Records'];

export function postMortemRoutes(api: ApiRouter, services: Services): void {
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

  api.post(
    '/imports/transcript',
    {
      bodyLimit: MAX_IMPORT_BYTES,
      config: { access: 'decide' },
      schema: {
        operationId: 'importRun',
        tags,
        summary: "Store one run of an agent's transcript as a read-only record",
        body: digestSchema,
        response: { 200: importedRunSchema, 201: importedRunSchema },
      },
    },
    async (request, reply) => {
      const { importTranscript } = await import('../records/import-transcript.ts');
      const { state, created } = await importTranscript(services, request.body, request.actor);
      const calls = request.body.entries.filter((entry) => entry.type === 'call');
      return reply.status(created ? 201 : 200).send({
        id: state.id,
        url: planUrl(services, request, state.id),
        title: state.content.fields.title,
        created,
        calls: calls.length,
        wouldHold: calls.filter(({ wouldHold }) => wouldHold).length,
      });
    },
  );

  api.get(
    '/statistics',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'statistics',
        tags,
        summary: 'Across runs: waits, failures, work off plan, checks and confirmations',
        querystring: planFilters,
      },
    },
    async ({ query, actor }) =>
      (await import('../records/statistics.ts')).statisticsOf(services.store, {
        ...query,
        searchesRuns: searchesRuns(actor),
      }),
  );
}

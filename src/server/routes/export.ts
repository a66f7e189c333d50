import { z } from 'zod';
import { WRITE_FORMATS, type WriteFormat, writePlan } from '../../formats/index.ts';
import type { Api, Services } from '../services.ts';
import { planAnswer } from './exchange.ts';
import { planParams } from './fields.ts';

const CONTENT_TYPES: Record<WriteFormat, string> = {
  markdown: 'text/markdown',
  json: 'application/json',
  'decompose-json': 'application/json',
  mermaid: 'text/plain',
};

export function exportRoute(api: Api, services: Services): void {
  api.get(
    '/plans/:id/export',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'export',
        tags: ['Records'],
        summary: 'Write a plan out in another format',
        params: planParams,
        querystring: z.object({ format: z.enum(WRITE_FORMATS).default('markdown') }),
      },
    },
    async (request, reply) => {
      const { format } = request.query;
      const plan = await planAnswer(services, request, await services.log.state(request.params.id));
      return reply.type(`${CONTENT_TYPES[format]}; charset=utf-8`).send(Buffer.from(writePlan(plan, format)));
    },
  );
}

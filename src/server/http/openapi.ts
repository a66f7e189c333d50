// The OpenAPI document, from the same schemas that check the requests.
import swagger from '@fastify/swagger';
import type { FastifyInstance, FastifySchema } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { ROLES_WITH } from '../auth/access.ts';
import { problemSchema } from './problems.ts';
import { VERSION } from './version.ts';

const PLAN_FILE = { consumes: ['text/markdown', 'application/json', 'application/octet-stream'], body: z.string() };
const IDEMPOTENCY = { headers: z.object({ 'Idempotency-Key': z.string().max(255).optional() }) };
const REFUSAL = { description: 'A refusal.', content: { 'application/problem+json': { schema: problemSchema } } };

export async function describeApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Planhold',
        version: VERSION,
        description: 'An agent needs five calls: submit, next, start, complete and fail. A hold is a 409, never a 200.',
      },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    },
    transform: (input) => {
      const { access, takesFile } = input.route.config ?? {};
      if (!access) return { url: input.url, schema: { hide: true } };
      const schema = {
        ...input.schema,
        ...(takesFile && PLAN_FILE),
        ...(input.route.method === 'POST' && input.url.includes('/plans') && IDEMPOTENCY),
        response: { ...((input.schema?.response as object) ?? { '2XX': z.unknown() }), default: REFUSAL },
        ...(access === 'public' ? { security: [] } : { security: [{ token: [] }], 'x-roles': ROLES_WITH[access] }),
      } as FastifySchema;
      return jsonSchemaTransform({ ...input, schema });
    },
    transformObject: jsonSchemaTransformObject,
  });
}

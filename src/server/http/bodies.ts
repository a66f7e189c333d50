// Request bodies. The content type is not trusted: curl calls JSON a form unless told otherwise.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { projectFactsSchema } from '../../plan/api/project-facts.ts';
import { fileTooLarge, LIMITS, SUBMISSION_TYPE } from '../../plan/model/limits.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Submission } from '../../plan/rules/create.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The body is a plan file, and stays as bytes. */
    takesFile?: boolean;
  }
}

/** Room for a file at the limit in base64, and for the two inventory files. */
const ENVELOPE_BYTES = LIMITS.fileBytes * 1.5;
const inventoryText = z.string().max(200_000).optional();

const envelopeSchema = z.object({
  text: z.string().optional(),
  base64: z.base64().optional(),
  capabilities: inventoryText,
  environment: inventoryText,
  facts: projectFactsSchema.optional(),
});

export const FILE_ROUTE = { bodyLimit: ENVELOPE_BYTES, config: { access: 'work', takesFile: true } } as const;

function parseJson(bytes: Buffer): unknown {
  const text = bytes.toString().replace(/^\ufeff/, '');
  try {
    return text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    throw new Problem('bad_request', `The body is not JSON: ${(error as Error).message}.`);
  }
}

export function parseBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, async (request: FastifyRequest, bytes: Buffer) =>
    request.routeOptions.config.takesFile ? bytes : parseJson(bytes),
  );
  app.addHook('preValidation', (request, _reply, done) => {
    if (request.method !== 'GET') request.body ??= request.routeOptions.config.takesFile ? Buffer.alloc(0) : {};
    done();
  });
}

type PlanFile = { bytes: Buffer } & Pick<Submission, 'inventory'>;

function unwrap(request: FastifyRequest): PlanFile {
  const body = request.body as Buffer;
  if (!request.headers['content-type']?.startsWith(SUBMISSION_TYPE)) return { bytes: body };
  const envelope = envelopeSchema.safeParse(parseJson(body));
  if (!envelope.success) throw new Problem('invalid_request', z.prettifyError(envelope.error));
  const { text = '', base64, ...inventory } = envelope.data;
  const bytes = base64 === undefined ? Buffer.from(text) : Buffer.from(base64, 'base64');
  return Object.keys(inventory).length > 0 ? { bytes, inventory } : { bytes };
}

/** The plan file in a request's body, and the inventory that came with it. */
export function planFileOf(request: FastifyRequest): PlanFile {
  const file = unwrap(request);
  if (file.bytes.length > LIMITS.fileBytes) throw fileTooLarge();
  return file;
}

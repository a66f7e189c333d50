// Every failure leaves the server as application/problem+json.
import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { fileTooLarge } from '../../plan/model/limits.ts';
import { PROBLEM_STATUS, Problem } from '../../plan/model/problem.ts';
import { StoreError } from '../../store/store-error.ts';

export const problemSchema = z
  .looseObject({
    status: z.int(),
    title: z.string(),
    code: z.enum(Object.keys(PROBLEM_STATUS)),
    detail: z.string().describe('The cause, and what to do next.'),
  })
  .meta({ id: 'Problem' });

function asProblem(error: FastifyError, request: FastifyRequest): Problem {
  if (error instanceof Problem) return error;
  if (error.validation) {
    const faults = error.validation.map(({ instancePath, message }) => {
      return `${instancePath.slice(1).replaceAll('/', '.') || error.validationContext}: ${message}`;
    });
    return new Problem('invalid_request', `${faults.slice(0, 5).join('; ')}.`);
  }
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    if (request.routeOptions.config.takesFile) return fileTooLarge();
    return new Problem('file_too_large', 'The body is larger than the limit of 1 MB. Send less text.');
  }
  if (error.statusCode && error.statusCode < 500) return new Problem('bad_request', `${error.message}.`);
  request.log.error({ err: error }, 'A request failed');
  return error instanceof StoreError
    ? new Problem('unavailable', `The store cannot be used (${error.message}). Do not go ahead; try again.`)
    : new Problem('internal_error', 'The server failed, and its log says why. Do not go ahead.');
}

export function sendProblem(error: FastifyError | Problem, request: FastifyRequest, reply: FastifyReply): void {
  const { status, code, message, extra } = asProblem(error as FastifyError, request);
  if (status === 503) reply.header('retry-after', '1');
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  const document = { ...extra, status, title: STATUS_CODES[status], code, detail: message };
  reply.status(status).type('application/problem+json').send(JSON.stringify(document));
}

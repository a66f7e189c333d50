// Every failure leaves the server as application/problem+json.
import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest, FastifySchemaValidationError } from 'fastify';
import { z } from 'zod';
import { fileTooLarge } from '../../plan/model/limits.ts';
import { PROBLEM_STATUS, Problem } from '../../plan/model/problem.ts';
import { counted } from '../../plan/text/wording.ts';
import { StoreError } from '../../store/store-error.ts';

export const problemSchema = z
  .looseObject({
    status: z.int(),
    title: z.string(),
    code: z.enum(Object.keys(PROBLEM_STATUS)),
    detail: z.string().describe('The cause, and what to do next.'),
  })
  .meta({ id: 'Problem' });

const UNITS: Record<string, string> = { string: 'character', array: 'item' };
const KINDS: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};
/** Matches the start of the validator's own messages, as against those that a schema gives. */
const STOCK_MESSAGE = /^(Too big|Too small|Invalid (input|option))/;

function inPlainWords({ keyword, params, message = '' }: FastifySchemaValidationError): string {
  if (!STOCK_MESSAGE.test(message)) return message;
  const unit = UNITS[String(params.origin)];
  const limit = Number(params.maximum ?? params.minimum);
  const amount = unit ? counted(limit, unit) : String(limit);
  const verb = unit ? 'have' : 'be';
  switch (keyword) {
    case 'too_big':
      return `must ${verb} ${params.inclusive === false ? 'less than' : 'at most'} ${amount}`;
    case 'too_small':
      if (unit && limit === 1) return 'must not be empty';
      return `must ${verb} ${params.inclusive === false ? 'more than' : 'at least'} ${amount}`;
    case 'invalid_type':
      return message.endsWith('undefined')
        ? 'is missing'
        : `must be ${KINDS[String(params.expected)] ?? `a ${params.expected}`}`;
    case 'invalid_value':
      return `must be one of ${(params.values as unknown[]).join(', ')}`;
    default:
      return 'is not valid';
  }
}

function asProblem(error: FastifyError, request: FastifyRequest): Problem {
  if (error instanceof Problem) return error;
  if (error.validation) {
    const faults = error.validation.map((fault) => {
      return `${fault.instancePath.slice(1).replaceAll('/', '.') || error.validationContext}: ${inPlainWords(fault)}`;
    });
    return new Problem('invalid_request', `${faults.slice(0, 5).join('; ')}.`);
  }
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    if (request.routeOptions.config.takesFile) return fileTooLarge();
    const megabytes = Math.round(request.routeOptions.bodyLimit / 2 ** 20);
    return new Problem('file_too_large', `The body is larger than the limit of ${megabytes} MB. Send less text.`);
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

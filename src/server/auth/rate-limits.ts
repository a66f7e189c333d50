// Rate limits against runaway loops and token guessing, far above normal use. Each server counts separately.
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { Problem } from '../../plan/model/problem.ts';
import { numeral } from '../../plan/text/wording.ts';

const MINUTE_MS = 60_000;
const SIGN_INS_PER_MINUTE = 60;
const WRITES_PER_MINUTE = 120_000;

export const SIGN_IN_ROUTE = {
  access: 'public',
  rateLimit: { max: SIGN_INS_PER_MINUTE, timeWindow: MINUTE_MS },
} as const;

function limitReached(max: number, what: string): Problem {
  const detail = `The limit of ${numeral(max)} ${what} a minute is reached. Try again in a minute.`;
  return new Problem('rate_limited', detail, { limit: max });
}

/** Register this after the guard, which sets `request.actor`. */
export async function limitRates(app: FastifyInstance, writesPerMinute: number = WRITES_PER_MINUTE): Promise<void> {
  await app.register(rateLimit, {
    global: false,
    errorResponseBuilder: (_request, { max }) => limitReached(max, 'sign-in tries'),
  });
  const countWrite = app.createRateLimit({
    max: writesPerMinute,
    timeWindow: MINUTE_MS,
    keyGenerator: ({ actor }) => actor.id,
  });
  app.addHook('onRequest', async (request, reply) => {
    if (request.method === 'GET' || !request.actor) return;
    const count = await countWrite(request);
    if (count.isAllowed || !count.isExceeded) return;
    reply.header('retry-after', count.ttlInSeconds);
    throw limitReached(writesPerMinute, 'writes');
  });
}

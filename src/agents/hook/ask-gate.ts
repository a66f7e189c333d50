// Asks the server whether an agent may go on, for as long as it may wait. It never throws, and any doubt is a no.

import type { PlanholdClient } from '../../client/api.ts';
import { PlanholdError } from '../../client/errors.ts';
import type { GatePass, GateRequest } from '../../plan/api/gate.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { messageOf } from '../../plan/text/wording.ts';

export type GateVerdict =
  | ({ allowed: true } & GatePass)
  | {
      allowed: false;
      /** For the model: why, and how to go on. */
      reason: string;
      /** `waiting`: a reviewer has yet to answer. `held`: the answer is no. `error`: there is no answer. */
      cause: 'waiting' | 'held' | 'error';
      plan?: string;
      /** While waiting: the plan's last event. */
      seq?: number;
      /** The reason holds words of the reviewer's that the model has not had before. */
      isNews?: boolean;
    };

export interface GateOptions {
  /** How long to wait for a reviewer. */
  seconds: number;
  /** How long the server may take over an answer that needs no reviewer. */
  answerMs?: number;
  signal?: AbortSignal;
}

const ANSWER_MS = 10_000;
/** A wait outlasts a restart of the server, but not its end. */
const RESTART_MS = 30_000;
const SHORTEST_TURN_MS = 200;

export function failure(error: unknown): GateVerdict {
  const reason = `Planhold could not check this, so it is refused: ${messageOf(error)}\nDo not work round it. Ask the user to run "planhold doctor", then try again.`;
  return { allowed: false, cause: 'error', reason };
}

function refusal({ message, problem }: PlanholdError): GateVerdict {
  const { plan, url, waits, isNews } = problem as { plan?: string; url?: string; waits?: true; isNews?: boolean };
  if (!waits) return { allowed: false, cause: 'held', reason: `Planhold refused this. ${message}`, plan, isNews };
  const reason = `Planhold refused this, as nobody has answered yet. ${message}\nDo not work round it. Tell the user that it waits at ${url}, and end your turn. Once they have answered, make the same call again.`;
  return { allowed: false, cause: 'waiting', reason, plan, seq: Number(problem.seq) };
}

/** The answer, or a failure once the time is up, whatever hangs. */
async function within<Answer>(
  ms: number,
  signal: AbortSignal | undefined,
  ask: (signal: AbortSignal) => Promise<Answer>,
): Promise<Answer> {
  const late = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Error('the server did not answer in time.'));
      late.abort();
    }, ms);
  });
  try {
    return await Promise.race([timeout, ask(signal ? AbortSignal.any([signal, late.signal]) : late.signal)]);
  } finally {
    clearTimeout(timer);
  }
}

export async function askGate(
  connect: () => PlanholdClient | Promise<PlanholdClient>,
  request: GateRequest,
  { seconds, answerMs = ANSWER_MS, signal }: GateOptions,
): Promise<GateVerdict> {
  const deadline = Date.now() + seconds * 1000;
  let client: PlanholdClient | undefined;
  for (let patient = false; ; patient = true) {
    const began = Date.now();
    const left = patient ? Math.max(0, deadline - began) : 0;
    const wait = Math.min(left / 1000, LIMITS.waitSeconds);
    const retryMs = patient ? Math.min(left, RESTART_MS) : undefined;
    try {
      const limit = Math.min(left, 2 * wait * 1000 + RESTART_MS) + answerMs;
      const pass = await within(limit, signal, async (signal) => {
        client ??= await connect();
        // The gate keeps no receipts, and making a key would load Node's cryptography on every tool call.
        return client.gate({ ...request, patient }, { wait, retryMs, signal, idempotencyKey: '' });
      });
      if (pass.plan === undefined || pass.news === undefined) return failure('its answer was not understood.');
      return { allowed: true, ...pass };
    } catch (error) {
      const isAnswer = error instanceof PlanholdError && [409, 410, 422, 429].includes(error.status);
      if (!isAnswer) return failure(error);
      if (!error.problem.waits || Date.now() >= deadline) return refusal(error);
      if (patient) await new Promise((resolve) => setTimeout(resolve, began + SHORTEST_TURN_MS - Date.now()));
    }
  }
}

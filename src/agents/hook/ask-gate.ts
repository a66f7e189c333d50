// Asks the server whether an agent may go on, for as long as it may wait. It never throws, and any doubt is a no.

import type { PlanholdClient } from '../../client/api.ts';
import { readingMs } from '../../client/connection.ts';
import { PlanholdError } from '../../client/errors.ts';
import type { GatePass, GateRequest, PlanVersion, ToolCall } from '../../plan/api/gate.ts';
import type { GuardPattern } from '../../plan/guards/guards.ts';
import { matchesGuard } from '../../plan/guards/match.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { messageOf } from '../../plan/text/wording.ts';
import { excerpt, fitToSend } from './private-text.ts';

export type GateVerdict =
  | ({ allowed: true; hasWaited?: boolean } & GatePass)
  | {
      allowed: false;
      /** For the model: why, and how to go on. */
      reason: string;
      /** `waiting`: a reviewer has yet to answer. `held`: the answer is no. `error`: there is no answer. */
      cause: 'waiting' | 'held' | 'error';
      /** What kept the answer from coming. */
      error?: unknown;
      plan?: string;
      url?: string;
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
  /** Whether prompts and outputs may go to the server. */
  sendsCode?: boolean;
  /** Asked only for a call that is about to wait. */
  lastWords?: () => Promise<string | undefined> | undefined;
  /** Told at once, since a hook may be killed while it waits. */
  onLastPlan?: (plan: PlanVersion | null) => void;
}

const ANSWER_MS = 10_000;
/** A wait outlasts a restart of the server, but not its end. */
const RESTART_MS = 30_000;
const SHORTEST_TURN_MS = 200;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function failure(error: unknown): GateVerdict {
  const reason = `Planhold could not check this, so it is refused: ${messageOf(error)}\nDo not work round it. Ask the user to run "planhold doctor", then try again.`;
  return { allowed: false, cause: 'error', reason, error };
}

function refusal({ message, problem }: PlanholdError): GateVerdict {
  const { plan, url, waits, isNews } = problem as { plan?: string; url?: string; waits?: true; isNews?: boolean };
  if (!waits) return { allowed: false, cause: 'held', reason: `Planhold refused this. ${message}`, plan, isNews };
  const reason = `Planhold refused this, as nobody has answered yet. ${message}\nDo not work round it. Tell the user that it waits at ${url}, and end your turn. Once they have answered, make the same call again.`;
  return { allowed: false, cause: 'waiting', reason, plan, url, seq: Number(problem.seq) };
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

/** The commands in a project's scripts stay on this machine, so the guards come here to be matched against them. */
async function detailsOf(
  call: ToolCall,
  guards: { key: string; pattern: GuardPattern }[],
  { sendsCode, lastWords }: GateOptions,
): Promise<ToolCall['details']> {
  return {
    guards: guards.filter(({ pattern }) => matchesGuard(pattern, call)).map(({ key }) => key),
    lastWords: sendsCode ? excerpt(await lastWords?.()?.catch(() => undefined)) : undefined,
  };
}

export async function askGate(
  connect: () => PlanholdClient | Promise<PlanholdClient>,
  request: GateRequest,
  options: GateOptions,
): Promise<GateVerdict> {
  const { seconds, answerMs = ANSWER_MS, signal, sendsCode = false, onLastPlan } = options;
  const deadline = Date.now() + seconds * 1000;
  let { lastPlan } = request;
  let event = fitToSend(request.event, sendsCode, request.workspace?.root);
  let client: PlanholdClient | undefined;
  const keepLastPlan = (given: unknown): void => {
    if (given === undefined) return;
    lastPlan = (given as PlanVersion | null) ?? undefined;
    onLastPlan?.(lastPlan ?? null);
  };
  for (let isRetry = false; ; ) {
    const began = Date.now();
    const isFirst = client === undefined;
    const left = isRetry ? Math.max(0, deadline - began) : 0;
    const wait = Math.min(left / 1000, LIMITS.waitSeconds);
    const retryMs = isRetry ? Math.min(left, RESTART_MS) : undefined;
    try {
      // A frozen server keeps its connections, and answers when it wakes. So a wait is never cut short for silence.
      const limit = Math.min(
        left + answerMs + readingMs(event.type === 'plan' ? event.text.length : 0),
        LONGEST_TIMER_MS,
      );
      const pass = await within(limit, signal, async (signal) => {
        client ??= await connect();
        // The gate keeps no receipts, and making a key would load Node's cryptography on every tool call.
        const asked = {
          ...request,
          event,
          lastPlan,
          unsent: isFirst ? request.unsent : undefined,
          hasDetails: true,
          patient: isRetry,
        };
        return client.gate(asked, { wait, retryMs, timeoutMs: limit, signal, idempotencyKey: '' });
      });
      if (pass.plan === undefined || pass.news === undefined) return failure('its answer was not understood.');
      keepLastPlan(pass.lastPlan);
      return { allowed: true, ...pass, hasWaited: isRetry };
    } catch (error) {
      const isAnswer = error instanceof PlanholdError && [409, 410, 422, 429].includes(error.status);
      if (!isAnswer) return failure(error);
      keepLastPlan(error.problem.lastPlan);
      if (error.code === 'details_needed' && event.type === 'call' && request.event.type === 'call' && !event.details) {
        event = { ...event, details: await detailsOf(request.event, error.problem.guards as never, options) };
        continue;
      }
      if (!error.problem.waits || Date.now() >= deadline) return refusal(error);
      if (isRetry) await new Promise((resolve) => setTimeout(resolve, began + SHORTEST_TURN_MS - Date.now()));
      isRetry = true;
    }
  }
}

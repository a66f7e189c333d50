// Waits of any length, built from the server's long polls of under a minute. They survive a server restart.
import { LIMITS } from '../plan/model/limits.ts';
import { HOLD_CODES } from '../plan/model/problem.ts';
import type { Next } from '../plan/model/schema.ts';
import type { NextOptions, PlanholdClient, StartedStep, StartOptions } from './api.ts';
import { PlanholdError } from './errors.ts';

export interface WaitOptions {
  /** How long to wait in all. With no limit, it also waits for a server that is away. */
  seconds?: number;
  signal?: AbortSignal;
  /** Called each time that the reason for waiting changes. */
  onHold?: (reason: string) => void;
}

/** A server that is stopping answers at once. This minimum keeps the loop from spinning. */
const MIN_POLL_MS = 200;

async function* polls({ seconds = Infinity, signal }: WaitOptions): AsyncGenerator<{ wait: number; retryMs?: number }> {
  const deadline = Date.now() + seconds * 1000;
  do {
    signal?.throwIfAborted();
    const began = Date.now();
    const left = Math.max(0, deadline - began);
    yield { wait: Math.min(left / 1000, LIMITS.waitSeconds), ...(left > 0 && { retryMs: left }) };
    const rest = Math.min(began + MIN_POLL_MS, deadline) - Date.now();
    if (rest > 0) await new Promise((resolve) => setTimeout(resolve, rest));
  } while (Date.now() < deadline);
}

/** The first answer that is not "wait", or the last one if time runs out. */
export async function waitForNext(
  client: PlanholdClient,
  plan: string,
  { until, ...options }: WaitOptions & Pick<NextOptions, 'until'> = {},
): Promise<Next> {
  const { signal } = options;
  const isOver = ({ action, status }: Next): boolean =>
    action !== 'wait' || (until === 'released' && status === 'active');
  let next: Next | undefined;
  for await (const poll of polls(options)) {
    next = await client.next(plan, { ...poll, until, signal });
    if (isOver(next)) break;
  }
  return next as Next;
}

/** Resolves only if the step has started. If time runs out, it throws the hold. */
export async function waitToStart(
  client: PlanholdClient,
  plan: string,
  step: string,
  { action, worker, since, ...options }: WaitOptions & Pick<StartOptions, 'action' | 'worker' | 'since'> = {},
): Promise<StartedStep> {
  const { signal, onHold } = options;
  let hold: PlanholdError | undefined;
  const attempt = async (poll: StartOptions): Promise<StartedStep | undefined> => {
    try {
      return await client.start(plan, String(hold?.problem.uid ?? step), { ...poll, action, worker, since, signal });
    } catch (error) {
      if (!(error instanceof PlanholdError) || !HOLD_CODES.has(error.code)) throw error;
      if (error.message !== hold?.message && options.seconds !== 0) onHold?.(error.message);
      hold = error;
      since ??= Number(error.problem.seq);
      return undefined;
    }
  };
  // The first call does not wait. It gets the reason for `onHold`, and a `since` to catch a decline during a restart.
  const started = await attempt({ retryMs: options.seconds === undefined ? Infinity : undefined });
  if (started) return started;
  if (options.seconds === 0) throw hold;
  for await (const poll of polls(options)) {
    const startedLater = await attempt(poll);
    if (startedLater) return startedLater;
  }
  throw hold;
}

// A high-level client for the program that carries a plan out.

import type { Next, Plan } from '../plan/model/schema.ts';
import { messageOf } from '../plan/text/wording.ts';
import type { PlanFile, PlanholdClient, StartedStep, SubmitOptions } from './api.ts';
import { PlanholdError } from './errors.ts';
import { type WaitOptions, waitForNext, waitToStart } from './waiting.ts';

export interface StepOptions<Result> extends WaitOptions {
  /** The exact command or call. A reviewer confirms this, where the step is irreversible. */
  action?: string;
  worker?: string;
  /** What to record as evidence. By default a result that is a string. */
  evidence?: (result: Result) => string | undefined;
  /** How long to keep trying to record the result. With no limit by default. */
  reportMs?: number;
}

const HEARTBEAT_MS = 15_000;
const MAX_REPORT = 10_000;

/** The plan may not go ahead: changes were requested, it has ended, or the wait ran out. */
export class NotApprovedError extends Error {
  override readonly name = 'NotApprovedError';
  /** With the reviewer's `comments`, and the `action` to take. */
  readonly next: Next;

  constructor(next: Next) {
    super(next.message);
    this.next = next;
  }
}

/** The step's work was done, but reporting it failed. Do not repeat the work. */
export class UnrecordedError<Result = unknown> extends Error {
  override readonly name = 'UnrecordedError';
  readonly result: Result;

  constructor(step: string, result: Result, cause: unknown) {
    super(`Step ${step} ran, but its result was not recorded: ${(cause as Error).message}`, { cause });
    this.result = result;
  }
}

/**
 * @example
 * const plan = await HeldPlan.submit(client, text, { depth: 'deep' });
 * await plan.approved();
 * await plan.step('1', () => backUp());
 */
export class HeldPlan {
  readonly client: PlanholdClient;
  readonly id: string;

  constructor(client: PlanholdClient, id: string) {
    this.client = client;
    this.id = id;
  }

  /** Under a `key`, a program that is started again gets the same plan back. */
  static async submit(client: PlanholdClient, file: PlanFile, options: SubmitOptions = {}): Promise<HeldPlan> {
    return new HeldPlan(client, (await client.submit(file, { retryMs: 30_000, ...options })).id);
  }

  /** The reviewer's page. */
  get url(): string {
    return `${this.client.connection.url}/plans/${this.id}`;
  }

  /** Waits until the plan is released, and returns it. Throws `NotApprovedError` on any other outcome. */
  async approved(options: WaitOptions = {}): Promise<Plan> {
    const next = await waitForNext(this.client, this.id, { ...options, until: 'released' });
    if (next.status !== 'active' && next.status !== 'completed') throw new NotApprovedError(next);
    return this.client.plan(this.id, { at: next.seq, signal: options.signal, retryMs: Infinity });
  }

  revise(file: PlanFile, options?: Parameters<PlanholdClient['revise']>[2]): Promise<Plan> {
    return this.client.revise(this.id, file, { retryMs: Infinity, ...options });
  }

  /**
   * Waits until the step may start, calls `work` once, and records how it ended. If the step has already
   * started, here or in another process, it throws `already_started` and calls nothing.
   */
  async step<Result>(
    id: string,
    work: (step: StartedStep) => Result | Promise<Result>,
    { evidence, reportMs = Infinity, ...options }: StepOptions<Result> = {},
  ): Promise<Result> {
    const { client } = this;
    const { signal } = options;
    const step = await waitToStart(client, this.id, id, options);
    const { uid, attempt } = step;
    // An abort ends the retries, but what happened is still reported once.
    const report = (
      send: (call: { signal?: AbortSignal; retryMs: number; idempotencyKey: string }) => Promise<unknown>,
    ): Promise<unknown> => {
      const idempotencyKey = `${this.id}:${uid}:${attempt}:report`;
      return send({ signal, retryMs: reportMs, idempotencyKey }).catch((error) =>
        signal?.aborted && !(error instanceof PlanholdError)
          ? send({ retryMs: 0, idempotencyKey })
          : Promise.reject(error),
      );
    };
    const beats = setInterval(() => client.heartbeat(this.id, uid, {}, { retryMs: 0 }).catch(() => {}), HEARTBEAT_MS);
    let result: Result;
    try {
      signal?.throwIfAborted();
      result = await work(step);
    } catch (error) {
      const reason = messageOf(error).trim().slice(0, MAX_REPORT) || 'It threw an error.';
      // Ignore a failed report, so that the caller gets its own error.
      await report((call) => client.fail(this.id, uid, { reason, attempt }, call)).catch(() => {});
      throw error;
    } finally {
      clearInterval(beats);
    }
    try {
      const returned = typeof result === 'string' ? result : undefined;
      const shown = (evidence ? evidence(result) : returned)?.slice(0, MAX_REPORT);
      await report((call) => client.complete(this.id, uid, { evidence: shown, attempt }, call));
    } catch (error) {
      throw new UnrecordedError(step.id, result, error);
    }
    return result;
  }
}

// Runs a job on a large input in a worker thread, one at a time, so that the server goes on answering other agents.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Problem } from '../../plan/model/problem.ts';
import { pauseFor } from './in-turns.ts';
import { type Job, type JobAnswer, type JobRequest, problemOf } from './job.ts';

/** In characters. Below this, a job takes about as long as starting the thread. */
export const LARGE_INPUT = 100_000;

export interface JobLimits {
  seconds: number;
  megabytes: number;
  /** Each waiting job holds its input in memory. */
  waiting: number;
}

const LIMITS: JobLimits = { seconds: 60, megabytes: 512, waiting: 8 };
const KEEP_IDLE_MS = 5000;
/** A thread cannot load TypeScript, so a server that runs from its sources has none. */
const THREAD_FILE = import.meta.url.endsWith('.js') ? new URL('./thread.js', import.meta.url) : undefined;

function tooCostly(limit: string): Problem {
  return new Problem(
    'file_too_large',
    `This takes more than the limit of ${limit} to read, check or write. Split the plan.`,
  );
}

export class JobRunner {
  private readonly limits: JobLimits;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private thread: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(limits: Partial<JobLimits> = {}) {
    this.limits = { ...LIMITS, ...limits };
  }

  /** `size` is that of the job's input, in characters. A small one runs at once, on this thread. */
  async run<Args extends unknown[], Result>(
    size: number,
    { module, run }: Job<Args, Result>,
    ...args: Args
  ): Promise<Result> {
    if (size < LARGE_INPUT) return run(...args);
    if (!THREAD_FILE) return structuredClone(run(...structuredClone(args)));
    // The arguments are copied to the thread, and the result from it, on this one.
    await pauseFor(size);
    const result = await this.enqueue(THREAD_FILE, { module, name: run.name, args });
    await pauseFor(size);
    return result as Result;
  }

  private async enqueue(file: URL, request: JobRequest): Promise<unknown> {
    if (this.waiting >= this.limits.waiting)
      throw new Problem('unavailable', 'Too many large inputs are waiting to be read. Try again.');
    this.waiting += 1;
    const asked = this.queue.then(() => this.ask(file, request));
    this.queue = Promise.allSettled([asked]).then(() => this.waiting--);
    const answer = await asked;
    if ('problem' in answer) throw problemOf(answer.problem);
    return answer.result;
  }

  private async ask(file: URL, request: JobRequest): Promise<JobAnswer> {
    const { seconds, megabytes } = this.limits;
    clearTimeout(this.idleTimer);
    this.thread ??= new Worker(file, { resourceLimits: { maxOldGenerationSizeMb: megabytes } });
    this.thread.postMessage(request);
    try {
      const [answer] = await once(this.thread, 'message', { signal: AbortSignal.timeout(seconds * 1000) });
      return answer;
    } catch (error) {
      this.stop();
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ABORT_ERR') throw tooCostly(`${seconds} seconds`);
      throw code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooCostly(`${megabytes} MB of memory`) : error;
    } finally {
      this.thread?.unref();
      this.idleTimer = setTimeout(() => this.stop(), KEEP_IDLE_MS).unref();
    }
  }

  /** Ends the thread, which gives its memory back. */
  stop(): void {
    this.thread?.on('error', () => {}).terminate();
    this.thread = undefined;
  }
}

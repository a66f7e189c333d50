// Hooked agents that go from one conversation to the next until they are stopped.
import { EventEmitter, once } from 'node:events';
import type { Planhold } from '../../e2e/harness/planhold.ts';
import type { PlanholdClient } from '../../src/client/index.ts';
import { seeded } from './crowd.ts';
import { HookedRun, type Moment } from './hooked-run.ts';
import { PATIENCE_MS } from './until.ts';

const AGENTS = 3;

export class HookedCrowd {
  readonly runs: HookedRun[] = [];
  private readonly moments = new EventEmitter<{ moment: [Moment] }>();
  private readonly members: Promise<void>[] = [];
  private isStopping = false;

  constructor(servers: Planhold[], reviewerFor: (at: number) => PlanholdClient, seed: number) {
    const work = async (at: number): Promise<void> => {
      const setting = { servers, reviewer: reviewerFor(at), moments: this.moments, random: seeded(seed + 200 + at) };
      while (!this.isStopping) {
        const run = new HookedRun(`shop-${this.runs.length + 1}`, setting);
        this.runs.push(run);
        await run.play().catch((error) => run.faults.push(`${error}. The last refusal: ${run.lastRefusal}`));
      }
    };
    for (let at = 0; at < AGENTS; at += 1) this.members.push(work(at));
  }

  /** Resolves when an agent's next call, result or undo is about to be stored, and says which. */
  async nextMoment(): Promise<Moment> {
    return (await once(this.moments, 'moment', { signal: AbortSignal.timeout(PATIENCE_MS) }))[0];
  }

  /** Lets each conversation come to its end. */
  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.members);
  }
}

// Runs a policy's reminders and deadlines when they are due. Each waiting plan has one timer.
import { POLICY } from '../../plan/model/policy.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { nextTimer } from '../../plan/rules/timers.ts';
import type { PlanServices } from './services.ts';

const RETRY_MS = 5000;
/** The longest that `setTimeout` can wait. */
const MAX_MS = 2 ** 31 - 1;
/** The key of the timer that scans for waiting plans. The other keys are plan ids. */
const SCAN = '';

export class PolicyTimers {
  private readonly services: PlanServices;
  private readonly onError: (error: unknown) => void;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private stopped = false;

  constructor(services: PlanServices, onError: (error: unknown) => void) {
    this.services = services;
    this.onError = onError;
    const scan = (): void => this.schedule(SCAN, 0, () => this.scan());
    services.log.onChange((state) => this.watch(state));
    services.policies.onChange(scan);
    scan();
  }

  stop(): void {
    this.stopped = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  private async scan(): Promise<void> {
    const { policies, store, log } = this.services;
    const { server, projects } = policies.all();
    const all = [server, ...projects.map(({ policy }) => policy)];
    if (!all.some((policy) => policy.remindAfterMinutes ?? policy.deadlineMinutes)) return;
    for (let cursor: string | undefined | null; cursor !== null && !this.stopped; ) {
      const page = await store.list({ section: 'waiting', limit: 200, cursor });
      for (const { id } of page.plans) this.watch(await log.state(id));
      cursor = page.nextCursor;
    }
  }

  private watch(state: PlanState): void {
    const { policies, plans } = this.services;
    const due = nextTimer(state, policies.of(state.project));
    // Every server may do this at the same moment; the log lets one of them write.
    this.schedule(state.id, due - Date.now(), async () => {
      this.watch(await plans.execute(state.id, { type: 'timers' }, { actor: POLICY }));
    });
  }

  private schedule(name: string, ms: number, task: () => Promise<void>): void {
    clearTimeout(this.timers.get(name));
    this.timers.delete(name);
    if (this.stopped || ms === Infinity) return;
    const run = (): Promise<void> =>
      task().catch((error) => {
        if (this.stopped || error instanceof Problem) return;
        this.onError(error);
        this.schedule(name, RETRY_MS, task);
      });
    this.timers.set(name, setTimeout(run, Math.min(Math.max(ms, 1), MAX_MS)).unref());
  }
}

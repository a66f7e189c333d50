// Calls that wait for a plan to change. A commit wakes them; nothing polls.
import type { PlanLog } from './plan-log.ts';
import type { PresenceBoard } from './presence.ts';

export interface Patience {
  /** When to give up, by `performance.now()`. */
  deadline: number;
  /** Aborts when the caller is gone. */
  signal: AbortSignal;
}

type Wake = (changed: boolean) => void;

export class WaitingRoom {
  private readonly log: PlanLog;
  private readonly presence: PresenceBoard;
  private readonly waiters = new Map<string, Set<Wake>>();
  private closed = false;

  constructor(log: PlanLog, presence: PresenceBoard) {
    this.log = log;
    this.presence = presence;
    log.onCommit(({ id }) => {
      for (const wake of [...(this.waiters.get(id) ?? [])]) wake(true);
    });
  }

  /** True once the plan is past `seq`; false if time ran out, the caller left or the server is stopping. */
  changeAfter(plan: string, seq: number, { deadline, signal }: Patience): Promise<boolean> {
    const left = deadline - performance.now();
    if (left <= 0 || signal.aborted || this.closed) return Promise.resolve(false);
    return new Promise((resolve) => {
      const waiters = this.waiters.get(plan) ?? new Set();
      const giveUp = (): void => wake(false);
      const wake: Wake = (changed) => {
        if (!waiters.delete(wake)) return;
        if (waiters.size === 0) this.waiters.delete(plan);
        clearTimeout(timer);
        signal.removeEventListener('abort', giveUp);
        this.presence.setWaiting(plan, waiters.size);
        resolve(changed);
      };
      const timer = setTimeout(giveUp, left);
      signal.addEventListener('abort', giveUp);
      this.waiters.set(plan, waiters.add(wake));
      this.presence.setWaiting(plan, waiters.size);
      // The change may have come between the caller's look and now.
      this.log.state(plan).then((state) => state.seq > seq && wake(true), giveUp);
    });
  }

  close(): void {
    this.closed = true;
    for (const waiters of [...this.waiters.values()]) for (const wake of [...waiters]) wake(false);
  }
}

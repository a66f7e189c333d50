// Calls that wait for a plan to change. A commit wakes them; nothing polls.
import { Problem } from '../plan/problem.ts';
import type { Revocation } from './access.ts';
import type { PlanLog } from './plan-log.ts';
import type { PresenceBoard } from './presence.ts';

export interface Patience {
  /** When to give up, by `performance.now()`. */
  deadline: number;
  /** Aborts when the caller is gone. */
  signal: AbortSignal;
  /** Who waits, unless it is a share link's guest. The wait ends with their access. */
  actor: string | undefined;
}

type Wake = ((outcome: boolean | Problem) => void) & { actor?: string | undefined };

export class WaitingRoom {
  private readonly log: PlanLog;
  private readonly presence: PresenceBoard;
  private readonly waiters = new Map<string, Set<Wake>>();
  private closed = false;

  constructor(log: PlanLog, presence: PresenceBoard) {
    this.log = log;
    this.presence = presence;
    log.onChange(({ id }) => {
      for (const wake of [...(this.waiters.get(id) ?? [])]) wake(true);
    });
  }

  /** True once the plan is past `seq`; false if time ran out, the caller left or the server is stopping. */
  changeAfter(plan: string, seq: number, { deadline, signal, actor }: Patience): Promise<boolean> {
    const left = deadline - performance.now();
    if (left <= 0 || signal.aborted || this.closed) return Promise.resolve(false);
    return new Promise((resolve, reject) => {
      const waiters = this.waiters.get(plan) ?? new Set();
      const tellPresence = (): void => {
        if (actor) this.presence.setWaiting(plan, [...waiters].filter((waiter) => waiter.actor).length);
      };
      const giveUp = (): void => wake(false);
      const wake: Wake = (outcome) => {
        if (!waiters.delete(wake)) return;
        if (waiters.size === 0) this.waiters.delete(plan);
        clearTimeout(timer);
        signal.removeEventListener('abort', giveUp);
        tellPresence();
        if (outcome instanceof Problem) reject(outcome);
        else resolve(outcome);
      };
      wake.actor = actor;
      const timer = setTimeout(giveUp, left);
      signal.addEventListener('abort', giveUp);
      this.waiters.set(plan, waiters.add(wake));
      tellPresence();
      // The change may have come between the caller's look and now.
      this.log.state(plan).then((state) => state.seq > seq && wake(true), giveUp);
    });
  }

  get size(): number {
    return this.everyone().length;
  }

  /** Guests are sent to show their link again, as it may be the one revoked, or be of the member who was. */
  revoked({ actor, links }: Revocation): void {
    if (!actor && !links) return;
    const revoked = new Problem('unauthorized', 'The token was revoked. Nothing is allowed by this.');
    for (const wake of this.everyone()) {
      if (wake.actor === undefined) wake(false);
      else if (wake.actor === actor) wake(revoked);
    }
  }

  /** Ends each wait as if its time had run out. Callers ask again, and are checked and answered afresh. */
  dismissAll(): void {
    for (const wake of this.everyone()) wake(false);
  }

  close(): void {
    this.closed = true;
    this.dismissAll();
  }

  private everyone(): Wake[] {
    return [...this.waiters.values()].flatMap((waiters) => [...waiters]);
  }
}

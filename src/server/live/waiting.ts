// Calls that wait for a plan to change. A commit wakes them; nothing polls.
import { Problem } from '../../plan/model/problem.ts';
import type { Access, Revocation } from '../auth/access.ts';
import type { PlanLog } from '../plans/plan-log.ts';
import type { PresenceBoard } from './presence.ts';

export interface WaitBudget {
  /** When to give up, by `performance.now()`. */
  deadline: number;
  /** Aborts when the caller is gone. */
  signal: AbortSignal;
  /** Who waits, unless it is a share link's guest. The wait ends with their access. */
  caller: { id: string; token: string } | undefined;
}

type Wake = ((changed: boolean) => void) & { actor?: string | undefined };

export class WaitingRoom {
  private readonly log: PlanLog;
  private readonly presence: PresenceBoard;
  private readonly access: Access;
  private readonly waiters = new Map<string, Set<Wake>>();
  private closed = false;

  constructor(log: PlanLog, presence: PresenceBoard, access: Access) {
    this.access = access;
    access.onRevoked((revocation) => this.revoked(revocation));
    this.log = log;
    this.presence = presence;
    log.onChange(({ id }) => {
      for (const wake of [...(this.waiters.get(id) ?? [])]) wake(true);
    });
  }

  /** True once the plan is past `seq`; false if time ran out, the caller left or the server is stopping. */
  async changeAfter(plan: string, seq: number, { deadline, signal, caller }: WaitBudget): Promise<boolean> {
    const left = deadline - performance.now();
    if (left <= 0 || signal.aborted || this.closed) return false;
    const changed = await this.sleep(plan, seq, left, signal, caller?.id);
    // Word of a revocation may be late or lost, so the token is shown again before anything follows from the wait.
    if (!caller || signal.aborted || this.closed || (await this.access.identify(caller.token))) return changed;
    throw new Problem('unauthorized', 'The token was revoked, or has expired. Nothing is allowed by this.');
  }

  private sleep(plan: string, seq: number, ms: number, signal: AbortSignal, actor?: string): Promise<boolean> {
    return new Promise((resolve) => {
      const waiters = this.waiters.get(plan) ?? new Set();
      const tellPresence = (): void => {
        if (actor) this.presence.setWaiting(plan, [...waiters].filter((waiter) => waiter.actor).length);
      };
      const giveUp = (): void => wake(false);
      const wake: Wake = (changed) => {
        if (!waiters.delete(wake)) return;
        if (waiters.size === 0) this.waiters.delete(plan);
        clearTimeout(timer);
        signal.removeEventListener('abort', giveUp);
        tellPresence();
        resolve(changed);
      };
      wake.actor = actor;
      const timer = setTimeout(giveUp, ms);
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

  /** Any guest's link may be one that has ended, or be of the member who was revoked. */
  private revoked({ actor, links }: Revocation): void {
    if (!actor && !links) return;
    for (const wake of this.everyone()) if (wake.actor === undefined || wake.actor === actor) wake(false);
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

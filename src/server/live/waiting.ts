// Calls that wait for a plan to change. A commit wakes them; nothing polls.
import { Problem } from '../../plan/model/problem.ts';
import type { Access, Revocation } from '../auth/access.ts';
import type { CachedPlanLog } from '../plans/plan-log.ts';
import type { PresenceTracker } from './presence.ts';

export interface WaitBudget {
  /** When to give up, by `performance.now()`. */
  deadline: number;
  /** Aborts when the caller is gone. */
  signal: AbortSignal;
  /** Who waits; undefined for a share link. Revoking the caller ends the wait. */
  caller: { id: string; token: string } | undefined;
}

type Wake = ((changed: boolean) => void) & { actor?: string | undefined };

export class PlanWaiters {
  private readonly log: CachedPlanLog;
  private readonly presence: PresenceTracker;
  private readonly access: Access;
  private readonly waiters = new Map<string, Set<Wake>>();
  isClosed = false;

  constructor(log: CachedPlanLog, presence: PresenceTracker, access: Access) {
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
    if (left <= 0 || signal.aborted || this.isClosed) return false;
    const changed = await this.sleep(plan, seq, left, signal, caller?.id);
    // A revocation notice may be late or lost, so check the token again after the wait.
    if (!caller || signal.aborted || this.isClosed || (await this.access.identify(caller.token))) return changed;
    throw new Problem('unauthorized', 'The token was revoked, or has expired. Do not go ahead.');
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
      // The plan may have changed since the caller read it.
      this.log.state(plan).then((state) => state.seq > seq && wake(true), giveUp);
    });
  }

  get size(): number {
    return this.everyone().length;
  }

  /** Also wakes every share link's wait, since any link may be affected. */
  private revoked({ actor, links }: Revocation): void {
    if (!actor && !links) return;
    for (const wake of this.everyone()) if (wake.actor === undefined || wake.actor === actor) wake(false);
  }

  /** Ends each wait as if it had timed out. Callers then ask again, and are authenticated again. */
  endAllWaits(): void {
    for (const wake of this.everyone()) wake(false);
  }

  close(): void {
    this.isClosed = true;
    this.endAllWaits();
  }

  private everyone(): Wake[] {
    return [...this.waiters.values()].flatMap((waiters) => [...waiters]);
  }
}

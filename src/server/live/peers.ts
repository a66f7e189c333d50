// Applies the notices that other servers on the same database send.
import type { ReceivedNotice } from '../../store/notices.ts';
import type { Access } from '../auth/access.ts';
import type { OutboxWorker } from '../outbox/worker.ts';
import type { CachedPlanLog } from '../plans/plan-log.ts';
import type { PolicyStore } from '../plans/policy-store.ts';
import type { PresenceTracker } from './presence.ts';
import type { PlanWaiters } from './waiting.ts';

interface Parts {
  log: CachedPlanLog;
  presence: PresenceTracker;
  waiting: PlanWaiters;
  access: Access;
  policies: PolicyStore;
  outboxWorker: OutboxWorker;
}

export class Peers {
  private readonly parts: Parts;
  private readonly onError: (error: unknown) => void;
  private readonly missedListeners = new Set<() => void>();

  constructor(parts: Parts, onError: (error: unknown) => void) {
    this.parts = parts;
    this.onError = onError;
  }

  /** The listener is called when notices may have been lost, and must then reload its state. */
  onMissed(listener: () => void): void {
    this.missedListeners.add(listener);
  }

  receive(notice: ReceivedNotice): void {
    this.follow(notice).catch((error) => {
      this.onError(error);
      this.resetClients();
    });
  }

  private async follow(notice: ReceivedNotice): Promise<void> {
    const { log, presence, access, policies, outboxWorker } = this.parts;
    switch (notice.kind) {
      case 'plan':
        return log.announceExternalChange(notice.plan);
      case 'presence':
        return presence.invalidate(notice.plan);
      case 'waiting':
        return presence.setRemoteWaiting(notice.plan, notice.server, notice.count);
      case 'revoked':
        return access.notifyListeners(notice);
      case 'policy':
        return policies.reloadAndNotify();
      case 'channels':
        return outboxWorker.refresh();
      case 'missed':
        this.resetClients();
        await outboxWorker.refresh();
        return policies.reloadAndNotify();
    }
  }

  private resetClients(): void {
    this.parts.waiting.endAllWaits();
    for (const listener of this.missedListeners) listener();
  }
}

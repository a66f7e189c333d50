// Applies the notices that other servers on the same database send.
import type { HeardNotice } from '../../store/notices.ts';
import type { Access } from '../auth/access.ts';
import type { OutboxWorker } from '../outbox/worker.ts';
import type { PlanLog } from '../plans/plan-log.ts';
import type { PolicyBook } from '../plans/policy-book.ts';
import type { PresenceBoard } from './presence.ts';
import type { WaitingRoom } from './waiting.ts';

interface Parts {
  log: PlanLog;
  presence: PresenceBoard;
  waiting: WaitingRoom;
  access: Access;
  policies: PolicyBook;
  courier: OutboxWorker;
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

  hear(notice: HeardNotice): void {
    this.follow(notice).catch((error) => {
      this.onError(error);
      this.startAfresh();
    });
  }

  private async follow(notice: HeardNotice): Promise<void> {
    const { log, presence, access, policies, courier } = this.parts;
    switch (notice.kind) {
      case 'plan':
        return log.changedElsewhere(notice.plan);
      case 'presence':
        return presence.savedElsewhere(notice.plan);
      case 'waiting':
        return presence.waitingElsewhere(notice.plan, notice.server, notice.count);
      case 'revoked':
        return access.revokedElsewhere(notice);
      case 'policy':
        return policies.changed();
      case 'channels':
        return courier.refresh();
      case 'missed':
        this.startAfresh();
        await courier.refresh();
        return policies.changed();
    }
  }

  private startAfresh(): void {
    this.parts.waiting.dismissAll();
    for (const listener of this.missedListeners) listener();
  }
}

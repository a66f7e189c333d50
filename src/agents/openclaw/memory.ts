// What the plugin keeps between calls. Losing it is harmless: plans are on the server, and waits are in a file.
import type { PlanVersion } from '../../plan/api/gate.ts';

/** A session's wait for a decision on `plan`, made after the event `seq`. */
export interface DecisionWait {
  session: string;
  plan: string;
  seq: number;
}

/** The part of `Waker` that the hooks use. */
export interface WakeService {
  watch(wait: DecisionWait): void;
  isWaiting(session: string): boolean;
  wake(sessionKey: string, text: string): Promise<void>;
  stop(): void;
}

export interface SessionMemory {
  /** Tool calls since the last `plan_write`. Unknown after a restart or a compaction. */
  idleCalls?: number;
  parent?: string;
  lastPlan?: PlanVersion;
  /** From the last turn, as not every event names the folder. */
  workspaceDir?: string;
  hasImported?: boolean;
  /** The plans' state when a "shall I proceed?" message was last suppressed. */
  suppressedAt?: string;
}

const MAX_SESSIONS = 5000;

export class PluginMemory {
  /** Set while the gateway runs the plugin's service. */
  waker: WakeService | undefined;
  private readonly sessions = new Map<string, SessionMemory>();

  of(sessionKey: string): SessionMemory {
    const session = this.sessions.get(sessionKey) ?? {};
    this.sessions.delete(sessionKey);
    this.sessions.set(sessionKey, session);
    if (this.sessions.size > MAX_SESSIONS) this.sessions.delete(this.sessions.keys().next().value as string);
    return session;
  }
}

/** Global, because a gateway loads the plugin several times and runs the service and the hooks in different copies. */
export function sharedMemory(): PluginMemory {
  const slots = globalThis as Record<symbol, PluginMemory | undefined>;
  const slot = Symbol.for('planhold.openclaw');
  slots[slot] ??= new PluginMemory();
  return slots[slot];
}

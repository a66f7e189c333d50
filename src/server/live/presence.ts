// Tracks each plan's agent: whether it is waiting, the last event that it saw, and its heartbeats.

import type { Presence } from '../../plan/api/live.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { runOf } from '../../plan/model/runs.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Store } from '../../store/store.ts';

type StoredPresence = Omit<Presence, 'waiting'>;

/** Changes are announced and saved in batches. Losing the last batch in a crash is harmless. */
const NOTIFY_AFTER_MS = 20;
const SAVE_AFTER_MS = 1000;
const MAX_REMEMBERED = 5000;

function newestOf(one: StoredPresence, other: StoredPresence): StoredPresence {
  const beats = [one, other].flatMap(({ heartbeats }) => Object.entries(heartbeats));
  const heartbeats = Object.fromEntries(beats.sort(([, a], [, b]) => a.at.localeCompare(b.at)));
  return { seenSeq: Math.max(one.seenSeq, other.seenSeq), heartbeats };
}

export class PresenceTracker {
  private readonly store: Store;
  private readonly onError: (error: unknown) => void;
  private readonly kept = new Map<string, Promise<StoredPresence>>();
  private readonly waiting = new Map<string, number>();
  /** Waits at other servers, by plan and server. An entry expires after the longest wait, in case its server died. */
  private readonly remoteWaits = new Map<string, Map<string, { count: number; until: number }>>();
  private readonly listeners = new Set<(plan: string) => void>();
  private readonly unannounced = new Set<string>();
  private readonly unsaved = new Map<string, StoredPresence>();
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(store: Store, onError: (error: unknown) => void) {
    this.store = store;
    this.onError = onError;
  }

  onChange(listener: (plan: string) => void): void {
    this.listeners.add(listener);
  }

  async of(plan: string): Promise<Presence> {
    const others = [...(this.remoteWaits.get(plan)?.values() ?? [])].filter(({ until }) => until > Date.now());
    const waiting = others.reduce((sum, { count }) => sum + count, this.waiting.get(plan) ?? 0);
    return { ...(await this.load(plan)), waiting };
  }

  setWaiting(plan: string, count: number): void {
    if (count > 0) this.waiting.set(plan, count);
    else this.waiting.delete(plan);
    this.store.notifyPeers({ kind: 'waiting', plan, count });
    this.scheduleNotify(plan);
  }

  setRemoteWaiting(plan: string, server: string, count: number): void {
    const servers = this.remoteWaits.get(plan) ?? new Map();
    if (count > 0) servers.set(server, { count, until: Date.now() + LIMITS.waitSeconds * 1000 });
    else servers.delete(server);
    if (servers.size > 0) this.remoteWaits.set(plan, servers);
    else this.remoteWaits.delete(plan);
    this.scheduleNotify(plan);
  }

  /** A call of the plan has been recorded. */
  runChanged(plan: string): void {
    this.store.notifyPeers({ kind: 'presence', plan });
    this.scheduleNotify(plan);
  }

  invalidate(plan: string): void {
    this.kept.delete(plan);
    this.scheduleNotify(plan);
  }

  /** The agent has been told of the plan as it was at `seq`. */
  async markSeen(plan: string, seq: number, lastDecisionSeq = seq): Promise<void> {
    if (lastDecisionSeq === 0) return;
    const kept = await this.load(plan);
    if (kept.seenSeq >= lastDecisionSeq) return;
    kept.seenSeq = seq;
    this.markChanged(plan, kept);
  }

  async recordHeartbeat(state: PlanState, uid: string, note: string | null): Promise<void> {
    const kept = await this.load(state.id);
    const isRunning = (step: string): boolean =>
      state.graph.positionOf.has(step) && runOf(state, step).status === 'in_progress';
    const others = Object.entries(kept.heartbeats).filter(([step]) => isRunning(step));
    kept.heartbeats = { ...Object.fromEntries(others), [uid]: { at: new Date().toISOString(), note } };
    this.markChanged(state.id, kept);
  }

  async save(): Promise<void> {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    const unsaved = [...this.unsaved];
    this.unsaved.clear();
    for (const [plan, kept] of unsaved) await this.saveOne(plan, kept).catch(this.onError);
  }

  private async saveOne(plan: string, kept: StoredPresence): Promise<void> {
    const stored = this.store.isShared ? await this.store.presence(plan) : undefined;
    await this.store.savePresence(plan, JSON.stringify(stored ? newestOf(kept, JSON.parse(stored)) : kept));
    this.store.notifyPeers({ kind: 'presence', plan });
  }

  private load(plan: string): Promise<StoredPresence> {
    let kept = this.kept.get(plan);
    if (kept) return kept;
    const blank = { seenSeq: 0, heartbeats: {} };
    kept = this.store.presence(plan).then(
      (body) => this.unsaved.get(plan) ?? (body ? JSON.parse(body) : blank),
      () => blank,
    );
    if (this.kept.size >= MAX_REMEMBERED) this.kept.clear();
    this.kept.set(plan, kept);
    return kept;
  }

  private markChanged(plan: string, kept: StoredPresence): void {
    this.unsaved.set(plan, kept);
    this.saveTimer ??= setTimeout(() => this.save(), SAVE_AFTER_MS).unref();
    this.scheduleNotify(plan);
  }

  private scheduleNotify(plan: string): void {
    if (this.unannounced.size === 0) {
      setTimeout(() => {
        const plans = [...this.unannounced];
        this.unannounced.clear();
        for (const id of plans) for (const listener of this.listeners) listener(id);
      }, NOTIFY_AFTER_MS).unref();
    }
    this.unannounced.add(plan);
  }
}

// Tracks each plan's agent: whether it is waiting, the last event that it saw, and its heartbeats.

import type { Presence } from '../../plan/api/live.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { runOf } from '../../plan/model/runs.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Store } from '../../store/store.ts';

type Kept = Omit<Presence, 'waiting'>;

/** Changes are announced and saved in batches. Losing the last batch in a crash is harmless. */
const TELL_AFTER_MS = 20;
const SAVE_AFTER_MS = 1000;
const MOST_REMEMBERED = 5000;

function newestOf(one: Kept, other: Kept): Kept {
  const beats = [one, other].flatMap(({ heartbeats }) => Object.entries(heartbeats));
  const heartbeats = Object.fromEntries(beats.sort(([, a], [, b]) => a.at.localeCompare(b.at)));
  return { seenSeq: Math.max(one.seenSeq, other.seenSeq), heartbeats };
}

export class PresenceBoard {
  private readonly store: Store;
  private readonly onError: (error: unknown) => void;
  private readonly kept = new Map<string, Promise<Kept>>();
  private readonly waiting = new Map<string, number>();
  /** Waits at other servers, by plan and server. An entry expires after the longest wait, in case its server died. */
  private readonly elsewhere = new Map<string, Map<string, { count: number; until: number }>>();
  private readonly listeners = new Set<(plan: string) => void>();
  private readonly untold = new Set<string>();
  private readonly unsaved = new Map<string, Kept>();
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(store: Store, onError: (error: unknown) => void) {
    this.store = store;
    this.onError = onError;
  }

  onChange(listener: (plan: string) => void): void {
    this.listeners.add(listener);
  }

  async of(plan: string): Promise<Presence> {
    const others = [...(this.elsewhere.get(plan)?.values() ?? [])].filter(({ until }) => until > Date.now());
    const waiting = others.reduce((sum, { count }) => sum + count, this.waiting.get(plan) ?? 0);
    return { ...(await this.load(plan)), waiting };
  }

  setWaiting(plan: string, count: number): void {
    if (count > 0) this.waiting.set(plan, count);
    else this.waiting.delete(plan);
    this.store.tell({ kind: 'waiting', plan, count });
    this.tell(plan);
  }

  waitingElsewhere(plan: string, server: string, count: number): void {
    const servers = this.elsewhere.get(plan) ?? new Map();
    if (count > 0) servers.set(server, { count, until: Date.now() + LIMITS.waitSeconds * 1000 });
    else servers.delete(server);
    if (servers.size > 0) this.elsewhere.set(plan, servers);
    else this.elsewhere.delete(plan);
    this.tell(plan);
  }

  savedElsewhere(plan: string): void {
    this.kept.delete(plan);
    this.tell(plan);
  }

  /** The agent has been told of the plan as it was at `seq`. */
  async markSeen(plan: string, seq: number, lastDecisionSeq = seq): Promise<void> {
    if (lastDecisionSeq === 0) return;
    const kept = await this.load(plan);
    if (kept.seenSeq >= lastDecisionSeq) return;
    kept.seenSeq = seq;
    this.changed(plan, kept);
  }

  async beat(state: PlanState, uid: string, note: string | null): Promise<void> {
    const kept = await this.load(state.id);
    const isRunning = (step: string): boolean =>
      state.graph.positionOf.has(step) && runOf(state, step).status === 'in_progress';
    const others = Object.entries(kept.heartbeats).filter(([step]) => isRunning(step));
    kept.heartbeats = { ...Object.fromEntries(others), [uid]: { at: new Date().toISOString(), note } };
    this.changed(state.id, kept);
  }

  async save(): Promise<void> {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    const unsaved = [...this.unsaved];
    this.unsaved.clear();
    for (const [plan, kept] of unsaved) await this.saveOne(plan, kept).catch(this.onError);
  }

  private async saveOne(plan: string, kept: Kept): Promise<void> {
    const stored = this.store.isShared ? await this.store.presence(plan) : undefined;
    await this.store.savePresence(plan, JSON.stringify(stored ? newestOf(kept, JSON.parse(stored)) : kept));
    this.store.tell({ kind: 'presence', plan });
  }

  private load(plan: string): Promise<Kept> {
    let kept = this.kept.get(plan);
    if (kept) return kept;
    const blank = { seenSeq: 0, heartbeats: {} };
    kept = this.store.presence(plan).then(
      (body) => this.unsaved.get(plan) ?? (body ? JSON.parse(body) : blank),
      () => blank,
    );
    if (this.kept.size >= MOST_REMEMBERED) this.kept.clear();
    this.kept.set(plan, kept);
    return kept;
  }

  private changed(plan: string, kept: Kept): void {
    this.unsaved.set(plan, kept);
    this.saveTimer ??= setTimeout(() => this.save(), SAVE_AFTER_MS).unref();
    this.tell(plan);
  }

  private tell(plan: string): void {
    if (this.untold.size === 0) {
      setTimeout(() => {
        const plans = [...this.untold];
        this.untold.clear();
        for (const changed of plans) for (const listener of this.listeners) listener(changed);
      }, TELL_AFTER_MS).unref();
    }
    this.untold.add(plan);
  }
}

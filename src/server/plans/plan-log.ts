// A cache of folded plans, which can always be rebuilt from the store's log.
import type { RecordedEvent } from '../../plan/events/events.ts';
import { foldAll } from '../../plan/events/fold.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Outcome } from '../../plan/rules/transaction.ts';
import { clipped } from '../../plan/text/wording.ts';
import type { Append } from '../../store/append.ts';
import { type ChainedEvent, chain } from '../../store/chain.ts';
import type { Store } from '../../store/store.ts';
import { pauseFor } from '../worker/in-turns.ts';

interface Head {
  state: PlanState;
  hash: string;
}

interface Entry {
  /** The durable state. Readers see only this. */
  committed: Head;
  /** Includes the events that are not flushed yet. Commands build on it, so that many share one flush. */
  pending: Head;
  writes: number;
  /** Settles once a command that is being decided in the worker thread is. Other commands on the plan wait for it. */
  deciding?: Promise<unknown>;
}

export type CommitListener = (state: PlanState, events: RecordedEvent[]) => void;
export type Attachments = Pick<Append, 'sources' | 'receipts' | 'takesKeyFrom' | 'alongside'>;

const EVENTS_PER_READ = 2000;
/** The cache's budget, counted in steps; a plan counts for a few more than it has. */
const MAX_CACHED_STEPS = 50_000;
const PLAN_OVERHEAD = 10;
/** Keeps a finished plan cached until its agent has made its last `next` call. */
const KEEP_FINISHED_MS = 2000;

export function planNotFound(id: string): Problem {
  return new Problem('plan_not_found', `No plan has the id "${clipped(id, 80)}". List the plans to find yours.`);
}

export class CachedPlanLog {
  private readonly store: Store;
  private readonly entries = new Map<string, Entry>();
  private readonly loading = new Map<string, Promise<Entry>>();
  private readonly listeners = new Set<CommitListener>();
  private readonly changeListeners = new Set<CommitListener>();
  private readonly weights = new Map<string, number>();
  private weight = 0;

  constructor(store: Store) {
    this.store = store;
  }

  /** Called for this server's writes only, so once for each event across all servers. */
  onCommit(listener: CommitListener): void {
    this.listeners.add(listener);
  }

  /** Called for any server's writes. `events` is empty if another server wrote them. */
  onChange(listener: CommitListener): void {
    this.changeListeners.add(listener);
  }

  /** Another server has written to this plan. */
  async announceExternalChange(id: string): Promise<void> {
    const state = await this.state(id);
    for (const listener of this.changeListeners) listener(state, []);
  }

  async state(id: string): Promise<PlanState> {
    return (await this.current(id)).committed.state;
  }

  /** Nothing for a plan that does not exist, or was deleted. */
  async find(id: string): Promise<PlanState | undefined> {
    try {
      return await this.state(id);
    } catch (error) {
      if (error instanceof Problem && (error.code === 'plan_not_found' || error.code === 'plan_deleted'))
        return undefined;
      throw error;
    }
  }

  async stateAt(id: string, seq: number): Promise<PlanState> {
    const now = await this.state(id);
    if (seq > now.seq)
      throw new Problem('invalid_request', `The plan has ${now.seq} events, so none is number ${seq}.`);
    return seq === now.seq ? now : (await this.replay(id, seq)).state;
  }

  /** Resolves with false if another writer took the plan's key first. */
  async create({ state, events }: Outcome, attachments: Attachments): Promise<boolean> {
    const chained = chain(state.id, events);
    await pauseFor(chained[0]?.body.length ?? 0);
    if (!(await this.store.append({ before: null, after: state, events: chained, ...attachments }))) return false;
    const head = { state, hash: chained.at(-1)?.event.hash ?? '' };
    if (!this.entries.has(state.id)) this.remember(state.id, { committed: head, pending: head, writes: 0 });
    this.announce(state, chained);
    return true;
  }

  /** Decides on the newest state and makes the result durable. Resolves with nothing if another writer was first. */
  async change(
    id: string,
    decide: (state: PlanState) => Outcome | Promise<Outcome>,
    attach: (outcome: Outcome) => Attachments,
  ): Promise<Outcome | undefined> {
    const entry = await this.current(id);
    while (entry.deciding) await entry.deciding;
    const before = entry.pending;
    let outcome = decide(before.state);
    if (outcome instanceof Promise) {
      entry.deciding = Promise.allSettled([outcome]);
      try {
        outcome = await outcome;
      } finally {
        entry.deciding = undefined;
      }
      if (entry.pending !== before) return undefined;
    }
    const attachments = attach(outcome);
    const nothingToWrite = outcome.events.length === 0 && attachments.receipts.length === 0;
    if (nothingToWrite && before === entry.committed) return outcome;

    const events = chain(before.hash, outcome.events);
    const head = { state: outcome.state, hash: events.at(-1)?.event.hash ?? before.hash };
    entry.pending = head;
    entry.writes += 1;
    let written = false;
    try {
      written = await this.store.append({ before, after: outcome.state, events, ...attachments });
    } finally {
      entry.writes -= 1;
      // Drop the pending events. Those built on the failed write will fail too, as their expected hash is not stored.
      if (!written) entry.pending = entry.committed;
      if (!written && !this.store.isShared) this.forget(id);
    }
    if (!written) return undefined;
    if (head.state.seq > entry.committed.state.seq) entry.committed = head;
    if (this.entries.get(id) !== entry) this.forget(id);
    else if (head.state.content !== before.state.content) this.remember(id, entry);
    if (events.length > 0) this.announce(head.state, events);
    return outcome;
  }

  private announce(state: PlanState, chained: ChainedEvent[]): void {
    const events = chained.map(({ event }) => event);
    if (state.outcome) this.forgetSoon(state.id);
    for (const listener of [...this.listeners, ...this.changeListeners]) listener(state, events);
  }

  /** With a shared database, a cached plan is first brought up to date. */
  private current(id: string): Entry | Promise<Entry> {
    return this.store.isShared ? this.caughtUp(id) : this.entry(id);
  }

  private async caughtUp(id: string): Promise<Entry> {
    const entry = await this.entry(id);
    const seq = await this.store.lastSeq(id);
    if (seq === undefined) {
      this.forget(id);
      throw await this.missing(id);
    }
    if (seq <= entry.committed.state.seq) return entry;
    const head = await this.replay(id, Infinity, entry.committed);
    if (head.state.seq > entry.committed.state.seq) entry.committed = head;
    if (head.state.seq >= entry.pending.state.seq) entry.pending = entry.committed;
    return entry;
  }

  private entry(id: string): Entry | Promise<Entry> {
    const cached = this.entries.get(id);
    if (cached) {
      this.entries.delete(id);
      this.entries.set(id, cached);
      return cached;
    }
    const loading = this.loading.get(id) ?? this.load(id);
    this.loading.set(id, loading);
    return loading;
  }

  private async load(id: string): Promise<Entry> {
    try {
      const head = await this.replay(id, Infinity);
      const entry = { committed: head, pending: head, writes: 0 };
      this.remember(id, entry);
      return entry;
    } finally {
      this.loading.delete(id);
    }
  }

  private async replay(id: string, until: number, from?: Head): Promise<Head> {
    let head = from;
    for (let more = true; more; ) {
      const after = head?.state.seq ?? 0;
      const events = await this.store.events(id, after, Math.min(EVENTS_PER_READ, until - after));
      const last = events.at(-1);
      if (last) head = { state: foldAll(events, head?.state), hash: last.hash };
      more = events.length === EVENTS_PER_READ;
    }
    if (head) return head;
    throw await this.missing(id);
  }

  private async missing(id: string): Promise<Problem> {
    const tombstone = await this.store.retention.tombstone(id);
    if (!tombstone) return planNotFound(id);
    const { deleted_by: by, deleted_at: at, seq, hash } = tombstone;
    return new Problem('plan_deleted', `${by} deleted this plan on ${at.slice(0, 10)}. Stop work on it.`, {
      seq,
      hash,
    });
  }

  private remember(id: string, entry: Entry): void {
    this.forget(id);
    const weight = entry.committed.state.content.steps.length + PLAN_OVERHEAD;
    this.entries.set(id, entry);
    this.weights.set(id, weight);
    this.weight += weight;
    for (const [other, { writes }] of this.entries) {
      if (this.weight <= MAX_CACHED_STEPS) break;
      if (other !== id && writes === 0) this.forget(other);
    }
  }

  private forgetSoon(id: string): void {
    setTimeout(() => {
      if (this.entries.get(id)?.writes === 0) this.forget(id);
    }, KEEP_FINISHED_MS).unref();
  }

  forget(id: string): void {
    this.weight -= this.weights.get(id) ?? 0;
    this.weights.delete(id);
    this.entries.delete(id);
  }
}

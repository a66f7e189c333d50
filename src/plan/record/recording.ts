// A plan's log with periodic snapshots, so that the state at any event takes only a few folds, and the calls beside it.

import { isCall } from '../api/activity.ts';
import type { Undo } from '../api/changes.ts';
import type { NetFile, RecordedCall, RecordedEntry, RunRecord } from '../api/run-record.ts';
import type { PlanEvent } from '../events/events.ts';
import { fold } from '../events/fold.ts';
import { EVENT_TRAITS } from '../events/traits.ts';
import { upgradeEvent } from '../events/upgrade.ts';
import type { PlanState } from '../model/state.ts';
import type { StepContent } from '../model/step-fields.ts';

const SNAPSHOT_EVERY = 32;

/** What a hook or a transcript showed. It is replaced whenever it changes, so it can be compared by identity. */
export interface ObservedRecord {
  /** Calls, prompts and closing words, oldest first. */
  entries: readonly RecordedEntry[];
  calls: readonly RecordedCall[];
  /** The net change to each file that checkpoints cover. */
  files: readonly NetFile[];
  undos: readonly Undo[];
  hasCode: boolean;
}

export class Recording {
  run: ObservedRecord = { entries: [], calls: [], files: [], undos: [], hasCode: false };
  readonly events: PlanEvent[] = [];
  /** The latest version of every step that the plan ever had. */
  readonly steps = new Map<string, StepContent>();
  /** Every revision gets a snapshot too, so its content and graph stay the same objects between lookups. */
  private readonly snapshots = new Map<number, PlanState>();
  private head: PlanState | null = null;

  constructor(events: readonly PlanEvent[] = [], run?: RunRecord) {
    this.add(events);
    if (run) this.addRun(run);
  }

  get last(): PlanState {
    if (!this.head) throw new RangeError('A plan needs at least one event');
    return this.head;
  }

  /** Skips the events that it already has. */
  add(events: readonly PlanEvent[]): void {
    for (const stored of events) {
      if (stored.seq <= this.events.length) continue;
      const event = upgradeEvent(stored);
      this.head = fold(this.head, event);
      this.events.push(event);
      const isRevision = event.type === 'plan_created' || event.type === 'plan_revised';
      if (isRevision) for (const step of event.data.steps) this.steps.set(step.uid, step);
      if (event.type === 'call_moved') {
        // A page of calls does not repeat one that has only moved.
        const call = this.call(event.data.call);
        if (call) this.addRun({ ...this.run, entries: [{ ...call, step: event.data.step, basis: 'reviewer' }] });
      }
      if (isRevision || event.seq % SNAPSHOT_EVERY === 0) this.snapshots.set(event.seq, this.head);
    }
  }

  addRun({ entries: more, changes, hasCode }: RunRecord): void {
    if (more.length === 0 && !changes) return;
    const entries = [...this.run.entries];
    for (const entry of more) entries[entry.seq - 1] = entry;
    this.run = { ...this.run, ...changes, entries, calls: entries.filter(isCall), hasCode };
  }

  /** The log and the run, as they go to `maskedRecord` or into a file. */
  get whole(): { events: PlanEvent[]; run: RunRecord } {
    const { entries, files, undos, hasCode } = this.run;
    const changes = { files: [...files], undos: [...undos] };
    return { events: this.events, run: { entries: [...entries], changes, hasCode } };
  }

  call(seq: number): RecordedCall | undefined {
    const entry = this.run.entries[seq - 1];
    return entry && isCall(entry) ? entry : undefined;
  }

  event(seq: number): PlanEvent {
    const event = this.events[seq - 1];
    if (!event) throw new RangeError(`The plan has no event ${seq}`);
    return event;
  }

  /** The plan after that event. */
  at(seq: number): PlanState {
    if (this.event(seq).seq === this.last.seq) return this.last;
    let from = seq;
    while (!this.snapshots.has(from)) from -= 1;
    return this.events.slice(from, seq).reduce(fold, this.snapshots.get(from) as PlanState);
  }

  /** Each event of the run, with the plan before and after it. What was added afterwards is left out. */
  *moments(): Generator<{ event: PlanEvent; before: PlanState; after: PlanState }> {
    let before: PlanState | null = null;
    for (const event of this.events) {
      const after: PlanState = this.snapshots.get(event.seq) ?? fold(before, event);
      if (EVENT_TRAITS[event.type].isPartOfRun) yield { event, before: before ?? after, after };
      before = after;
    }
  }

  /** "3 (Load the products)". */
  nameOf(uid: string): string {
    const step = this.steps.get(uid);
    return step ? `${step.id} (${step.title})` : uid;
  }
}

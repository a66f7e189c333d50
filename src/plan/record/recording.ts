// A plan's log with bookmarks, so that any moment is a few folds away.

import type { PlanEvent } from '../events/events.ts';
import { fold } from '../events/fold.ts';
import { EVENT_TRAITS } from '../events/traits.ts';
import { upgradeEvent } from '../events/upgrade.ts';
import type { PlanState } from '../model/state.ts';
import type { StepContent } from '../model/step-fields.ts';

const BOOKMARK_EVERY = 32;

export class Recording {
  readonly events: PlanEvent[] = [];
  /** Every step that the plan ever had, as it last read. */
  readonly steps = new Map<string, StepContent>();
  /** Each revision is one too, so that its content and graph keep their identity from one visit to the next. */
  private readonly bookmarks = new Map<number, PlanState>();
  private head: PlanState | null = null;

  constructor(events: readonly PlanEvent[] = []) {
    this.add(events);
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
      if (isRevision || event.seq % BOOKMARK_EVERY === 0) this.bookmarks.set(event.seq, this.head);
    }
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
    while (!this.bookmarks.has(from)) from -= 1;
    return this.events.slice(from, seq).reduce(fold, this.bookmarks.get(from) as PlanState);
  }

  /** Each event of the run, with the plan before and after it. What was added afterwards is left out. */
  *moments(): Generator<{ event: PlanEvent; before: PlanState; after: PlanState }> {
    let before: PlanState | null = null;
    for (const event of this.events) {
      const after: PlanState = this.bookmarks.get(event.seq) ?? fold(before, event);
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

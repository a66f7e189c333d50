// A plan's events, folded into a state and indexed.

import type { PlanEvent } from '../../plan/events/events.ts';
import { fold } from '../../plan/events/fold.ts';
import type { PlanContent } from '../../plan/model/content.ts';
import { appendTo } from '../../plan/model/graph.ts';
import type { PlanState } from '../../plan/model/state.ts';

/** Indexes into the log, so that views need not search it. `addToIndex` mutates them. */
export interface LogIndex {
  eventsOfStep: Map<string, PlanEvent[]>;
  /** Every step that has ever failed or been flagged. */
  troubled: Set<string>;
  /** By revision. They share the steps that stayed the same. */
  contents: Map<number, PlanContent>;
  /** The revision that a reviewer last approved or sent back. */
  decidedRevision?: number;
}

export function addToIndex(log: LogIndex, event: PlanEvent): void {
  const { type, data } = event;
  const steps =
    type === 'steps_flagged' || type === 'confirmations_lapsed'
      ? data.steps
      : 'step' in data && data.step
        ? [data.step]
        : [];
  if (type === 'review_decided') log.decidedRevision = data.revision;
  if (type === 'comment_added') return;
  for (const uid of steps) {
    appendTo(log.eventsOfStep, uid, event);
    if (type === 'step_failed' || type === 'steps_flagged') log.troubled.add(uid);
  }
}

export class FoldedLog {
  readonly index: LogIndex = { eventsOfStep: new Map(), troubled: new Set(), contents: new Map() };
  readonly events: PlanEvent[] = [];
  state: PlanState | null = null;

  get seq(): number {
    return this.state?.seq ?? 0;
  }

  /** Folds in new events and skips those that it already has. */
  add(events: PlanEvent[]): void {
    for (const event of events) {
      if (event.seq <= this.seq) continue;
      this.state = fold(this.state, event);
      this.events.push(event);
      addToIndex(this.index, event);
      this.index.contents.set(this.state.revision, this.state.content);
    }
  }
}

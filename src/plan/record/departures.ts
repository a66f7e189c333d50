// What a revision changed in the plan, one entry for each step and field.
import type { EventOf } from '../events/events.ts';
import { describeDiff, diffContent, type PlanDiff } from '../model/diff.ts';
import type { PlanState } from '../model/state.ts';
import { sameWording } from '../model/step-fields.ts';
import { actorName } from './narration.ts';

export interface Departure {
  seq: number;
  /** Absent for a change to the plan itself, such as its goal. */
  step?: string;
  kind: 'Added' | 'Changed' | 'Replaced' | 'Dropped' | 'Skipped' | 'Retried' | 'Left out';
  by: string;
  detail?: string;
  /** The step is new, or now says something else, so running it is running what nobody approved. */
  isNewWork?: boolean;
  /** The later approval that covered this change. */
  approvedAt?: number;
}

const MOST_DESCRIBED = 200;

export function departuresIn(event: EventOf<'plan_revised'>, before: PlanState, after: PlanState): Departure[] {
  const diff = diffContent(before.content, after.content);
  const nothing: PlanDiff = { ...diff, fields: [], added: [], removed: [], changed: [], reordered: false };
  // Describing reads every step of the plan, so a revision of thousands is described only in part.
  const described = (part: Partial<PlanDiff>): string | undefined =>
    found.length < MOST_DESCRIBED ? describeDiff({ ...nothing, ...part }, after.content)[0] : undefined;
  const found: Departure[] = [];
  const note = (departure: Omit<Departure, 'seq' | 'by'>): void => {
    found.push({ seq: event.seq, by: actorName(event, after), ...departure });
  };
  const named = (uid: string): string => {
    const step = after.content.steps[after.graph.positionOf.get(uid) ?? -1];
    return step ? `${step.id} (${step.title})` : uid;
  };

  for (const field of diff.fields) note({ kind: 'Changed', detail: described({ fields: [field] }) });
  if (diff.reordered) note({ kind: 'Changed', detail: described({ reordered: true }) });
  const restored = diff.changed.filter((change) => change.before.dropped && !change.after.dropped);
  for (const { uid, replaces, dropped } of [...diff.added, ...restored.map((change) => change.after)]) {
    if (dropped) continue;
    note({
      step: uid,
      kind: 'Added',
      isNewWork: true,
      detail: replaces ? `In place of ${named(replaces)}.` : undefined,
    });
    if (replaces) note({ step: replaces, kind: 'Replaced', detail: `By ${named(uid)}.` });
  }
  for (const change of diff.changed) {
    const { before: old, after: step } = change;
    const fields = change.fields.filter((field) => field !== 'id');
    if (step.dropped && !old.dropped) note({ step: step.uid, kind: 'Dropped' });
    if (step.dropped || old.dropped || fields.length === 0) continue;
    const isNewWork = !sameWording(old, step) || old.irreversible !== step.irreversible;
    note({ step: step.uid, kind: 'Changed', isNewWork, detail: described({ changed: [{ ...change, fields }] }) });
  }
  for (const { uid, dropped } of diff.removed) if (!dropped) note({ step: uid, kind: 'Dropped' });
  return found;
}

// The editable parts of a plan, and an edit as the difference between two such plans.

import { dequal } from 'dequal/lite';
import type { PlanFields } from '../model/content.ts';
import { sameMembers } from '../model/equality.ts';
import { appendTo } from '../model/graph.ts';
import type { PlanState } from '../model/state.ts';
import { fieldsWith, type StepContent } from '../model/step-fields.ts';

export type EditableFields = PlanFields & Pick<PlanState, 'maxAttempts' | 'maxSteps'>;

export interface EditableStep extends Omit<StepContent, 'ownId' | 'files' | 'irreversible' | 'marks' | 'faults'> {
  /** The reviewer's irreversible mark. With null, the file and the checks decide. */
  mark: boolean | null;
  /** Its file named something wrongly. Setting this to false accepts the step as it stands. */
  faulty: boolean;
  /** Computed by the rules. An edit reads this, and never sets it. */
  irreversible?: boolean;
}

export interface Editable {
  fields: EditableFields;
  steps: readonly EditableStep[];
  /** Steps that the plan has had. A new step gets none of their ids. */
  formerSteps: readonly { id: string }[];
}

export type StepPatch = Partial<EditableStep> & { uid: string };

/** Holds only what changed, so saving it cannot overwrite anything else. */
export interface PlanEdit {
  fields: Partial<EditableFields>;
  changed: StepPatch[];
  /** `after` is the existing step that the new one follows in the list. */
  added: (EditableStep & { after: string | null })[];
  removed: string[];
  /** Every uid, where steps were put in another order. */
  order: string[] | null;
}

export const NO_EDIT: PlanEdit = { fields: {}, changed: [], added: [], removed: [], order: null };

export const EDGE_FIELDS = ['dependsOn', 'impliedDependsOn'] as const;
export const VALUE_FIELDS = [...fieldsWith('merged', 'contested'), 'id', 'mark', 'faulty'] as const;
export type ValueField = (typeof VALUE_FIELDS)[number];

export function editableStep({ ownId: _, files: __, marks, faults, ...step }: StepContent): EditableStep {
  return { ...step, mark: marks.reviewer ?? null, faulty: faults.length > 0 };
}

export function editableOf(state: Pick<PlanState, 'content' | 'maxAttempts' | 'maxSteps' | 'removedSteps'>): Editable {
  const { content, maxAttempts, maxSteps, removedSteps } = state;
  return {
    fields: { ...content.fields, maxAttempts, maxSteps },
    steps: content.steps.map(editableStep),
    formerSteps: removedSteps,
  };
}

export function byUid<Step extends { uid: string }>(steps: readonly Step[]): Map<string, Step> {
  return new Map(steps.map((step) => [step.uid, step]));
}

export function sizeOf({ fields, changed, added, removed, order }: PlanEdit): number {
  return Object.keys(fields).length + changed.length + added.length + removed.length + (order ? 1 : 0);
}

export function patchBetween(before: EditableStep, after: EditableStep): StepPatch | null {
  const differing = [
    ...VALUE_FIELDS.filter((field) => before[field] !== after[field]),
    ...EDGE_FIELDS.filter((field) => !sameMembers(before[field], after[field])),
  ];
  if (differing.length === 0) return null;
  return { uid: after.uid, ...Object.fromEntries(differing.map((field) => [field, after[field]])) };
}

export function editBetween(before: Editable, after: Editable): PlanEdit {
  const [earlier, later] = [byUid(before.steps), byUid(after.steps)];
  const changed: StepPatch[] = [];
  const added: PlanEdit['added'] = [];
  const kept: string[] = [];
  for (const step of after.steps) {
    const old = earlier.get(step.uid);
    const patch = old && patchBetween(old, step);
    if (patch) changed.push(patch);
    if (old) kept.push(step.uid);
    else added.push({ ...step, irreversible: undefined, after: kept.at(-1) ?? null });
  }
  const uids = [...earlier.keys()];
  const reordered = uids.filter((uid) => later.has(uid)).some((uid, at) => uid !== kept[at]);
  const fields = Object.entries(after.fields).filter(
    ([name, value]) => !dequal(value, before.fields[name as keyof EditableFields]),
  );
  return {
    fields: Object.fromEntries(fields),
    changed,
    added,
    removed: uids.filter((uid) => !later.has(uid)),
    order: reordered ? [...later.keys()] : null,
  };
}

/** Applies the edit literally: it reconnects no dependencies, and detects no conflicts. */
export function withEdit(plan: Editable, { fields, changed, added, removed, order }: PlanEdit): Editable {
  const [patches, known, gone] = [byUid(changed), byUid(plan.steps), new Set(removed)];
  const following = new Map<string | null | undefined, EditableStep[]>();
  for (const { after, ...step } of added) {
    appendTo(following, after === null || known.has(after) ? after : undefined, step);
  }
  const steps = [
    ...(following.get(null) ?? []),
    ...plan.steps.flatMap((step) => {
      const patch = patches.get(step.uid);
      const itself = gone.has(step.uid) ? [] : [patch ? { ...step, ...patch } : step];
      return itself.concat(following.get(step.uid) ?? []);
    }),
    ...(following.get(undefined) ?? []),
  ];
  if (order) {
    const rank = new Map(order.map((uid, position) => [uid, position]));
    // A step that the order does not name stays behind the one that it follows.
    let last = -1;
    for (const { uid } of steps) {
      last = rank.get(uid) ?? last;
      rank.set(uid, last);
    }
    steps.sort((a, b) => (rank.get(a.uid) ?? 0) - (rank.get(b.uid) ?? 0));
  }
  return { ...plan, fields: { ...plan.fields, ...fields }, steps };
}

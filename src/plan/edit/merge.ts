// Rebases unsaved edits onto a newer revision: a three-way merge, field by field.

import { dequal } from 'dequal/lite';
import { sameMembers } from '../model/equality.ts';
import { STEP_TEXT_FIELDS } from '../model/step-fields.ts';
import {
  byUid,
  EDGE_FIELDS,
  type Editable,
  type EditableFields,
  type EditableStep,
  editBetween,
  type PlanEdit,
  patchBetween,
  type StepPatch,
  VALUE_FIELDS,
  type ValueField,
  withEdit,
} from './editable.ts';
import { idMaker, insertAfter, updateStep, withoutSteps } from './operations.ts';

/** An edit with the values that it replaced, which is all that a merge needs of the plan it was made on. */
export interface Changes {
  edit: PlanEdit;
  was: { fields: Partial<EditableFields>; steps: EditableStep[] };
}

/** Until it is resolved, the plan shows my value for `field` and `value`, and their version for the other kinds. */
export type Conflict =
  | { kind: 'field'; field: keyof EditableFields; mine: unknown; theirs: unknown }
  | { kind: 'value'; step: EditableStep; field: ValueField; mine: unknown; theirs: unknown }
  /** They removed or started a step that I edited, or changed one that I removed. */
  | { kind: 'removed' | 'started' | 'changed'; step: EditableStep }
  /** I removed a step that has since run, or tied one to a step that is gone. Nothing is left to choose. */
  | { kind: 'ran' | 'unlinked'; step: EditableStep };

export interface RunFacts {
  isFrozen: (uid: string) => boolean;
  hasRun: (uid: string) => boolean;
}

export function changesBetween(before: Editable, after: Editable): Changes {
  const edit = editBetween(before, after);
  const touched = new Set([...edit.removed, ...edit.changed.map(({ uid }) => uid)]);
  const fields = Object.entries(before.fields).filter(([name]) => name in edit.fields);
  return {
    edit,
    was: { fields: Object.fromEntries(fields), steps: before.steps.filter(({ uid }) => touched.has(uid)) },
  };
}

/** Whether the patch changes more than a step's number and group, which is all that may change once it has started. */
export function touchesFrozen(patch: StepPatch): boolean {
  return [...STEP_TEXT_FIELDS, 'dependsOn', 'replaces', 'dropped', 'mark'].some((field) => field in patch);
}

function mergedEdges(was: readonly string[], mine: readonly string[], theirs: readonly string[]): string[] {
  const kept = theirs.filter((uid) => mine.includes(uid) || !was.includes(uid));
  return [...new Set([...kept, ...mine.filter((uid) => !was.includes(uid))])];
}

function mergedStep(was: EditableStep, patch: StepPatch, theirs: EditableStep, conflicts: Conflict[]): EditableStep {
  const step = { ...theirs, ...patch };
  for (const field of EDGE_FIELDS) step[field] = mergedEdges(was[field], patch[field] ?? was[field], theirs[field]);
  for (const field of VALUE_FIELDS) {
    if (!(field in patch) || theirs[field] === was[field] || theirs[field] === step[field]) continue;
    conflicts.push({ kind: 'value', step, field, mine: step[field], theirs: theirs[field] });
  }
  return step;
}

/** Renumbers my steps whose id they have also used, and drops references to removed steps. */
function withValidReferences(
  plan: Editable,
  theirs: ReadonlyMap<string, EditableStep>,
  conflicts: Conflict[],
): Editable {
  const uids = byUid(plan.steps);
  const isTheirs = ({ uid, id }: EditableStep): boolean => theirs.get(uid)?.id === id;
  const taken = new Set(plan.steps.filter(isTheirs).map(({ id }) => id));
  const nextId = idMaker(plan);
  const steps = plan.steps.map((step) => {
    const id = isTheirs(step) || !taken.has(step.id) ? step.id : nextId();
    taken.add(id);
    const known = (uid: string | null): string | null => (uid && uids.has(uid) ? uid : null);
    const dependsOn = step.dependsOn.filter(known);
    const [parent, replaces] = [known(step.parent), known(step.replaces)];
    if (!sameMembers(dependsOn, step.dependsOn) || parent !== step.parent || replaces !== step.replaces) {
      conflicts.push({ kind: 'unlinked', step });
    }
    const impliedDependsOn = step.impliedDependsOn.filter((uid) => dependsOn.includes(uid));
    return { ...step, id, dependsOn, impliedDependsOn, parent, replaces };
  });
  return { ...plan, steps };
}

export function merge(
  { edit, was }: Changes,
  onto: Editable,
  runFacts: RunFacts,
): { plan: Editable; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];
  const [before, now] = [byUid(was.steps), byUid(onto.steps)];
  for (const field of Object.keys(edit.fields) as (keyof EditableFields)[]) {
    const [mine, theirs] = [edit.fields[field], onto.fields[field]];
    if (!dequal(theirs, was.fields[field]) && !dequal(theirs, mine))
      conflicts.push({ kind: 'field', field, mine, theirs });
  }

  const gone = new Set<string>();
  for (const uid of edit.removed) {
    const [old, step] = [before.get(uid), now.get(uid)];
    if (!old || !step) continue;
    if (runFacts.hasRun(uid)) conflicts.push({ kind: 'ran', step });
    else if (STEP_TEXT_FIELDS.some((field) => old[field] !== step[field])) conflicts.push({ kind: 'changed', step });
    else gone.add(uid);
  }
  // If my removal of a step conflicts, the step stays, and so do the dependencies on it.
  const staying = new Set(edit.removed.filter((uid) => now.has(uid) && !gone.has(uid)));

  /** What these steps that I removed, and those removed before them, have newly come to wait for. */
  const gainedBy = (uids: readonly string[]): string[] => {
    const reached = new Set(uids.filter((uid) => gone.has(uid)));
    const gained: string[] = [];
    for (const uid of reached) {
      for (const needed of now.get(uid)?.dependsOn ?? []) {
        if (!before.get(uid)?.dependsOn.includes(needed)) gained.push(needed);
        else if (gone.has(needed)) reached.add(needed);
      }
    }
    return gained;
  };

  const changed = edit.changed.flatMap((patch): StepPatch[] => {
    const [old, theirs] = [before.get(patch.uid), now.get(patch.uid)];
    if (!old) return [];
    const mine = { ...old, ...patch };
    if (!theirs) {
      const isOnlyHealing = Object.keys(patch).every((field) => ['uid', ...EDGE_FIELDS].includes(field));
      if (!isOnlyHealing) conflicts.push({ kind: 'removed', step: mine });
      return [];
    }
    const ofValues: Conflict[] = [];
    const step = mergedStep(old, patch, theirs, ofValues);
    const stillNeeded = theirs.dependsOn.filter((uid) => staying.has(uid));
    step.dependsOn = [...new Set([...step.dependsOn, ...stillNeeded, ...gainedBy(theirs.dependsOn)])];
    const rest = patchBetween(theirs, step);
    const isTooLate = rest && runFacts.isFrozen(step.uid) && touchesFrozen(rest);
    conflicts.push(...(isTooLate ? [{ kind: 'started', step: mine } as const] : ofValues));
    return rest && !isTooLate ? [rest] : [];
  });

  // An added step that already exists was saved earlier from this same draft.
  const added = edit.added.filter(({ uid }) => !now.has(uid));
  const laid = withEdit(onto, { ...edit, changed, added, removed: [] });
  return { plan: withValidReferences(withoutSteps(laid, gone), now, conflicts), conflicts };
}

/** The plan with one conflict settled for one side. */
export function settle(plan: Editable, conflict: Conflict, side: 'mine' | 'theirs', newUid: () => string): Editable {
  if (conflict.kind === 'field') {
    return side === 'mine' ? plan : { ...plan, fields: { ...plan.fields, [conflict.field]: conflict.theirs } };
  }
  const { step } = conflict;
  if (conflict.kind === 'value') {
    return side === 'mine' ? plan : updateStep(plan, step.uid, { [conflict.field]: conflict.theirs });
  }
  if (side === 'theirs' || conflict.kind === 'ran' || conflict.kind === 'unlinked') return plan;
  if (conflict.kind === 'changed') return withoutSteps(plan, new Set([step.uid]));
  const dependsOn = conflict.kind === 'started' ? [...new Set([step.uid, ...step.dependsOn])] : step.dependsOn;
  const again = { ...step, uid: newUid(), dependsOn, mark: step.irreversible ? true : step.mark };
  const anchor = conflict.kind === 'started' ? step.uid : (dependsOn.at(-1) ?? null);
  return withValidReferences(insertAfter(plan, anchor, [again]), byUid(plan.steps), []);
}

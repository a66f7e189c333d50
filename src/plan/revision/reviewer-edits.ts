// Rule 8 as a three-way merge: the agent's last submission is the ancestor of both the plan as reviewers
// have edited it and the file that the agent sends now.

import { dequal } from 'dequal/lite';
import { type PlanContent, type PlanFields, statedFields } from '../model/content.ts';
import { sameMembers } from '../model/equality.ts';
import type { Finding } from '../model/schema.ts';
import type { ReviewerEdits } from '../model/state.ts';
import { fieldsWith, STEP_TEXT_FIELDS, type StepContent, sameWording } from '../model/step-fields.ts';
import { interleaved, type ProposedContent } from './overlay-file.ts';

const CONTESTED = fieldsWith('merged', 'contested');
const TRACKED = [...CONTESTED, ...fieldsWith('merged', 'silently')];

export function hasEdits({ fields, steps, added, removed }: ReviewerEdits): boolean {
  return Object.keys(fields).length + Object.keys(steps).length + added.length + removed.length > 0;
}

/** The plan as the agent last sent it. Steps that a reviewer added are there, to be found by title alone. */
export function asSubmitted({ fields, steps }: PlanContent, edits: ReviewerEdits): PlanContent {
  const added = new Set(edits.added);
  const reverted = steps.map((step) => ({
    ...step,
    ...edits.steps[step.uid],
    ...(added.has(step.uid) && { ownId: false }),
  }));
  // A title's repeats are matched in order, so a removed step goes back to about where it stood.
  const byId = new Intl.Collator('en', { numeric: true });
  for (const step of edits.removed) {
    const before = reverted.findIndex((other) => !added.has(other.uid) && byId.compare(other.id, step.id) > 0);
    reverted.splice(before === -1 ? reverted.length : before, 0, step);
  }
  return { fields: { ...fields, ...edits.fields }, steps: reverted };
}

function differences<Item extends object>(from: Item, to: Item, fields: readonly (keyof Item)[]): Partial<Item> {
  const differing = fields.filter((field) => !dequal(from[field], to[field]));
  return Object.fromEntries(differing.map((field) => [field, from[field]])) as Partial<Item>;
}

function planFieldsOf(fields: PlanFields): (keyof PlanFields)[] {
  return (Object.keys(fields) as (keyof PlanFields)[]).filter((field) => field !== 'depth');
}

/** Where `edited` differs from `submitted`. `unseen` are steps in both that the agent has never sent. */
export function editsBetween(submitted: PlanContent, edited: PlanContent, unseen: readonly string[]): ReviewerEdits {
  const theirs = new Map(submitted.steps.map((step) => [step.uid, step]));
  for (const uid of unseen) theirs.delete(uid);
  const steps: ReviewerEdits['steps'] = {};
  const added: string[] = [];
  for (const step of edited.steps) {
    const sent = theirs.get(step.uid);
    theirs.delete(step.uid);
    const changed = sent && differences(sent, step, TRACKED);
    if (!changed) added.push(step.uid);
    else if (Object.keys(changed).length > 0) steps[step.uid] = changed;
  }
  const fields = differences(statedFields(submitted.fields), statedFields(edited.fields), planFieldsOf(edited.fields));
  return { fields, steps, added, removed: [...theirs.values()] };
}

function mergedMembers(ancestor: readonly string[], proposed: readonly string[], current: readonly string[]): string[] {
  if (sameMembers(ancestor, current)) return [...proposed];
  const before = new Set(ancestor);
  const wanted = new Set(proposed);
  const kept = current.filter((uid) => wanted.has(uid) || !before.has(uid));
  return [...new Set([...kept, ...proposed.filter((uid) => !before.has(uid))])];
}

function overwriting(what: string, step?: string): Finding {
  return {
    code: 'overwrites_reviewer_edit',
    severity: 'warning',
    ...(step && { step }),
    message: `This revision ${what}.`,
    remedy: "Check that the reviewer's point still holds.",
  };
}

/** Applies to `current` only what the agent changed since `ancestor`, and names each edit that this overwrites. */
export function mergeOverEdits(
  { ancestor, current, edits }: { ancestor: PlanContent; current: PlanContent; edits: ReviewerEdits },
  proposed: ProposedContent,
): { proposal: ProposedContent; overwrites: Finding[] } {
  const overwrites: Finding[] = [];
  const [fields, sentBefore] = [statedFields(current.fields), statedFields(ancestor.fields)];
  for (const field of planFieldsOf(fields)) {
    const value = proposed.fields[field];
    if (dequal(value, sentBefore[field]) || dequal(value, fields[field])) continue;
    if (field in edits.fields) overwrites.push(overwriting(`changes the plan's ${field}, which a reviewer had edited`));
    Object.assign(fields, { [field]: value });
  }

  const sent = new Map(ancestor.steps.map((step) => [step.uid, step]));
  const now = new Map(current.steps.map((step) => [step.uid, step]));
  const added = new Set(edits.added);
  const gone = new Map(proposed.gone);
  const merged = new Map<string, StepContent>();
  for (const step of proposed.steps) {
    const { uid } = step;
    const before = sent.get(uid);
    const edited = now.get(uid);
    if (before && !edited && sameWording(before, step)) {
      gone.set(uid, step);
      continue;
    }
    if (before && !edited)
      overwrites.push(overwriting(`brings back "${step.title}", which a reviewer had removed`, uid));
    if (!before || !edited) {
      merged.set(uid, step);
      continue;
    }
    const result = { ...step };
    for (const field of TRACKED) {
      if (dequal(step[field], before[field])) Object.assign(result, { [field]: edited[field] });
    }
    result.dependsOn = mergedMembers(before.dependsOn, step.dependsOn, edited.dependsOn);
    result.impliedDependsOn = mergedMembers(before.impliedDependsOn, step.impliedDependsOn, edited.impliedDependsOn);
    const touched = (field: string): boolean => added.has(uid) || field in (edits.steps[uid] ?? {});
    const lost = CONTESTED.some((field) => touched(field) && result[field] !== edited[field]);
    const lostEdge = added.has(uid) && edited.dependsOn.some((other) => !result.dependsOn.includes(other));
    const cancelsEdited = result.dropped && !edited.dropped && isReworded(edits.steps[uid]);
    if (lost || lostEdge || cancelsEdited) {
      overwrites.push(overwriting(`changes "${edited.title}", which a reviewer had edited`, uid));
    }
    merged.set(uid, result);
  }

  for (const uid of proposed.gone.keys()) {
    const edited = now.get(uid);
    if (!edited) continue;
    gone.set(uid, edited);
    const neededByEdit = current.steps.some(
      (step) => step.dependsOn.includes(uid) && edits.steps[step.uid]?.dependsOn?.includes(uid) === false,
    );
    if (isReworded(edits.steps[uid]) || neededByEdit) {
      overwrites.push(overwriting(`removes "${edited.title}", which a reviewer had edited`));
    }
  }
  // A group that a reviewer put a step into stays for as long as that step does.
  for (const { parent } of merged.values()) {
    const group = parent ? gone.get(parent) : undefined;
    if (group && now.has(group.uid) && gone.delete(group.uid)) merged.set(group.uid, group);
  }
  const order = interleaved(
    proposed.steps.map(({ uid }) => uid),
    current.steps.map(({ uid }) => uid),
  );
  return { proposal: { fields, gone, steps: order.flatMap((uid) => merged.get(uid) ?? []) }, overwrites };
}

function isReworded(edit: Partial<StepContent> | undefined): boolean {
  return edit !== undefined && STEP_TEXT_FIELDS.some((field) => field in edit);
}

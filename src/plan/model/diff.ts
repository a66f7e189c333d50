// What differs between two revisions of one plan.

import { dequal } from 'dequal/lite';
import { clipped, counted, listed, stepsNamed } from '../text/wording.ts';
import { type PlanContent, type PlanFields, statedFields } from './content.ts';
import { sameMembers } from './equality.ts';
import { fieldsWith, STEP_FIELDS, type StepContent, type StepField } from './step-fields.ts';

const COMPARED = fieldsWith('compared', true);
const MOST_SENTENCES = 60;

export type ComparedField = (typeof COMPARED)[number];

export interface StepChange {
  before: StepContent;
  after: StepContent;
  fields: ComparedField[];
}

export interface PlanDiff {
  fields: (keyof PlanFields)[];
  fieldsBefore: PlanFields;
  added: StepContent[];
  removed: StepContent[];
  changed: StepChange[];
  reordered: boolean;
}

export function differingFields(before: PlanFields, after: PlanFields): (keyof PlanFields)[] {
  return (Object.keys(after) as (keyof PlanFields)[]).filter((field) => !dequal(before[field], after[field]));
}

export function diffContent(before: PlanContent, after: PlanContent): PlanDiff {
  const earlier = new Map(before.steps.map((step) => [step.uid, step]));
  const later = new Set(after.steps.map(({ uid }) => uid));
  const changed = after.steps.flatMap((step): StepChange[] => {
    const old = earlier.get(step.uid);
    if (!old || old === step) return [];
    const fields = COMPARED.filter((field) =>
      field === 'dependsOn' ? !sameMembers(old[field], step[field]) : !dequal(old[field], step[field]),
    );
    return fields.length > 0 ? [{ before: old, after: step, fields }] : [];
  });
  const kept = before.steps.filter(({ uid }) => later.has(uid));
  return {
    fields: differingFields(statedFields(before.fields), statedFields(after.fields)),
    fieldsBefore: before.fields,
    added: after.steps.filter(({ uid }) => !earlier.has(uid)),
    removed: before.steps.filter(({ uid }) => !later.has(uid)),
    changed,
    reordered: after.steps.filter(({ uid }) => earlier.has(uid)).some(({ uid }, at) => uid !== kept[at]?.uid),
  };
}

export function isEmptyDiff({ fields, added, removed, changed, reordered }: PlanDiff): boolean {
  return fields.length + added.length + removed.length + changed.length === 0 && !reordered;
}

const PLAN_FIELD_NAMES: Record<keyof PlanFields, string> = {
  title: 'title',
  goal: 'goal',
  doneWhen: 'done-when',
  assumptions: 'assumptions',
  notes: 'notes',
  depth: 'depth',
  flags: 'flags',
  risks: 'risks',
  apis: 'APIs',
  files: 'files',
  checks: 'checks',
  estimatedLoc: 'estimate of lines',
};

export type NamedField = keyof PlanFields | StepField;

export function fieldName(field: NamedField): string {
  return field in STEP_FIELDS ? STEP_FIELDS[field as StepField].label : PLAN_FIELD_NAMES[field as keyof PlanFields];
}

const LONGEST_QUOTE = 240;
const quoted = (text: string): string => `"${clipped(text.replace(/\s+/g, ' '), LONGEST_QUOTE)}"`;

const CONTEXT = 60;
const LONGEST_EXCERPT = 2000;

/** Quotes a changed text. Of a long one it quotes the part that changed, with the words around it. */
function quotedChange(before: string, after: string): string {
  const [old, text] = [before, after].map((each) => [...each.replace(/\s+/g, ' ')]) as [string[], string[]];
  if (text.length <= LONGEST_QUOTE) return `"${text.join('')}"`;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const [start, to] = [Math.max(0, head - CONTEXT), text.length - tail + CONTEXT];
  const nextWord = text.indexOf(' ', start) + 1;
  const from = start > 0 && nextWord > 0 && nextWord <= head ? nextWord : start;
  const excerpt = `${from > 0 ? '…' : ''}${text.slice(from, to).join('')}${to < text.length ? '…' : ''}`;
  return `"${clipped(excerpt, LONGEST_EXCERPT)}"`;
}

/** The diff in sentences, for a person and for a model. */
export function describeDiff(diff: PlanDiff, after: PlanContent): string[] {
  const ids = new Map(after.steps.map(({ uid, id }) => [uid, id]));
  const idOf = (uid: string): string => ids.get(uid) ?? '?';
  const sentences = [
    ...diff.fields.map((field) => {
      const value = after.fields[field];
      const shown = typeof value === 'string' && value && field !== 'notes';
      return `The plan's ${fieldName(field)} ${shown ? `is now ${quotedChange(String(diff.fieldsBefore[field]), value)}` : 'changed'}.`;
    }),
    ...diff.added.map(({ id, title, replaces }) => {
      return `Added step ${id}, ${quoted(title)}${replaces ? `, in place of step ${idOf(replaces)}` : ''}.`;
    }),
    ...diff.removed.map(({ id, title }) => `Removed step ${id}, ${quoted(title)}.`),
    ...diff.changed.map((change) => {
      const clauses = change.fields.map((field) => clauseFor(field, change, idOf));
      return `Step ${change.after.id} ${listed(clauses, clauses.length)}.`;
    }),
    ...(diff.reordered ? ['The steps are in another order.'] : []),
  ];
  if (sentences.length <= MOST_SENTENCES) return sentences;
  return [...sentences.slice(0, MOST_SENTENCES), `${counted(sentences.length - MOST_SENTENCES, 'more change')}.`];
}

function clauseFor(field: ComparedField, { before, after }: StepChange, idOf: (uid: string) => string): string {
  switch (field) {
    case 'id':
      return `was step ${before.id}`;
    case 'dependsOn':
      return `now depends on ${after.dependsOn.length > 0 ? stepsNamed(after.dependsOn.map(idOf)) : 'nothing'}`;
    case 'parent':
      return after.parent ? `moved into group ${idOf(after.parent)}` : 'left its group';
    case 'replaces':
      return after.replaces ? `now replaces step ${idOf(after.replaces)}` : 'no longer replaces a step';
    case 'irreversible':
      return after.irreversible ? 'is now irreversible' : 'is no longer irreversible';
    case 'dropped':
      return after.dropped ? 'is cancelled' : 'is restored';
    default: {
      const value = after[field];
      return value
        ? `now has the ${fieldName(field)} ${quotedChange(before[field] ?? '', value)}`
        : `has no ${fieldName(field)} any more`;
    }
  }
}

// A step's fields, and how each one is treated. To add a field, add it to `StepContent` and to `STEP_FIELDS`.
// Every reference to a step is a `uid`; ids are for people and may be renumbered.
import type { Finding } from './finding.ts';

/** Why a step is, or is not, irreversible. A reviewer's mark outranks the rest (rule 12). */
export interface IrreversibleMarks {
  declared?: true;
  /** The reason, where the step's own words make it plain. */
  inferred?: string;
  /** The id of the group, whole or failed step that passed it on. */
  inheritedFrom?: string;
  reviewer?: boolean;
  /** The reason, where a policy asks for a confirmation. A reviewer cannot clear this mark. */
  policy?: string;
}

export interface StepContent {
  uid: string;
  id: string;
  /** False where Planhold made the id up, so that it takes no part in matching (rule 6). */
  ownId: boolean;
  title: string;
  description: string;
  /** Everything it waits for, stated or implied. */
  dependsOn: string[];
  impliedDependsOn: string[];
  parent: string | null;
  replaces: string | null;
  tool: string | null;
  risk: string | null;
  doneWhen: string | null;
  waitsFor: string | null;
  /** The paths that it means to create, change or delete, inferred from the plan's words. */
  files: string[];
  irreversible: boolean;
  marks: IrreversibleMarks;
  /** Cancelled by a revision: it will not run, but is still shown (rule 7). */
  dropped: boolean;
  /** Errors in how the file named things. They stay until the step is sent again. */
  faults: Finding[];
}

interface FieldTraits<Value> {
  /** The value of a step that does not state it, and of a step stored before the field existed. */
  blank: Value;
  /** Its name in a list of changes. */
  label: string;
  /** `text` is always present. A `detail` is an optional text, which the API, edits and JSON plans carry as it is. */
  kind: 'text' | 'detail' | 'other';
  /** A change to it shows in the diff of two revisions. */
  compared: boolean;
  /** How an agent's revision is merged with a reviewer's edit (rule 8). Overwriting a `contested` one opens review. */
  merged: 'contested' | 'silently' | 'never';
  /** The fingerprint version that first covers it, so that changing it lapses a confirmation. New fields take 2. */
  fingerprinted: 1 | 2 | false;
}

const TEXT = { kind: 'text', blank: '', compared: true, merged: 'contested' } as const;
const DETAIL = { ...TEXT, kind: 'detail', blank: null } as const;
const LINK = { kind: 'other', blank: null, compared: true, merged: 'contested' } as const;
const DERIVED = { kind: 'other', compared: false, merged: 'never', fingerprinted: false } as const;

export const STEP_FIELDS = {
  uid: { ...DERIVED, blank: '', label: 'uid', fingerprinted: 1 },
  id: { ...DERIVED, blank: '', label: 'number', compared: true, merged: 'silently' },
  ownId: { ...DERIVED, blank: false, label: 'own id', merged: 'silently' },
  title: { ...TEXT, label: 'title', fingerprinted: 1 },
  description: { ...TEXT, label: 'description', fingerprinted: 1 },
  tool: { ...DETAIL, label: 'tool', fingerprinted: 1 },
  risk: { ...DETAIL, label: 'risk', fingerprinted: 1 },
  doneWhen: { ...DETAIL, label: 'done-when', fingerprinted: 1 },
  waitsFor: { ...DETAIL, label: 'outside wait', fingerprinted: 1 },
  parent: { ...LINK, label: 'part of', fingerprinted: 1 },
  replaces: { ...LINK, label: 'replaces', fingerprinted: 1 },
  irreversible: { ...DERIVED, blank: false, label: 'irreversible', compared: true, fingerprinted: 1 },
  dropped: { ...LINK, blank: false, label: 'cancelled', fingerprinted: 1 },
  dependsOn: { ...LINK, blank: [], label: 'needs', merged: 'silently', fingerprinted: 1 },
  impliedDependsOn: { ...DERIVED, blank: [], label: 'implied needs', merged: 'silently' },
  files: { ...DERIVED, blank: [], label: 'files' },
  marks: { ...DERIVED, blank: {}, label: 'marks' },
  faults: { ...DERIVED, blank: [], label: 'faults', merged: 'silently' },
} as const satisfies { [Field in keyof StepContent]: FieldTraits<StepContent[Field]> };

export type StepField = keyof StepContent;
type Traits = Partial<FieldTraits<unknown>>;
export type FieldWith<Wanted extends Traits> = {
  [Field in StepField]: (typeof STEP_FIELDS)[Field] extends Wanted ? Field : never;
}[StepField];

export const ALL_STEP_FIELDS = Object.keys(STEP_FIELDS) as StepField[];

/** The fields whose trait has this value, in the table's order. */
export function fieldsWith<Trait extends keyof Traits, const Value extends Traits[Trait]>(
  trait: Trait,
  value: Value,
): FieldWith<Record<Trait, Value>>[] {
  return ALL_STEP_FIELDS.filter((field) => STEP_FIELDS[field][trait] === value) as FieldWith<Record<Trait, Value>>[];
}

export type StepDetail = FieldWith<{ kind: 'detail' }>;
export const STEP_DETAILS = fieldsWith('kind', 'detail');
export const STEP_TEXT_FIELDS = [...fieldsWith('kind', 'text'), ...STEP_DETAILS];

/** An object with one member for each detail. */
export function mapDetails<Value>(valueFor: (field: StepDetail) => Value): Record<StepDetail, Value> {
  const details = {} as Record<StepDetail, Value>;
  for (const field of STEP_DETAILS) details[field] = valueFor(field);
  return details;
}

const BLANK = Object.fromEntries(
  ALL_STEP_FIELDS.map((field) => [field, STEP_FIELDS[field].blank]),
) as unknown as StepContent;

/** Its lists and marks are shared, so replace them instead of changing them. */
export function blankStep(uid: string): StepContent {
  return { ...BLANK, uid };
}

export function sameWording(one: StepContent, other: StepContent): boolean {
  return STEP_TEXT_FIELDS.every((field) => one[field] === other[field]);
}

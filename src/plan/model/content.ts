// One revision of a plan: what is to be done, apart from how far it has come.
// Every reference to a step in here is a `uid`; ids are for people and may be renumbered.
import type { AffectedFile, Api, Depth, Finding, Flag, Risk } from './schema.ts';

export interface PlanFields {
  title: string;
  goal: string;
  doneWhen: string;
  assumptions: string[];
  notes: string;
  depth: Depth;
  flags: Flag[];
  risks: Risk[];
  apis: Api[];
  files: AffectedFile[];
  estimatedLoc: number | null;
}

/** Why a step is, or is not, irreversible. A reviewer's mark outranks the rest (rule 12). */
export interface IrreversibleMarks {
  declared?: true;
  /** The reason, where the step's own words make it plain. */
  inferred?: string;
  /** The id of the group, whole or failed step that passed it on. */
  inheritedFrom?: string;
  reviewer?: boolean;
  /** The reason, where a policy asks for a confirmation. Not even a reviewer clears that. */
  policy?: string;
}

export interface StepContent {
  uid: string;
  id: string;
  /** False where the id was made up, so that it takes no part in matching (rule 6). */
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
  irreversible: boolean;
  marks: IrreversibleMarks;
  /** Cancelled by a revision: out of the plan, yet still in view (rule 7). */
  dropped: boolean;
  /** Faults in how the file named things. They stay until the step is sent again. */
  faults: Finding[];
}

export interface PlanContent {
  fields: PlanFields;
  steps: readonly StepContent[];
}

export const STEP_TEXT_FIELDS = ['title', 'description', 'tool', 'risk', 'doneWhen', 'waitsFor'] as const;

export const EMPTY_CONTENT: PlanContent = {
  fields: {
    title: '',
    goal: '',
    doneWhen: '',
    assumptions: [],
    notes: '',
    depth: 'light',
    flags: [],
    risks: [],
    apis: [],
    files: [],
    estimatedLoc: null,
  },
  steps: [],
};

export function blankStep(uid: string): StepContent {
  return {
    uid,
    id: '',
    ownId: false,
    title: '',
    description: '',
    dependsOn: [],
    impliedDependsOn: [],
    parent: null,
    replaces: null,
    tool: null,
    risk: null,
    doneWhen: null,
    waitsFor: null,
    irreversible: false,
    marks: {},
    dropped: false,
    faults: [],
  };
}

export function sameWording(one: StepContent, other: StepContent): boolean {
  return STEP_TEXT_FIELDS.every((field) => one[field] === other[field]);
}

export const DEPTHS: readonly Depth[] = ['light', 'standard', 'deep'];

export function deepest(...depths: (Depth | undefined)[]): Depth {
  return DEPTHS.findLast((depth) => depths.includes(depth)) ?? 'light';
}

// The content of one revision of a plan, without its progress.
import type { AffectedFile, Api, Depth, Flag, Risk } from './schema.ts';
import type { StepContent } from './step-fields.ts';

export interface PlannedCheck {
  text: string;
  /** Null for one that a person does. */
  command: string | null;
}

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
  /** Inferred from the notes and the steps. */
  checks: PlannedCheck[];
  estimatedLoc: number | null;
}

export interface PlanContent {
  fields: PlanFields;
  steps: readonly StepContent[];
}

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
    checks: [],
    estimatedLoc: null,
  },
  steps: [],
};

/** The fields without what was inferred from the plan's words. Revisions are compared and merged by these. */
export function statedFields(fields: PlanFields): PlanFields {
  return { ...fields, files: statedFiles(fields), checks: [] };
}

export function statedFiles({ files }: Pick<PlanFields, 'files'>): AffectedFile[] {
  return files.filter(({ inferred }) => !inferred);
}

export const DEPTHS: readonly Depth[] = ['light', 'standard', 'deep'];

export function deepest(...depths: (Depth | undefined)[]): Depth {
  return DEPTHS.findLast((depth) => depths.includes(depth)) ?? 'light';
}

// The content of one revision of a plan, without its progress.
import type { AffectedFile, Api, Depth, Flag, Risk } from './schema.ts';
import type { StepContent } from './step-fields.ts';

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
    estimatedLoc: null,
  },
  steps: [],
};

export const DEPTHS: readonly Depth[] = ['light', 'standard', 'deep'];

export function deepest(...depths: (Depth | undefined)[]): Depth {
  return DEPTHS.findLast((depth) => depths.includes(depth)) ?? 'light';
}

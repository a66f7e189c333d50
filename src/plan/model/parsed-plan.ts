// What a reader makes of a file. It holds only what the file says: `undefined` means "not stated",
// which a partial revision tells apart from "stated as none" (`null` or `[]`).
import type { Overlap, ProjectFacts } from './project-facts.ts';
import type { AffectedFile, Api, Depth, Finding, Flag, Risk, StepStatus } from './schema.ts';
import type { StepContent, StepDetail } from './step-fields.ts';

/**
 * Names a step: a number is a position in `ParsedPlan.steps`; a string is an id, looked up in the file
 * first and then in the plan being revised. An id that names nothing becomes `unknown_dependency`.
 */
export type StepRef = string | number;

export interface ParsedStep extends Partial<Pick<StepContent, StepDetail>> {
  /** The file's own id. The plan makes one up where there is none, and adds a suffix to a repeated one. */
  id?: string;
  /** Honoured in a reviewer's edit only. */
  uid?: string;
  title: string;
  description?: string;
  /** Stated dependencies. */
  dependsOn?: StepRef[];
  /** Dependencies inferred from order. Any that would close a cycle is dropped. */
  impliedDependsOn?: StepRef[];
  parent?: StepRef | null;
  replaces?: StepRef | null;
  /** The step that this one was split from. */
  partOf?: StepRef;
  /** As the file declares it, by field, risk line or flag. Readers do not infer it: the revision does. */
  irreversible?: boolean;
  status?: StepStatus;
  failure?: string;
  /** Where the step starts in the file, from 1. */
  line?: number;
}

export interface ParsedPlan {
  format: string;
  /** In a native format an unknown dependency or a repeated id is an error; elsewhere a warning. */
  native: boolean;
  /** The file has a "Steps (updated…)" heading. */
  partial: boolean;
  /** Remarks on style were asked for, whatever the format. */
  strict?: boolean;
  title?: string;
  goal?: string;
  /** What its Context or Summary section opens with. It stands in where no goal is labelled. */
  summary?: string;
  doneWhen?: string;
  assumptions?: string[];
  /** All the file's text that belongs to no step or field, as Markdown, free of status marks. */
  notes?: string;
  depth?: Depth;
  maxAttempts?: number;
  maxSteps?: number;
  steps: ParsedStep[];
  flags?: (Omit<Flag, 'step'> & { step?: StepRef })[];
  risks?: Risk[];
  apis?: Api[];
  files?: AffectedFile[];
  estimatedLoc?: number | null;
  /** Findings about the file itself, such as a missing key. */
  findings?: (Omit<Finding, 'step' | 'path'> & { step?: StepRef })[];
}

/** The agent's account of what it can do and where it runs: capabilities.md, environment.md and its project. */
export interface Inventory {
  capabilities?: string;
  environment?: string;
  facts?: ProjectFacts;
  overlaps?: Overlap[];
}

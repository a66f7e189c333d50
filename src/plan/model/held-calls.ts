// Tool calls that need a confirmation, and an agent's questions to the reviewer.
import type { Hazard, Span } from '../../shell/analysis.ts';
import type { Actor } from './schema.ts';

/** The irreversible step that guards a command, as the reviewer is told of it. */
export interface GuardOrigin {
  plan: string;
  planTitle: string;
  step: string;
  stepTitle: string;
  /** The guard's `key` and `text`. */
  key: string;
  command: string;
  /** What became of the step or its plan, such as "was skipped". Null while the step is open. */
  fate: string | null;
}

/** A call as the reviewer sees it. Calls stored by format version 1 have only the first four members. */
export interface CallDetails {
  tool: string;
  action: string;
  reason: string;
  worker: string | null;
  /** Covers the conversation, the whole text, the folder and the scripts that it runs. A yes is for this hash. */
  callHash?: string;
  /** Covers what it runs and where, but not its spelling. A no is for this hash. */
  effectHash?: string;
  /** The agent's own id for the call. */
  callId?: string;
  folder?: string;
  branch?: string;
  /** What the user last asked, and what the agent last said. Both are masked. */
  prompt?: string;
  lastWords?: string;
  hazards?: Hazard[];
  guards?: GuardOrigin[];
  /** The parts of a shell line that run a guarded command. */
  guardedSpans?: Span[];
  /** Set where an admin may allow this call for good. `scriptsHash` is empty if it runs no script. */
  allowable?: { project: string; scriptsHash: string };
  /** The files outside the plan that a yes adds to it. */
  addsFiles?: string[];
  /** Why an earlier confirmation of the step does not count for this call. */
  askedAgain?: string;
}

export type CallOutcome = 'ok' | 'failed' | 'interrupted' | 'unknown';

/** Every call that a hook held is one of these, whether it carries out a step, is unplanned or has no plan (rule 22). */
export interface HeldCall extends CallDetails {
  /** The `seq` of the event that held it. */
  id: number;
  /** The uid of the irreversible step that it carries out. */
  step: string | null;
  /** It starts that step, so the reviewer answers it as the step's confirmation. */
  startsStep: boolean;
  by: Actor;
  since: string;
  /** `lapsed`: its step changed, or another call took its place. `withdrawn`: the agent stopped waiting. */
  state: 'waiting' | 'confirmed' | 'declined' | 'used' | 'lapsed' | 'withdrawn';
  confirmedBy: readonly Actor[];
  comment: string | null;
  /** The `seq` of the reviewer's answer. */
  decidedSeq: number | null;
  /** Null until the result of a used call arrives. */
  outcome: CallOutcome | null;
}

/** It waits for an answer, or has a yes that is not used yet. */
export function isOpenCall({ state }: HeldCall): boolean {
  return state === 'waiting' || state === 'confirmed';
}

/** The calls that the reviewer answers one by one, and not as a step. */
export function unplannedCalls({ heldCalls }: { heldCalls: readonly HeldCall[] }): HeldCall[] {
  return heldCalls.filter(({ startsStep }) => !startsStep);
}

export interface Question {
  /** The `seq` of the event that asked it. */
  id: number;
  text: string;
  since: string;
  answer: string | null;
}

// The planner's requests and answers, shared by the server and the page.
import type { Inventory } from '../model/parsed-plan.ts';
import type { Depth } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';

export type TaskKind = 'general' | 'coding';

export interface Triage {
  level: 'skip' | Depth;
  kind: TaskKind;
  reasons: string[];
}

export interface TaskRequest {
  task: string;
  /** Triage chooses these two, unless they are given. With a depth, no task is skipped. */
  kind?: TaskKind;
  depth?: Depth;
  /** Anything that the model should know, such as retrieved code. */
  context?: string;
}

export interface PlannedTask {
  triage: Triage;
  /** A plan file: Markdown, or the decompose JSON for a coding task. Null where triage says to skip. */
  text: string | null;
  inventory?: Inventory;
}

export interface ProposalRequest {
  kind: 'replan' | 'split' | 'comments';
  /** The step's id or uid, except for `comments`. */
  step?: string;
  note?: string;
}

export interface Proposal {
  /** A partial revision, in Planhold's JSON. */
  text: string;
  summary: string;
  /** The revision that it was made from. */
  revision: number;
}

export interface PlanningOptions {
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
}

export interface PlannerStatus {
  isSet: boolean;
  /** Which model is used, or how to set one. */
  detail: string;
}

/** The model's address and key come from the server's settings, never from a request. */
export interface Planner {
  status(): PlannerStatus;
  plan(request: TaskRequest, options: PlanningOptions): Promise<PlannedTask>;
  propose(state: PlanState, request: ProposalRequest, options: PlanningOptions): Promise<Proposal>;
}

export type PlanningFailureCode =
  | 'model_timeout'
  | 'model_rate_limited'
  | 'model_unavailable'
  | 'model_unreachable'
  | 'model_refused'
  | 'invalid_answer';

/** The model gave no usable answer. */
export class PlanningError extends Error {
  override readonly name = 'PlanningError';
  readonly code: PlanningFailureCode;
  /** Its last answer as it came, if there was one, and what is wrong with that. */
  readonly raw: string | undefined;
  readonly faults: string[];

  constructor(code: PlanningFailureCode, detail: string, answer: { raw?: string; faults?: string[] } = {}) {
    super(detail);
    this.code = code;
    this.raw = answer.raw;
    this.faults = answer.faults ?? [];
  }
}

/** One line of the server's answer. The last is a result or a failure. */
export type PlanningLine<Result> =
  | { type: 'progress'; text: string }
  | { type: 'result'; result: Result }
  | { type: 'failure'; code: PlanningFailureCode; detail: string; raw?: string; faults: string[] };

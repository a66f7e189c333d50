// What Planhold saw of a run, as far as the log tells it. It never allows, completes or confirms anything.

export interface Work {
  /** Changing calls, as of the last event about them. The plan's JSON and the live stream have the exact count. */
  calls: number;
  /** Relative to the project's folder. */
  files: readonly string[];
}

export interface CheckResult {
  result: 'passed' | 'failed' | 'unclear';
  /** Files have changed since. */
  isStale: boolean;
  /** The `seq` of the call that ran it, or the reviewer who did it. */
  call?: number;
  by?: string;
}

export interface Usage {
  model?: string;
  inputTokens: number;
  outputTokens: number;
}

/** Why a plan left the inbox without being checked. */
export type LeftBecause = 'ended' | 'moved_on' | 'silent';

/** The key in `work` of the changes that fit no step. */
export const NO_STEP = '';

export interface ObservedRun {
  /** Null with no hook. */
  turn: 'working' | 'idle' | 'ended' | null;
  closingMessage: string | null;
  /** By step uid. */
  work: Readonly<Record<string, Work>>;
  /** What the user last asked in mid-run, and for each file what they had asked when it first changed. */
  prompt: string | null;
  filePrompts: ReadonlyMap<string, string>;
  /** The files off plan that the agent has changed back. */
  restored: readonly string[];
  /** By the check's text. */
  checks: ReadonlyMap<string, CheckResult>;
  leftBecause: LeftBecause | null;
  /** A reviewer sent the run back, and the agent has not ended a turn since. */
  isSentBack: boolean;
  /** A reviewer accepted the run, and nothing has reopened it since. */
  isAccepted: boolean;
  usage: Usage | null;
  commit: string | null;
}

export const NOTHING_OBSERVED: ObservedRun = {
  turn: null,
  closingMessage: null,
  work: {},
  prompt: null,
  filePrompts: new Map(),
  restored: [],
  checks: new Map(),
  leftBecause: null,
  isSentBack: false,
  isAccepted: false,
  usage: null,
  commit: null,
};

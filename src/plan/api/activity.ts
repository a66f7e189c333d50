// A run's calls, which are stored beside the plan's log.

import { sha256Hex } from '../text/hash.ts';
import type { CallCheckpoint } from './changes.ts';

export type Basis = 'reported' | 'todo' | 'inferred' | 'reviewer';

/** The code of the finding that an imported transcript has for a call with `wouldHold`. */
export const WOULD_HOLD = 'would_have_held';

export interface ActivityCall {
  /** Its place among the plan's calls and notes, from 1. */
  seq: number;
  /** The agent's own id for it. */
  callId: string | null;
  at: string;
  tool: string;
  /** The command, or what the tool was used on. It is masked. */
  summary: string;
  /** Relative to the project's folder. */
  paths: string[];
  /** A step's uid in the store, and its id in the API. */
  step: string | null;
  basis: Basis | null;
  outcome: 'running' | 'ok' | 'failed' | 'refused' | 'interrupted';
  exitCode: number | null;
  durationMs: number | null;
  worker: string | null;
  /** False for a call that only reads. */
  changes: boolean;
  /** The end of a failure's output, or why it was refused. */
  error?: string;
  /** The agent did not say how it ended. */
  isResultUnknown?: true;
  /** Its patches are stored apart, and `hash` is theirs. */
  checkpoint?: Omit<CallCheckpoint, 'files'> & { hash: string };
  /** Why a changing call has none. */
  noCheckpoint?: string;
  /** In an imported transcript: why Planhold would have held it. */
  wouldHold?: string;
}

/** `prompt`: the user's words. `closing`: the agent's, at the end of a turn. `gap`: calls that were not recorded. */
export interface ActivityNote {
  seq: number;
  at: string;
  kind: 'prompt' | 'closing' | 'gap';
  text: string;
}

export type ActivityEntry = ActivityCall | ActivityNote;

export function isCall(entry: ActivityEntry): entry is ActivityCall {
  return 'tool' in entry;
}

export interface ActivityPage {
  calls: ActivityCall[];
  notes: ActivityNote[];
  hasMore: boolean;
}

/** What changes with every call, and so is not in the log. */
export interface LiveRun {
  /** It grows with each change to the plan's calls. */
  version: number;
  /** It grows when the run's file changes, their steps or their undos do. */
  changesVersion: number;
  /** The `seq` of the newest entry. */
  lastSeq: number;
  lastAt: string | null;
  /** Changing calls, by step uid. */
  calls: Record<string, number>;
  /** The uid of the step that the newest changing call belongs to. */
  current: string | null;
  /** The newest call that has not ended. */
  running: Pick<ActivityCall, 'seq' | 'tool' | 'summary' | 'at' | 'step'> | null;
  /** A command that has failed three times or more, and has not succeeded since. */
  repeatedFailure: { summary: string; times: number } | null;
}

/** What an `activity_sealed` event names. A call's step is left out: a reviewer may move it, and the log records that. */
export function hashOfEntries(entries: readonly ActivityEntry[]): string {
  return sha256Hex(JSON.stringify(entries.map((entry) => ({ ...entry, step: undefined, basis: undefined }))));
}

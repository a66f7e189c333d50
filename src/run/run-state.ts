// What recording a plan's calls must remember from one call to the next. It is stored as JSON beside the plan.

import type { ActivityCall, LiveRun } from '../plan/api/activity.ts';
import type { CheckResult } from '../plan/model/observed.ts';
import { type Clues, NO_TRAIL, type Trail } from './attribute.ts';
import type { CheckMatch } from './checks.ts';
import type { Originals } from './restored.ts';

export interface OpenCall {
  entry: ActivityCall;
  clues: Clues;
  checks: CheckMatch[];
}

export interface RunState {
  originals?: Originals;
  version: number;
  changesVersion?: number;
  lastSeq: number;
  lastAt: string | null;
  /** The calls that run or wait, by the id that their result will have. */
  open: Record<string, OpenCall>;
  /** Changing calls that have ended, by step uid. */
  calls: Record<string, number>;
  current: string | null;
  trail: Trail;
  /** The commands that have failed since they last succeeded, oldest first. */
  failures: { summary: string; times: number }[];
  /** The ids of the newest checkpoints, by which a result that is sent again is known. */
  checkpoints?: string[];
  /** For a check whose commands are run one by one: each one's result since files last changed. */
  checkParts?: Record<string, (CheckResult['result'] | null)[]>;
  /** The last entry that a hash in the log covers. */
  sealed: number;
}

export const NEW_RUN: RunState = {
  version: 0,
  lastSeq: 0,
  lastAt: null,
  open: {},
  calls: {},
  current: null,
  trail: NO_TRAIL,
  failures: [],
  sealed: 0,
};

const TIMES_TO_POINT_OUT = 3;

export function runningCalls({ open }: RunState): ActivityCall[] {
  return Object.values(open).flatMap(({ entry }) => (entry.outcome === 'running' ? entry : []));
}

export function liveRunOf(run: RunState): LiveRun {
  const { version, lastSeq, lastAt, calls, current, failures } = run;
  const newest = runningCalls(run)
    .toSorted((a, b) => a.seq - b.seq)
    .at(-1);
  const running = newest
    ? { seq: newest.seq, tool: newest.tool, summary: newest.summary, at: newest.at, step: newest.step }
    : null;
  return {
    version,
    changesVersion: run.changesVersion ?? 0,
    lastSeq,
    lastAt,
    calls,
    current,
    running,
    repeatedFailure: failures.findLast(({ times }) => times >= TIMES_TO_POINT_OUT) ?? null,
  };
}

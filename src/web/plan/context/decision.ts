// The reviewer's actions, and when the page offers each. The server enforces what is allowed.

import { needsConfirmation, openConfirmation } from '../../../plan/model/confirmation.ts';
import { findContent, isGroup } from '../../../plan/model/graph.ts';
import { runOf, stepOf } from '../../../plan/model/runs.ts';
import type { Actor } from '../../../plan/model/schema.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { errorsOf, isClosed } from '../../../plan/model/status.ts';
import { asksToBeChecked } from '../../../plan/views/run-view.ts';

export type PlanAct =
  | 'approve'
  | 'request_changes'
  | 'reject'
  | 'pause'
  | 'resume'
  | 'unblock'
  | 'cancel'
  | 'release'
  | 'redirect'
  | 'accept'
  | 'send_back';
export type StepAct =
  'confirm' | 'decline' | 'revoke' | 'fail' | 'skip' | 'keep' | 'mark' | 'clear' | 'pivot' | 'unexpected';

/** A decision on a held call or a question. */
export type HeldCallDecision = { act: 'confirm' | 'decline' | 'answer'; itemId: number; step?: undefined };
/** `atOnce` asks for no dialog, where one would have nothing to say. */
type PlanDecision = { act: PlanAct; step?: undefined; atOnce?: true };
export type Decision = HeldCallDecision | PlanDecision | { act: StepAct; step: string };

function offered<Act extends string>(conditions: Record<Act, boolean>): Act[] {
  return (Object.keys(conditions) as Act[]).filter((act) => conditions[act]);
}

export function planActs(state: PlanState): PlanAct[] {
  if (state.outcome) return [];
  if (state.isDraft) return ['release', 'cancel'];
  const inReview = state.review !== null;
  const isOver = asksToBeChecked(state);
  return offered<PlanAct>({
    approve: inReview && errorsOf(state).length === 0,
    request_changes: true,
    redirect: true,
    reject: inReview,
    pause: !state.paused,
    resume: state.paused,
    unblock: state.block !== null,
    cancel: true,
    release: false,
    accept: isOver,
    send_back: isOver,
  });
}

export function stepActs(state: PlanState, uid: string): StepAct[] {
  if (isClosed(state) || !findContent(state.graph, uid) || state.graph.replacedBy.has(uid)) return [];
  const step = stepOf(state, uid);
  const { content, run } = step;
  const runnable = !isGroup(state.graph, uid) && !state.isDraft;
  const toDo = run.status === 'pending' || run.status === 'failed';
  return offered<StepAct>({
    confirm: runnable && needsConfirmation(step),
    decline: runnable && needsConfirmation(step) && (run.status === 'pending' || isAskedFor(state, uid)),
    revoke: runnable && openConfirmation(run) !== undefined,
    keep: run.flagged,
    fail: runnable && run.status !== 'failed' && run.status !== 'cancelled',
    skip: !state.isDraft && (run.progress ? run.progress.pending + run.progress.failed > 0 : toDo),
    mark: toDo && !content.irreversible,
    clear: toDo && content.irreversible && !content.marks.policy,
    pivot: runnable && run.status === 'failed',
    unexpected: runnable && run.status === 'completed' && !state.outcome,
  });
}

export function isAskedFor(state: PlanState, uid: string): boolean {
  return state.requests.some(({ step }) => step === uid);
}

/** The reviewer who gave the first of two required confirmations. */
export function firstConfirmer(state: PlanState, uid: string): Actor | undefined {
  const open = openConfirmation(runOf(state, uid));
  return open?.state === 'awaiting_second' ? open.by : undefined;
}

/** The step whose confirmation the bar offers: the chosen one if it is asked for, else the longest waiting. */
export function stepInBar(state: PlanState, selected: string | null): string | undefined {
  if (state.outcome || state.isDraft || state.block || state.review) return undefined;
  return (state.requests.find(({ step }) => step === selected) ?? state.requests[0])?.step;
}

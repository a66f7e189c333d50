// What a reviewer can do, and when it is worth offering. The server alone says what is allowed.
import { needsConfirmation, validConfirmation } from '../../plan/confirmation.ts';
import { findContent, isGroup } from '../../plan/graph.ts';
import { stepOf } from '../../plan/runs.ts';
import type { PlanState } from '../../plan/state.ts';
import { errorsOf, isClosed } from '../../plan/status.ts';

export type PlanAct = 'approve' | 'request_changes' | 'reject' | 'pause' | 'resume' | 'unblock' | 'cancel' | 'release';
export type StepAct = 'confirm' | 'decline' | 'revoke' | 'fail' | 'skip' | 'keep' | 'mark' | 'clear';

export type Decision = { act: PlanAct; step?: undefined } | { act: StepAct; step: string };

function offered<Act extends string>(conditions: Record<Act, boolean>): Act[] {
  return (Object.keys(conditions) as Act[]).filter((act) => conditions[act]);
}

export function planActs(state: PlanState): PlanAct[] {
  if (state.outcome) return [];
  if (state.isDraft) return ['release', 'cancel'];
  const inReview = state.review !== null;
  return offered<PlanAct>({
    approve: inReview && errorsOf(state).length === 0,
    request_changes: true,
    reject: inReview,
    pause: !state.paused,
    resume: state.paused,
    unblock: state.block !== null,
    cancel: true,
    release: false,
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
    revoke: runnable && validConfirmation(run) !== undefined,
    keep: run.flagged,
    fail: runnable && run.status !== 'failed' && run.status !== 'cancelled',
    skip: !state.isDraft && (run.progress ? run.progress.pending + run.progress.failed > 0 : toDo),
    mark: toDo && !content.irreversible,
    clear: toDo && content.irreversible,
  });
}

export function isAskedFor(state: PlanState, uid: string): boolean {
  return state.requests.some(({ step }) => step === uid);
}

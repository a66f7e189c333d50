// Rules 2, 16 and 17: pausing, blocking and ending a plan.
import { Problem } from '../model/problem.ts';
import { openCount } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import { isClosed } from '../model/status.ts';
import { counted } from '../text/wording.ts';
import { idOf } from '../views/plan-view.ts';
import { planClosed, refuseIfFinished } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export interface ResumeCommand {
  type: 'resume';
  hold?: 'pause' | 'block';
  maxAttempts?: number;
  maxSteps?: number | null;
  comment?: string;
}

/** Why no step of this plan may start now, if that is so. */
export function holdOn(state: PlanState): Problem | undefined {
  if (state.outcome) return planClosed(state);
  if (state.isDraft) return new Problem('awaiting_review', 'The plan is a draft. Wait until a reviewer releases it.');
  if (state.paused) return new Problem('paused', 'The plan is paused. Wait until a reviewer resumes it.');
  if (state.block) return new Problem('blocked', `${state.block.reason} Wait until a reviewer lets the plan go on.`);
  if (state.review?.changesRequested) {
    const asked = state.comments.find(({ seq }) => seq === state.lastReviewSeq);
    const detail = `The reviewer asked for changes${asked ? ` ("${asked.text}")` : ''}. Send a revised plan.`;
    return new Problem('changes_requested', detail);
  }
  if (!state.review) return undefined;
  const detail = state.review.reasons.includes('errors')
    ? 'The plan has errors and is held in review. Send a revision that mends them.'
    : `Revision ${state.revision} awaits review. Wait until a reviewer approves it.`;
  return new Problem('awaiting_review', detail);
}

export function blockForStarts(tx: Transaction, uid: string): void {
  const { state } = tx;
  const reason = `Step ${idOf(state, uid)} would pass the limit of ${counted(state.maxSteps ?? 0, 'step')}.`;
  if (!state.block) tx.emit('plan_blocked', { cause: 'max_steps', step: uid, reason });
}

export function pause(tx: Transaction, comment?: string): void {
  refuseIfFinished(tx.state);
  if (!tx.state.paused) tx.emit('plan_paused', { comment: comment?.trim() || null });
}

export function resume(tx: Transaction, command: ResumeCommand): void {
  const { state } = tx;
  refuseIfFinished(state);
  const hasNumbers = command.maxAttempts !== undefined || command.maxSteps !== undefined;
  // One call lifts one hold. New limits answer a block; otherwise it is the hold that the status shows.
  const hold = command.hold ?? (state.block && (hasNumbers || !state.paused) ? 'block' : 'pause');
  const isHeld = hold === 'block' ? state.block !== null : state.paused;
  if (!isHeld && !hasNumbers) {
    const detail = `The plan is not ${command.hold ? `held by a ${hold}` : 'paused or blocked'}.`;
    throw new Problem('not_held', state.review ? `${detail} Its review ends only with a decision.` : detail);
  }

  let maxSteps = command.maxSteps === undefined ? state.maxSteps : command.maxSteps;
  const outOfStarts = hold === 'block' && state.block?.cause === 'max_steps';
  if (outOfStarts && maxSteps !== null) maxSteps = Math.max(maxSteps, state.starts + 1);
  changeLimits(tx, command.maxAttempts ?? state.maxAttempts, maxSteps);
  if (isHeld) tx.emit('plan_resumed', { hold, comment: command.comment?.trim() || null });
}

export function changeLimits(tx: Transaction, maxAttempts: number, maxSteps: number | null): void {
  const { state } = tx;
  if (maxAttempts === state.maxAttempts && maxSteps === state.maxSteps) return;
  tx.emit('limits_changed', { maxAttempts, maxSteps });
}

export function cancel(tx: Transaction, comment?: string): void {
  if (tx.state.outcome === 'cancelled') return;
  refuseIfFinished(tx.state);
  tx.emit('plan_cancelled', { comment: comment?.trim() || null });
}

export function release(tx: Transaction): void {
  refuseIfFinished(tx.state);
  if (!tx.state.isDraft) throw new Problem('not_held', 'The plan is no draft, so there is nothing to release.');
  tx.emit('plan_released', {});
}

/** Runs after every command (rule 17). */
export function updateCompletion(tx: Transaction): void {
  const { state } = tx;
  if (isClosed(state)) return;
  if (state.isLoneCall && state.progress.failed > 0) tx.emit('plan_cancelled', { comment: null });
  const finished = !state.review && !state.isDraft && (openCount(state.progress) === 0 || state.observed.isAccepted);
  if (finished && !state.outcome) tx.emit('plan_completed', {});
  if (!finished && state.outcome) tx.emit('plan_reopened', {});
}

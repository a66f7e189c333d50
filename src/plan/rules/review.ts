// Rules 3 to 5: the review hold.

import type { ReviewDecision } from '../events/events.ts';
import { sameMembers } from '../model/equality.ts';
import { Problem } from '../model/problem.ts';
import type { EditMode, ReviewReason } from '../model/state.ts';
import { errorsOf } from '../model/status.ts';
import { refuseIfFinished, refuseIfStale } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export interface ReviewCommand {
  type: 'review';
  revision: number;
  decision: ReviewDecision;
  comment?: string;
  editMode?: EditMode;
  holdToPlan?: boolean;
}

export function review(tx: Transaction, command: ReviewCommand): void {
  const { state } = tx;
  refuseIfFinished(state);
  refuseIfStale(state, command.revision);
  // If two reviewers answer at once, the first wins. Requesting changes is still allowed: it reopens the review.
  if (!state.review && state.approvedRevision === state.revision && command.decision !== 'request_changes') {
    const detail = `Revision ${state.revision} has already been approved. To stop the plan, pause or cancel it.`;
    throw new Problem('already_decided', detail);
  }
  const [error] = errorsOf(state);
  if (error && command.decision === 'approve') {
    throw new Problem('plan_has_errors', `${error.message} Edit the plan, or request changes.`);
  }
  const comment = command.comment?.trim() || null;
  tx.emit('review_decided', {
    revision: state.revision,
    decision: command.decision,
    comment,
    ...(command.editMode && { editMode: command.editMode }),
    ...(command.holdToPlan !== undefined && { holdToPlan: command.holdToPlan }),
  });
}

/** Adds reasons to the review. `answered`: the agent has revised, so the request for changes ends. */
export function openReview(tx: Transaction, added: readonly ReviewReason[], answered = false): void {
  const { review: open, revision } = tx.state;
  const reasons = [...new Set([...(open?.reasons ?? []), ...added])];
  const changesRequested = !answered && open?.changesRequested === true;
  const same = open && sameMembers(open.reasons, reasons) && open.changesRequested === changesRequested;
  if (reasons.length > 0 && !same) tx.emit('review_opened', { revision, reasons, changesRequested });
}

/** Holds a plan that has errors, and releases one whose errors were its only hold (rule 5). */
export function updateErrorHold(tx: Transaction): void {
  const { state } = tx;
  if (errorsOf(state).length > 0) openReview(tx, ['errors']);
  else if (state.review?.reasons.includes('errors')) {
    const { revision } = state;
    const reasons = state.review.reasons.filter((reason) => reason !== 'errors');
    if (reasons.length === 0) tx.emit('review_lifted', { revision });
    else tx.emit('review_opened', { revision, reasons, changesRequested: state.review.changesRequested });
  }
}

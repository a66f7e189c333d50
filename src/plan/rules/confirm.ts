// Rule 11: confirming an irreversible step.
import { currentAttempt, fingerprintOf, openConfirmation } from '../model/confirmation.ts';
import { Problem } from '../model/problem.ts';
import { recordFailure } from './failure.ts';
import { findLeaf, refuseIfClosed, refuseIfReplaced } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export interface ConfirmCommand {
  type: 'confirm';
  step: string;
  fingerprint: string;
  decision: 'confirm' | 'decline' | 'revoke';
  comment?: string;
  /** The revision on the reviewer's screen: the fingerprint does not cover the steps before this one. */
  revision?: number;
}

export function confirm(tx: Transaction, command: ConfirmCommand): void {
  const { state } = tx;
  refuseIfClosed(state);
  const step = findLeaf(state, command.step);
  const { content, run } = step;
  const stale = (why: string): Problem => new Problem('stale_confirmation', `Step ${content.id} ${why}`);
  if (!content.irreversible) {
    throw new Problem('not_irreversible', `Step ${content.id} is not irreversible, so it needs no confirmation.`);
  }
  refuseIfReplaced(state, step);
  if (run.status === 'cancelled') throw stale('is cancelled.');
  if (run.status !== 'pending' && run.status !== 'failed') throw stale('has already started.');

  const comment = command.comment?.trim() || null;
  const given = openConfirmation(run);
  if (command.decision === 'revoke') {
    if (!given) throw new Problem('not_confirmed', `Step ${content.id} has no confirmation to take back.`);
    tx.emit('confirmation_revoked', { step: content.uid, comment });
    return;
  }
  const fingerprint = fingerprintOf(step);
  if (command.fingerprint !== fingerprint || (command.revision ?? state.revision) !== state.revision) {
    throw stale('or its action changed since you saw it. Read it again, then decide.');
  }
  const answer = { step: content.uid, fingerprint, action: run.action, attempt: currentAttempt(run), comment };
  if (command.decision === 'confirm') {
    if (given?.state === 'valid') return;
    const needsTwo = tx.policy.twoReviewers === true;
    if (needsTwo && given?.by.id === tx.context.actor.id) {
      throw new Problem(
        'second_reviewer_needed',
        `You have confirmed step ${content.id}. The policy asks for another reviewer too.`,
      );
    }
    tx.emit('confirmation_given', needsTwo && !given ? { ...answer, first: true } : answer);
    return;
  }
  if (given) tx.emit('confirmation_revoked', { step: content.uid, comment: null });
  tx.emit('confirmation_declined', answer);
  recordFailure(tx, content.uid, { reason: comment ?? 'Declined by the reviewer.', declined: true });
}

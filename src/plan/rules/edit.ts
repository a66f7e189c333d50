// A reviewer's edit, and the decision that goes with it: both are recorded, or neither is.
import type { PlanEdit } from '../edit/editable.ts';
import { revisionOf } from '../edit/revision.ts';
import { changeLimits, release } from './holds.ts';
import { refuseIfClosed, refuseIfStale } from './lookup.ts';
import { review } from './review.ts';
import { applyEdit } from './revise.ts';
import type { Decision } from './transaction.ts';

export interface EditCommand {
  type: 'edit';
  /** The revision that the edit was made on. */
  revision: number;
  edit: PlanEdit;
  decision?: 'approve' | 'request_changes' | 'release';
  comment?: string;
}

export function editPlan(decision: Decision, command: EditCommand): void {
  const { state, policy } = decision;
  const { edit, comment } = command;
  refuseIfClosed(state);
  refuseIfStale(state, command.revision);
  applyEdit(decision, revisionOf(state, edit, policy), { source: null, partial: true });
  const { maxAttempts = state.maxAttempts, maxSteps = state.maxSteps } = edit.fields;
  changeLimits(decision, maxAttempts, maxSteps);
  if (command.decision === 'release') release(decision);
  else if (command.decision) {
    review(decision, { type: 'review', revision: decision.state.revision, decision: command.decision, comment });
  }
}

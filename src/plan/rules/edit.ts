// A reviewer's edit, and the decision that goes with it: both are recorded, or neither is.

import type { PlanEdit } from '../edit/editable.ts';
import { revisionOf } from '../edit/revision.ts';
import type { EditMode } from '../model/state.ts';
import { changeLimits, release } from './holds.ts';
import { refuseIfClosed, refuseIfStale } from './lookup.ts';
import { review } from './review.ts';
import { applyEdit } from './revise.ts';
import type { Transaction } from './transaction.ts';

export interface EditCommand {
  type: 'edit';
  /** The revision that the edit was made on. */
  revision: number;
  edit: PlanEdit;
  decision?: 'approve' | 'request_changes' | 'release';
  comment?: string;
  editMode?: EditMode;
  holdToPlan?: boolean;
}

export function editPlan(tx: Transaction, command: EditCommand): void {
  const { state, policy } = tx;
  const { edit, comment, editMode, holdToPlan } = command;
  refuseIfClosed(state);
  refuseIfStale(state, command.revision);
  applyEdit(tx, revisionOf(state, edit, policy), { source: null, partial: true });
  const { maxAttempts = state.maxAttempts, maxSteps = state.maxSteps } = edit.fields;
  changeLimits(tx, maxAttempts, maxSteps);
  if (command.decision === 'release') release(tx);
  else if (command.decision) {
    review(tx, {
      type: 'review',
      revision: tx.state.revision,
      decision: command.decision,
      comment,
      editMode,
      holdToPlan,
    });
  }
}

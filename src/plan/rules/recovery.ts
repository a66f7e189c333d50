// Rule 20: a reviewer's answers to a failure, and a change of direction.

import { Problem } from '../model/problem.ts';
import type { PlanState } from '../model/state.ts';
import type { StepContent } from '../model/step-fields.ts';
import { idOf } from '../views/plan-view.ts';
import { findLeaf, refuseIfFinished, refuseIfReplaced, refuseIfStale } from './lookup.ts';
import { editInPlace } from './revise.ts';
import type { Transaction } from './transaction.ts';

export interface FollowUpCommand {
  type: 'retry' | 'hand-back';
  step: string;
  comment?: string;
}

export interface PivotCommand {
  type: 'pivot';
  step: string;
  revision: number;
  title: string;
  description?: string;
  tool?: string;
}

export interface RedirectCommand {
  type: 'redirect';
  revision: number;
  goal: string;
  comment?: string;
}

/** Finds the failed step, and lifts the block that its failures caused: the reviewer has now said how to go on. */
function resolveFailure(tx: Transaction, name: string): StepContent {
  const { state } = tx;
  refuseIfFinished(state);
  const step = findLeaf(state, name);
  const { content, run } = step;
  refuseIfReplaced(state, step);
  if (run.status !== 'failed') {
    throw new Problem('not_failed', `Step ${content.id} is not failed now. Look at the plan again.`);
  }
  if (state.block?.cause === 'max_attempts' && state.block.step === content.uid) {
    tx.emit('plan_resumed', { hold: 'block', comment: null });
  }
  return content;
}

export function followUp(tx: Transaction, { type, step, comment }: FollowUpCommand): void {
  const { uid } = resolveFailure(tx, step);
  tx.emit(type === 'retry' ? 'step_reset' : 'step_handed_back', { step: uid, comment: comment?.trim() || null });
}

/** 3 gives 3b, and 3b gives 3c. */
function pivotIdOf({ graph }: PlanState, { id, replaces }: StepContent): string {
  const stem = replaces ? id.replace(/[b-z]$/, '') : id;
  for (let count = 0; ; count += 1) {
    const candidate = stem + (count < 25 ? String.fromCharCode(98 + count) : `-${count}`);
    if (!graph.uidOf.has(candidate)) return candidate;
  }
}

export function pivot(tx: Transaction, { step, revision, title, description, tool }: PivotCommand): void {
  refuseIfStale(tx.state, revision);
  const failed = resolveFailure(tx, step);
  const id = pivotIdOf(tx.state, failed);
  // A uid that the plan does not know makes it a new step, whatever its title.
  const replacement = { uid: 'new', id, title, description, tool, doneWhen: failed.doneWhen, replaces: failed.id };
  editInPlace(tx, { steps: [{ ...replacement, parent: failed.parent && idOf(tx.state, failed.parent) }] });
}

export function redirect(tx: Transaction, { revision, goal, comment = '' }: RedirectCommand): void {
  refuseIfFinished(tx.state);
  refuseIfStale(tx.state, revision);
  if (goal === tx.state.content.fields.goal) {
    throw new Problem('invalid_request', 'That is the goal already. To keep it, request changes instead.');
  }
  editInPlace(tx, { goal });
  tx.emit('review_decided', {
    revision: tx.state.revision,
    decision: 'request_changes',
    comment: `The goal has changed. Re-plan from the top, and keep the finished steps. ${comment.trim()}`.trim(),
  });
}

// Rule 22: the life of a held call. The gate decides which calls to hold; these rules decide when one may run.
import { guardsOf } from '../guards/guards.ts';
import { fingerprintOf, isConfirmed } from '../model/confirmation.ts';
import { type CallDetails, type HeldCall, isOpenCall } from '../model/held-calls.ts';
import { Problem } from '../model/problem.ts';
import { runOf, stepOf } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import { blockForStarts, holdOn } from './holds.ts';
import { lapseConfirmations } from './lapse.ts';
import { refuseIfFinished, refuseIfTooMany } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export type CallCommand =
  | { type: 'hold_call'; call: CallDetails; step?: string; startsStep?: boolean }
  | { type: 'use_call'; call: number; callId?: string }
  /** The step's own confirmation, given before the call was made, lets it through. */
  | { type: 'cover_call'; call: CallDetails; step: string }
  | { type: 'withdraw_call'; call: number };

export interface ConfirmCallCommand {
  type: 'confirm_call';
  call: number;
  decision: 'confirm' | 'decline';
  comment?: string;
}

export function findCall(state: PlanState, id: number): HeldCall {
  const call = state.heldCalls.find((other) => other.id === id);
  if (!call) throw new Problem('not_found', `The plan has no unplanned call ${id}.`);
  return call;
}

/** Whether enough reviewers have said yes. A two-reviewer policy also applies to a yes older than the policy. */
export function isCallConfirmed({ state, confirmedBy }: HeldCall, twoReviewers = false): boolean {
  return state === 'confirmed' && confirmedBy.length >= (twoReviewers ? 2 : 1);
}

function holdCall(tx: Transaction, { call, step, startsStep }: CallCommand & { type: 'hold_call' }): void {
  refuseIfTooMany(tx.state.heldCalls.filter(({ state }) => state === 'waiting').length, 'calls');
  if (!step || !startsStep) {
    tx.emit('call_held', { ...call, step });
    return;
  }
  lapseConfirmations(tx, [step], call.askedAgain ?? 'Another action was asked for.');
  const { content, run } = stepOf(tx.state, step);
  const fingerprint = fingerprintOf({ content, run: { ...run, call: tx.state.seq + 1 } }, call.action);
  tx.emit('confirmation_requested', { step, fingerprint, action: call.action, worker: call.worker, call });
}

/** Starts the step unless it has started already. False where that would pass the plan's limit of steps. */
function startStep(tx: Transaction, uid: string, { action, worker }: CallDetails): boolean {
  const { maxSteps, starts } = tx.state;
  const { status, attempts } = runOf(tx.state, uid);
  if (status !== 'pending' && status !== 'failed') return true;
  if (maxSteps !== null && starts >= maxSteps) {
    blockForStarts(tx, uid);
    tx.refusal = holdOn(tx.state);
    return false;
  }
  tx.emit('step_started', { step: uid, attempt: attempts + 1, action, worker });
  return true;
}

const notConfirmed = (): Problem => new Problem('awaiting_confirmation', 'No reviewer has confirmed this call.');

function useCall(tx: Transaction, { call: id, callId }: CallCommand & { type: 'use_call' }): void {
  const call = findCall(tx.state, id);
  if (!isCallConfirmed(call, tx.policy.twoReviewers)) throw notConfirmed();
  if (call.step && call.startsStep && !startStep(tx, call.step, call)) return;
  tx.emit('call_used', { call: id, callId });
}

/** Whether the step has a yes that was given for no particular call, and that no call has used. */
export function hasUnusedStepConfirmation(state: PlanState, uid: string, twoReviewers = false): boolean {
  const step = stepOf(state, uid);
  const { status, attempts, confirmations, action, call } = step.run;
  if (call !== null) return false;
  if (status !== 'in_progress') return isConfirmed(step, action, { twoReviewers });
  const given = confirmations.at(-1);
  return given?.state === 'used' && given.attempt === attempts && state.spentAttempts[uid] !== attempts;
}

function coverCall(tx: Transaction, { call, step }: CallCommand & { type: 'cover_call' }): void {
  if (!hasUnusedStepConfirmation(tx.state, step, tx.policy.twoReviewers)) throw notConfirmed();
  if (startStep(tx, step, call)) tx.emit('call_covered', { ...call, step, attempt: runOf(tx.state, step).attempts });
}

function withdrawCall(tx: Transaction, id: number): void {
  const call = findCall(tx.state, id);
  if (!isOpenCall(call)) return;
  tx.emit('call_withdrawn', { call: id });
  if (call.step && call.startsStep) lapseConfirmations(tx, [call.step], 'The agent stopped waiting.');
  if (tx.state.isLoneCall && !tx.state.outcome) tx.emit('plan_cancelled', { comment: null, withdrawn: true });
}

export function applyCallCommand(tx: Transaction, command: CallCommand): void {
  if (command.type === 'withdraw_call') {
    withdrawCall(tx, command.call);
    return;
  }
  const hold = holdOn(tx.state);
  if (hold) throw hold;
  if (command.type === 'hold_call') holdCall(tx, command);
  else if (command.type === 'use_call') useCall(tx, command);
  else coverCall(tx, command);
}

const ENDED_AS = {
  used: 'was already made',
  declined: 'was already declined',
  lapsed: 'no longer waits',
  withdrawn: 'was withdrawn',
};

export function confirmCall(tx: Transaction, command: ConfirmCallCommand): void {
  refuseIfFinished(tx.state);
  const call = findCall(tx.state, command.call);
  if (call.startsStep) throw new Problem('not_found', `Call ${call.id} starts a step. Confirm that step.`);
  if (call.state !== 'waiting' && call.state !== 'confirmed') {
    throw new Problem('stale_confirmation', `That call ${ENDED_AS[call.state]}.`);
  }
  const answer = { call: call.id, comment: command.comment?.trim() || null };
  if (command.decision === 'decline') {
    tx.emit('call_decided', { ...answer, state: 'declined' });
    return;
  }
  if (call.state === 'confirmed') return;
  const [first] = call.confirmedBy;
  const needsTwo = tx.policy.twoReviewers === true;
  if (needsTwo && first?.id === tx.context.actor.id) {
    const detail = 'You have confirmed this call. The policy asks for another reviewer too.';
    throw new Problem('second_reviewer_needed', detail);
  }
  tx.emit('call_decided', { ...answer, state: needsTwo && !first ? 'waiting' : 'confirmed' });
}

/** Rule 29: puts an allowance on record. The server then adds it to the project's policy. */
export function allowCall(tx: Transaction, id: number): void {
  if (tx.context.actor.role !== 'admin')
    throw new Problem('forbidden', 'Only an admin can stop Planhold asking about a call.');
  const call = findCall(tx.state, id);
  if (!call.allowable) {
    throw new Problem(
      'forbidden',
      'This call is always asked about: a step guards it, a policy lists it, or it would lose uncommitted work or change Planhold itself.',
    );
  }
  if (call.state === 'declined') throw new Problem('stale_confirmation', 'That call was declined.');
  tx.emit('call_allowed', { call: id, action: call.action });
}

/** Rule 26. It is allowed on a finished plan, since guards outlive their plan. */
export function stopGuarding(tx: Transaction, key: string): void {
  const guard = guardsOf(tx.state).find((other) => other.key === key);
  if (!guard) throw new Problem('not_found', 'This plan does not guard that command, or no longer does.');
  if (tx.policy.twoReviewers && tx.context.actor.role !== 'admin') {
    throw new Problem(
      'forbidden',
      'The policy asks two reviewers to confirm irreversible steps, so only an admin can end a guard.',
    );
  }
  tx.emit('guard_ended', { key, command: guard.text });
}

// Rule 22: the result of a confirmed call becomes the result of its step.
import { guardsOfStep } from '../guards/guards.ts';
import type { CallOutcome } from '../model/held-calls.ts';
import { stepOf } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import { recordFailure } from './failure.ts';
import { findCall } from './held-calls.ts';
import type { Transaction } from './transaction.ts';

export interface EndCallCommand {
  type: 'end_call';
  call: number;
  outcome: CallOutcome;
  /** The end of a failure's output, masked. */
  error?: string;
}

/** A step may quote several commands, and is done only when each has succeeded. */
function hasRunEveryCommand(state: PlanState, uid: string): boolean {
  const succeeded = state.heldCalls.filter(({ step, outcome }) => step === uid && outcome === 'ok');
  const ran = new Set(succeeded.flatMap(({ guards = [] }) => guards.map(({ key }) => key)));
  return guardsOfStep(stepOf(state, uid).content, state.content).every(({ key }) => ran.has(key));
}

export function endCall(tx: Transaction, { call: id, outcome, error }: EndCallCommand): void {
  const call = findCall(tx.state, id);
  if (call.state !== 'used' || call.outcome) return;
  tx.emit('call_ended', { call: id, outcome });
  if (!call.step || !tx.state.graph.positionOf.has(call.step)) return;
  const { content, run } = stepOf(tx.state, call.step);
  if (run.status !== 'in_progress' || outcome === 'unknown') return;
  if (outcome !== 'ok') {
    const reason = outcome === 'interrupted' ? 'The user interrupted its call.' : error || 'Its call failed.';
    recordFailure(tx, content.uid, { reason, byCall: true });
  } else if (hasRunEveryCommand(tx.state, content.uid)) {
    const unverified = content.doneWhen ? true : undefined;
    tx.emit('step_completed', { step: content.uid, attempt: run.attempts, evidence: null, unverified, byCall: true });
  }
}

// A policy's reminders and deadlines. A deadline rejects or declines; it never approves.
import { fingerprintOf } from '../model/confirmation.ts';
import { timersFor } from '../model/policy.ts';
import type { Ask } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import type { Policy } from '../model/team.ts';
import { counted } from '../text/wording.ts';
import { asksOf } from '../views/summary.ts';
import { confirm } from './confirm.ts';
import { confirmCall } from './held-calls.ts';
import { findStep } from './lookup.ts';
import { review } from './review.ts';
import type { Transaction } from './transaction.ts';

/** When `enforceTimers` next has something to do, in epoch milliseconds. */
export function nextTimer(state: PlanState, policy: Policy): number {
  if (policy.remindAfterMinutes === undefined && policy.deadlineMinutes === undefined) return Infinity;
  return Math.min(...asksOf(state).flatMap((ask) => Object.values(timersFor(policy, ask, state.remindedAt))));
}

export function enforceTimers(tx: Transaction): void {
  const { policy } = tx;
  const now = Date.parse(tx.context.at);
  const due = (timer: 'remind' | 'expire'): Ask[] =>
    asksOf(tx.state).filter((ask) => timersFor(policy, ask, tx.state.remindedAt)[timer] <= now);

  const comment = `Nobody answered within the deadline of ${counted(policy.deadlineMinutes ?? 0, 'minute')}.`;
  for (let [ask] = due('expire'); ask; [ask] = due('expire')) {
    if (ask.call !== undefined) {
      confirmCall(tx, { type: 'confirm_call', call: ask.call, decision: 'decline', comment });
    } else if (ask.step === undefined) {
      review(tx, { type: 'review', revision: tx.state.revision, decision: 'reject', comment });
    } else {
      const fingerprint = fingerprintOf(findStep(tx.state, ask.step));
      confirm(tx, { type: 'confirm', step: ask.step, fingerprint, decision: 'decline', comment });
    }
  }
  const asks = due('remind').map(({ text }) => text);
  if (asks.length > 0) tx.emit('reminder_sent', { asks });
}

import { fingerprintOf } from '../../../plan/model/confirmation.ts';
import { stepOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { type Decision, type HeldCallDecision, planActs, stepActs } from '../context/decision.ts';

function isStillWaiting({ act, itemId }: HeldCallDecision, { heldCalls, questions, outcome }: PlanState): boolean {
  if (outcome) return false;
  if (act === 'answer') return questions.some(({ id, answer }) => id === itemId && answer === null);
  return heldCalls.some(({ id, state }) => id === itemId && state === 'waiting');
}

/** These acts only stop work, so they stay valid when the plan changes. */
const STOPPING_ACTS: Decision['act'][] = ['pause', 'cancel', 'revoke'];

/** Why a decision taken on the plan as it was `seen` must not be sent, or null if it still stands. */
export function whyOutdated(decision: Decision, seen: PlanState, now: PlanState): string | null {
  if ('itemId' in decision) return isStillWaiting(decision, now) ? null : 'This no longer waits for an answer.';
  const { act, step } = decision;
  const isBrake = STOPPING_ACTS.includes(act);
  if (!isBrake && now.revision !== seen.revision) return `Revision ${now.revision} arrived while this was open.`;
  if (step === undefined) {
    if (!planActs(now).includes(act)) return 'The plan has moved on, and this no longer applies.';
    if (act !== 'approve') return null;
    if (now.lastReviewSeq !== seen.lastReviewSeq) return 'Another reviewer asked for changes while this was open.';
    return now.runFindings[seen.runFindings.length]?.message ?? null;
  }
  if (!stepActs(now, step).includes(act)) return 'The step has moved on, and this no longer applies.';
  if (isBrake) return null;
  const before = stepOf(seen, step);
  const after = stepOf(now, step);
  if (after.run.action !== before.run.action) return 'The agent has stated another action for this step.';
  const moved = after.run.status !== before.run.status || fingerprintOf(after) !== fingerprintOf(before);
  return moved ? 'The step has moved on since this was opened.' : null;
}

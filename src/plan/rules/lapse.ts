import { openConfirmation } from '../model/confirmation.ts';
import { runOf } from '../model/runs.ts';
import type { Decision } from './transaction.ts';

/** Ends the unused confirmations of these steps, and the requests for one (rule 11). */
export function lapseConfirmations(decision: Decision, uids: Iterable<string>, because: string): void {
  const { state } = decision;
  const requested = new Set(state.requests.map(({ step }) => step));
  const steps = [...new Set(uids)].filter(
    (uid) => state.graph.positionOf.has(uid) && (requested.has(uid) || openConfirmation(runOf(state, uid))),
  );
  if (steps.length > 0) decision.emit('confirmations_lapsed', { steps, because });
}

import { openConfirmation } from '../model/confirmation.ts';
import { runOf } from '../model/runs.ts';
import type { Transaction } from './transaction.ts';

/** Ends the unused confirmations of these steps, and the requests for one (rule 11). */
export function lapseConfirmations(tx: Transaction, uids: Iterable<string>, because: string): void {
  const { state } = tx;
  const requested = new Set(state.requests.map(({ step }) => step));
  const steps = [...new Set(uids)].filter(
    (uid) => state.graph.positionOf.has(uid) && (requested.has(uid) || openConfirmation(runOf(state, uid))),
  );
  if (steps.length > 0) tx.emit('confirmations_lapsed', { steps, because });
}

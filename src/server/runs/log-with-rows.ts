import type { Actor } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { decide } from '../../plan/rules/decide.ts';
import type { ObserveCommand } from '../../plan/rules/observed.ts';
import type { RelatedWrite } from '../../store/append.ts';
import type { PlanServices } from '../plans/services.ts';

/**
 * Stores a command's events and the rows that they describe in one transaction, so that a kill cannot part them.
 * Undefined if another writer was first, in which case nothing is written.
 */
export async function logWithRows(
  { log, policies }: PlanServices,
  plan: string,
  { command, actor, rows }: { command: ObserveCommand; actor: Actor; rows: RelatedWrite },
): Promise<PlanState | undefined> {
  const outcome = await log.change(
    plan,
    (state) => decide(state, command, { at: new Date().toISOString(), actor, policy: policies.of(state.project) }),
    () => ({ sources: [], receipts: [], alongside: rows }),
  );
  return outcome?.state;
}

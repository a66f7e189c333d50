import type { Check } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';

/** The plan's checks, each with what is known of its result. */
export function checksOf(state: PlanState): Check[] {
  return state.content.fields.checks.map((check) => ({ ...check, state: 'not_run' }));
}

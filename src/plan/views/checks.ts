import type { CheckResult } from '../model/observed.ts';
import type { Check } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';

/** A failure is not made stale: until the check is run again, the last word on it is that it failed. */
function stateOf(found: CheckResult | undefined): Check['state'] {
  if (!found) return 'not_run';
  return found.isStale && found.result !== 'failed' ? 'stale' : found.result;
}

/** The plan's checks, each with what is known of its result. */
export function checksOf({ content, observed }: PlanState): Check[] {
  return content.fields.checks.map((check) => ({ ...check, state: stateOf(observed.checks.get(check.text)) }));
}

// A plan's content as plain data, leaving out whatever has its default value.

import { DEFAULT_MAX_ATTEMPTS } from '../../plan/model/limits.ts';
import type { ParsedStep } from '../../plan/model/parsed-plan.ts';
import type { Plan, Step } from '../../plan/model/schema.ts';
import { mapDetails } from '../../plan/model/step-fields.ts';
import { markSafeguardsIn } from '../shared/outline/listed-safeguards.ts';
import type { JsonObject } from '../shared/text/json-values.ts';
import { stepStatesSafeguard } from '../shared/text/safeguards.ts';

export function withoutEmpty(object: JsonObject): JsonObject {
  const isEmpty = (value: unknown): boolean =>
    value == null || value === '' || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(object).filter(([, value]) => !isEmpty(value)));
}

export function statedDependencies({ dependsOn, impliedDependsOn }: Step): string[] {
  const implied = new Set(impliedDependsOn);
  return dependsOn.filter((id) => !implied.has(id));
}

/** For each step: true, false where its own words, a flag or the notes would otherwise mark it, or nothing to write. */
export function irreversibleMarks(plan: Plan): (step: Step) => boolean | undefined {
  const { title, goal, doneWhen, assumptions, flags, notes, risks, steps } = plan;
  const named: ParsedStep[] = steps.map(({ id, title }) => ({ id, title }));
  const parsed = { format: 'json', native: true, partial: false, steps: named };
  markSafeguardsIn([title, goal, doneWhen, ...assumptions, ...risks.map(({ risk }) => risk), notes], parsed);
  const flagged = new Set([
    ...flags.filter((flag) => flag.kind === 'irreversible').map((flag) => flag.step),
    ...named.filter((step) => step.irreversible).map((step) => step.id),
  ]);
  return (step) => step.irreversible || (flagged.has(step.id) || stepStatesSafeguard(step) ? false : undefined);
}

export function stepDetails(step: Step, irreversible: boolean | undefined): JsonObject {
  const status = step.status === 'pending' || step.isGroup ? null : step.status;
  return withoutEmpty({ ...mapDetails((field) => step[field]), irreversible, status, failure: step.failure });
}

export function planDetails(plan: Plan): JsonObject {
  const { title, goal, doneWhen, assumptions, notes, maxSteps, flags } = plan;
  const depth = plan.depth === 'standard' ? null : plan.depth;
  const maxAttempts = plan.maxAttempts === DEFAULT_MAX_ATTEMPTS ? null : plan.maxAttempts;
  return withoutEmpty({ title, goal, doneWhen, assumptions, depth, maxAttempts, maxSteps, flags, notes });
}

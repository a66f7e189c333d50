// What a file itself says about flags and irreversible steps. Inference is in plan/checks.
import type { ParsedPlan, ParsedStep, StepRef } from '../../../plan/model/parsed-plan.ts';
import type { Flag } from '../../../plan/model/schema.ts';
import { declaresIrreversible, statesSafeguard } from '../text/safeguards.ts';
import type { StepIndex } from './references.ts';

export type ParsedFlag = NonNullable<ParsedPlan['flags']>[number];

const NAMES_A_STEP = /\b(?:step|task)s? #?\d/i;
const NEEDS_INPUT = /\b(?:input|ask the|clarif|user (?:must|to|needs)|decision|confirm)/i;
const LACKS_CAPABILITY = /\b(?:capabilit|not installed|no (?:tool|skill)|missing (?:tool|skill)|lacks?\b)/i;
const LIMITS_ENVIRONMENT = /\b(?:environment|sandbox|network|offline|quota|rate.limit|connectivity|read-only)/i;

export function flagKindOf(text: string): Flag['kind'] {
  if (declaresIrreversible(text) || (statesSafeguard(text) && NAMES_A_STEP.test(text))) return 'irreversible';
  if (NEEDS_INPUT.test(text)) return 'input';
  if (LACKS_CAPABILITY.test(text)) return 'capability';
  return LIMITS_ENVIRONMENT.test(text) ? 'environment' : 'other';
}

/** The steps that "Irreversible: 6, 8" or '"Send the notice" is irreversible' names without a keyword. */
function listedIn(clause: string, index: StepIndex): StepRef[] {
  return clause
    .split(/[:"“”()]| [-–—] | (?:is|are) /)
    .flatMap((part) => index.read(part).refs)
    .filter((ref) => typeof ref === 'number');
}

/** Marks these steps, except any that the file has itself cleared. */
export function setIrreversible(steps: ParsedStep[], refs: StepRef[]): void {
  for (const ref of refs) {
    const step = typeof ref === 'number' ? steps[ref] : undefined;
    if (step) step.irreversible ??= true;
  }
}

/** Reads a flag's kind and step from its words, and marks each step that it calls irreversible. */
export function readFlag(text: string, steps: ParsedStep[], index: StepIndex): ParsedFlag {
  const kind = flagKindOf(text);
  const clauses = kind === 'irreversible' ? text.split(/;|\.\s|,? but /).filter(statesSafeguard) : [];
  const inClauses = clauses.flatMap((clause) => index.mentionedIn(clause));
  const mentioned = inClauses.length > 0 ? inClauses : index.mentionedIn(text);
  const named = mentioned.length > 0 ? mentioned : clauses.flatMap((clause) => listedIn(clause, index));
  if (kind === 'irreversible') setIrreversible(steps, named);
  return named[0] === undefined ? { kind, text } : { kind, text, step: named[0] };
}

// Refuses a text that is plainly past a limit before any memory is spent on its lines.
import { LIMITS, tooManySteps } from '../plan/model/limits.ts';
import { Problem } from '../plan/model/problem.ts';
import { numeral } from '../plan/text/wording.ts';
import { countLineBreaks, countMatches } from './shared/text/counting.ts';

/** A box, a numbered item or a heading at the margin. Not each one is a step, hence the allowance. */
const MAY_BE_STEP = /^(?:[-*+] \[.?\]|\d{1,9}[.)] |#{1,6} |- (?:title|name|id):)/gm;
const MOST_THAT_MAY_BE_STEPS = LIMITS.steps * 5;

export function refuseLongText(text: string): void {
  const lines = countLineBreaks(text);
  if (lines <= MOST_THAT_MAY_BE_STEPS) return;
  if (countMatches(text, MAY_BE_STEP, MOST_THAT_MAY_BE_STEPS) === MOST_THAT_MAY_BE_STEPS) throw tooManySteps();
  if (lines <= LIMITS.lines) return;
  const detail = `The file has ${numeral(lines)} lines; the limit is ${numeral(LIMITS.lines)}. Split the plan.`;
  throw new Problem('file_too_large', detail, { limit: LIMITS.lines });
}

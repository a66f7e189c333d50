// Rule 6: finding a step that was reworded. An insertion renumbers the steps after it, so its old number may mislead.
import type { ParsedStep } from '../model/parsed-plan.ts';
import type { StepContent } from '../model/step-fields.ts';

/** Past this many pairs, no words are compared. */
const MOST_PAIRS = 40_000;
const LEAST_SHARED = 0.55;
/** How much more two steps must share with each other than with any third. */
const LEAST_LEAD = 0.15;
/** One character of Chinese or Japanese, or a word of three or more. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]{3,}/gu;
const FILLER = new Set(['the', 'and', 'for', 'with', 'from', 'run', 'then', 'into']);
/** "customer" and "customers" are one word. */
const STEM_LENGTH = 6;

function wordsOf({ title, description = '' }: Pick<ParsedStep, 'title' | 'description'>): Set<string> {
  const words = `${title} ${description.slice(0, 2000)}`.toLowerCase().match(WORD) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.slice(0, STEM_LENGTH)));
}

/** Dice's coefficient, from 0 to 1. */
function share(one: Set<string>, other: Set<string>): number {
  return (2 * [...one].filter((word) => other.has(word)).length) / (one.size + other.size || 1);
}

/** The pairs that are much more like each other than like any other step. */
export function clearlySimilar(
  known: readonly StepContent[],
  parsed: readonly ParsedStep[],
): Map<ParsedStep, StepContent> {
  const pairs = new Map<ParsedStep, StepContent>();
  if (known.length * parsed.length > MOST_PAIRS) return pairs;
  const parsedWords = parsed.map(wordsOf);
  const scores = known.map(wordsOf).map((words) => parsedWords.map((other) => share(words, other)));
  scores.forEach((row, at) => {
    const best = Math.max(...row);
    const column = row.indexOf(best);
    const rivals = [...row.toSpliced(column, 1), ...scores.toSpliced(at, 1).map((other) => other[column] ?? 0)];
    const [step, match] = [known[at], parsed[column]];
    if (step && match && best >= LEAST_SHARED && rivals.every((score) => best - score >= LEAST_LEAD))
      pairs.set(match, step);
  });
  return pairs;
}

export interface Gap {
  known: StepContent[];
  /** Positions in the file. */
  parsed: number[];
}

/** The steps on each side that have no match yet, grouped by the matched step that they follow. */
export function gapsBetween(known: readonly StepContent[], matched: readonly (string | undefined)[]): Gap[] {
  const gaps = new Map<string | undefined, Gap>();
  const gapAfter = (uid: string | undefined): Gap =>
    gaps.get(uid) ?? (gaps.set(uid, { known: [], parsed: [] }).get(uid) as Gap);
  const taken = new Set(matched);
  let previous: string | undefined;
  for (const step of known) {
    if (taken.has(step.uid)) previous = step.uid;
    else gapAfter(previous).known.push(step);
  }
  previous = undefined;
  for (const [position, uid] of matched.entries()) {
    if (uid) previous = uid;
    else gapAfter(previous).parsed.push(position);
  }
  return [...gaps.values()];
}

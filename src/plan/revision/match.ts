// Which step of the plan each step of a file is (rule 6).

import { appendTo } from '../model/graph.ts';
import type { ParsedStep } from '../model/parsed-plan.ts';
import type { StepStatus } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { clearlySimilar, gapsBetween } from './reworded.ts';

export interface MatchOptions {
  /** A reviewer's edit names steps by uid, or by the ids that the page shows. */
  edit: boolean;
  /** Titles that a reviewer gave, which the agent may have taken over, by uid. */
  otherTitles: ReadonlyMap<string, string>;
  partial: boolean;
  statusOfStep: (uid: string) => StepStatus;
  /** A reviewer has marked it, skipped it or commented on it. */
  hasReviewersWord: (uid: string) => boolean;
}

export interface Matches {
  /** The uid of the known step for each of the file's, or `undefined` for a new one. */
  uids: (string | undefined)[];
  /** For a step with a reviewer's word whose match is a guess: the positions of the file's steps that it may be. */
  doubts: Map<string, number[]>;
}

export function matchSteps(
  known: readonly StepContent[],
  parsedSteps: readonly ParsedStep[],
  { edit, partial, otherTitles, statusOfStep, hasReviewersWord }: MatchOptions,
): Matches {
  const matched: (string | undefined)[] = parsedSteps.map(() => undefined);
  const doubts: Matches['doubts'] = new Map();
  if (known.length === 0) return { uids: matched, doubts };
  const hasFailed = (uid: string): boolean => statusOfStep(uid) === 'failed';
  const taken = new Set<string>();

  // A replacement often keeps the title of the step that failed, and must not be taken for it.
  const mayBe = (parsed: ParsedStep, step: StepContent): boolean => {
    if (taken.has(step.uid)) return false;
    if (parsed.replaces === undefined || parsed.replaces === null) return true;
    const replacedId = typeof parsed.replaces === 'string' ? parsed.replaces : parsedSteps[parsed.replaces]?.id;
    if (step.id === parsed.id) return !(step.id === replacedId && hasFailed(step.uid));
    return step.id !== replacedId && (!hasFailed(step.uid) || (parsed.status === 'failed' && step.replaces !== null));
  };
  const pass = (find: (parsed: ParsedStep) => StepContent | undefined): void => {
    parsedSteps.forEach((parsed, position) => {
      // In an edit, a uid that the plan does not know is a step that the reviewer added.
      if (matched[position] !== undefined || (edit && parsed.uid !== undefined)) return;
      const step = find(parsed);
      if (!step || !mayBe(parsed, step)) return;
      matched[position] = step.uid;
      taken.add(step.uid);
    });
  };

  if (edit) {
    const uids = new Set(known.map((step) => step.uid));
    parsedSteps.forEach(({ uid }, position) => {
      if (uid === undefined || !uids.delete(uid)) return;
      matched[position] = uid;
      taken.add(uid);
    });
  }

  const byId = new Map(known.filter((step) => edit || step.ownId).map((step) => [step.id, step]));
  const withSameId = (parsed: ParsedStep): StepContent | undefined => byId.get(parsed.id ?? '');
  const byTitle = new Map<string, StepContent[]>();
  for (const step of known.toReversed()) appendTo(byTitle, step.title, step);
  const repeatsInFile = new Map<string, number>();
  for (const { title } of parsedSteps) repeatsInFile.set(title, (repeatsInFile.get(title) ?? 0) + 1);

  // Where a file leaves some repeats of a title out, order alone would take a pending one for a finished one.
  pass((parsed) => {
    const step = withSameId(parsed);
    const someLeftOut = (repeatsInFile.get(parsed.title) ?? 0) < (byTitle.get(parsed.title)?.length ?? 0);
    return someLeftOut && step?.title === parsed.title ? step : undefined;
  });
  pass((parsed) => {
    const repeats = byTitle.get(parsed.title) ?? [];
    while (taken.has(repeats.at(-1)?.uid ?? '')) repeats.pop();
    return repeats.findLast((step) => mayBe(parsed, step));
  });
  const byOtherTitle = new Map(known.map((step) => [otherTitles.get(step.uid), step]));
  pass((parsed) => byOtherTitle.get(parsed.title));
  // A partial file and a reviewer's edit name their steps by the plan's own numbers.
  if (!edit && !partial) {
    const unstarted = known.filter(
      ({ uid }) => !taken.has(uid) && ['pending', 'cancelled'].includes(statusOfStep(uid)),
    );
    const similar = clearlySimilar(
      unstarted,
      parsedSteps.filter((_, position) => matched[position] === undefined),
    );
    pass((parsed) => {
      const step = similar.get(parsed);
      return step && (step.ownId || hasReviewersWord(step.uid)) ? step : undefined;
    });
    for (const gap of gapsBetween(known, matched)) {
      for (const step of gap.known.filter(({ uid }) => hasReviewersWord(uid))) {
        const byNumber = parsedSteps.findIndex(
          (parsed, position) => matched[position] === undefined && withSameId(parsed) === step,
        );
        const isInPlace = gap.known.length === gap.parsed.length && gap.parsed[gap.known.indexOf(step)] === byNumber;
        const candidates = [...new Set([...gap.parsed, byNumber])].filter((position) => position !== -1);
        if (isInPlace || candidates.length === 0) continue;
        doubts.set(step.uid, candidates);
        // A guess must not skip a step that nobody skipped.
        if (statusOfStep(step.uid) === 'cancelled') taken.add(step.uid);
      }
    }
  }
  pass(withSameId);
  return { uids: matched, doubts };
}

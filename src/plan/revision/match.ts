// Which step of the plan each step of a file is (rule 6).

import { appendTo } from '../model/graph.ts';
import type { ParsedStep } from '../model/parsed-plan.ts';
import type { StepContent } from '../model/step-fields.ts';

export interface MatchOptions {
  /** A reviewer's edit names steps by uid, or by the ids that the page shows. */
  edit: boolean;
  /** Titles that a reviewer gave, which the agent may have taken over, by uid. */
  otherTitles: ReadonlyMap<string, string>;
  hasFailed: (uid: string) => boolean;
}

/** The uid of the known step for each of the file's, or `undefined` for a new one. */
export function matchSteps(
  known: readonly StepContent[],
  parsedSteps: readonly ParsedStep[],
  { edit, otherTitles, hasFailed }: MatchOptions,
): (string | undefined)[] {
  const matched: (string | undefined)[] = parsedSteps.map(() => undefined);
  if (known.length === 0) return matched;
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
  pass(withSameId);
  return matched;
}

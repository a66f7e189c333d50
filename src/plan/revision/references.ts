import type { ParsedStep, StepRef } from '../model/parsed-plan.ts';
import type { StepContent } from '../model/step-fields.ts';

export interface References {
  /** The uid of the step that a file means, if there is one. */
  resolve: (ref: StepRef) => string | undefined;
  /** The step that had this id before the revision. */
  formerly: (id: string) => StepContent | undefined;
  /** Whether an earlier step of the file has the id of the one at this position. */
  isRepeat: (position: number) => boolean;
}

export function referencesIn(
  parsedSteps: readonly ParsedStep[],
  uids: readonly string[],
  known: readonly StepContent[],
  partial: boolean,
): References {
  const firstWithId = new Map<string, number>();
  parsedSteps.forEach(({ id }, position) => {
    if (id !== undefined && !firstWithId.has(id)) firstWithId.set(id, position);
  });
  const knownById = new Map(known.map((step) => [step.id, step]));
  const byPosition = (id: string): string | undefined => {
    const position = /^\d+$/.test(id) ? Number(id) - 1 : -1;
    return parsedSteps[position]?.id === undefined ? uids[position] : undefined;
  };
  return {
    resolve: (ref) => {
      if (typeof ref === 'number') return uids[ref];
      const inFile = uids[firstWithId.get(ref) ?? -1];
      const inPlan = knownById.get(ref)?.uid;
      return inFile ?? (partial ? (inPlan ?? byPosition(ref)) : (byPosition(ref) ?? inPlan));
    },
    formerly: (id) => knownById.get(id),
    isRepeat: (position) => (firstWithId.get(parsedSteps[position]?.id ?? '') ?? position) !== position,
  };
}

import type { StepContent } from '../model/step-fields.ts';

/**
 * Makes every id unique (rule 6). The file's own ids come first, then those that steps had before; a step
 * without one gets its position, or the first number after that which no step has had.
 */
export function assignUniqueIds(
  steps: StepContent[],
  inFile: ReadonlySet<string>,
  known: readonly StepContent[],
): void {
  const formerIds = new Map(known.map(({ uid, id }) => [uid, id]));
  const taken = new Set<string>();
  const unsettled = new Set(steps);
  const claim = (step: StepContent, id: string | undefined): void => {
    if (!id || taken.has(id)) return;
    step.ownId &&= id === step.id;
    step.id = id;
    taken.add(id);
    unsettled.delete(step);
  };
  for (const step of unsettled) if (step.ownId && inFile.has(step.uid)) claim(step, step.id);
  for (const step of unsettled) claim(step, step.id);
  for (const step of unsettled) {
    const former = formerIds.get(step.uid);
    if (former?.startsWith(`${step.id}-`)) claim(step, former);
  }

  for (const id of formerIds.values()) taken.add(id);
  const suffixes = new Map<string, number>();
  let number = 0;
  steps.forEach((step, position) => {
    const { id } = step;
    while (unsettled.has(step)) {
      if (id) suffixes.set(id, (suffixes.get(id) ?? 1) + 1);
      else number = Math.max(number, position) + 1;
      claim(step, id ? `${id}-${suffixes.get(id)}` : String(number));
    }
  });
}

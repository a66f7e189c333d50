import { appendTo } from '../../../plan/model/graph.ts';
import type { ParsedStep, StepRef } from '../../../plan/model/parsed-plan.ts';

/** Two runs of side-by-side steps are joined pair by pair up to this many edges, and one by one beyond it. */
const MOST_PAIRS = 2500;

/** Whether the file leaves the order to its layout: at most a few of its steps say what they wait for. */
export function leavesOrderUnstated(steps: readonly ParsedStep[]): boolean {
  const groups = new Set(steps.map((step) => step.parent));
  const leaves = steps.filter((_, position) => !groups.has(position));
  const stating = leaves.filter((step) => step.dependsOn);
  const share = stating.some((step) => step.dependsOn?.length) ? 1 / 4 : 2 / 3;
  return stating.length < leaves.length * share;
}

/** Each batch waits for the one before it. A step that states its own dependencies is left alone. */
export function implyBatches(steps: ParsedStep[], batches: readonly (readonly number[])[]): void {
  batches.forEach((batch, at) => {
    const before = batches[at - 1] ?? [];
    const tooMany = before.length > 1 && batch.length > 1 && before.length * batch.length > MOST_PAIRS;
    batch.forEach((position, place) => {
      const step = steps[position];
      if (!step || step.dependsOn || before.length === 0) return;
      step.impliedDependsOn = tooMany && place > 0 ? batch.slice(0, 1) : [...before];
    });
  });
}

/** Top to bottom within each group. `joinsPrevious` puts a step beside its neighbour instead of after it. */
export function implyListOrder(
  steps: ParsedStep[],
  joinsPrevious: (position: number, previous: number) => boolean = () => false,
): void {
  const siblings = new Map<StepRef | null, number[]>();
  steps.forEach((step, position) => {
    appendTo(siblings, step.parent ?? null, position);
  });
  for (const positions of siblings.values()) {
    const batches: number[][] = [];
    positions.forEach((position, at) => {
      const previous = positions[at - 1];
      if (previous !== undefined && joinsPrevious(position, previous)) batches.at(-1)?.push(position);
      else batches.push([position]);
    });
    implyBatches(steps, batches);
  }
}

import type { PlanGraph } from './graph.ts';
import type { PlanState, RemovedStep } from './state.ts';

/** The plan's removed steps once `next` is its graph. An id that a step has again is no longer among them. */
export function removedStepsAfter({ removedSteps, graph, isDraft }: PlanState, next: PlanGraph): RemovedStep[] {
  // No agent has seen a draft's steps.
  const gone = isDraft ? [] : graph.steps.filter(({ uid }) => !next.positionOf.has(uid));
  return [...removedSteps, ...gone.map(({ id, irreversible }) => ({ id, irreversible }))].filter(
    ({ id }) => !next.uidOf.has(id),
  );
}

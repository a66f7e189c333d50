// Builds plan states that are only for drawing: part of a plan, or two revisions together.

import { indexSteps, type PlanGraph } from '../../../plan/model/graph.ts';
import { carryRuns, runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';

export function partOf({ steps }: PlanGraph, kept: ReadonlyMap<string, unknown>): PlanGraph {
  const isKept = (uid: string | null): uid is string => uid !== null && kept.has(uid);
  const cut = (step: StepContent): StepContent => ({
    ...step,
    dependsOn: step.dependsOn.filter(isKept),
    parent: isKept(step.parent) ? step.parent : null,
    replaces: isKept(step.replaces) ? step.replaces : null,
  });
  return indexSteps(steps.filter(({ uid }) => isKept(uid)).map(cut));
}

export function withGraph(state: PlanState, graph: PlanGraph): PlanState {
  return {
    ...state,
    ...carryRuns(graph, (uid) =>
      state.graph.positionOf.has(uid) ? { ...runOf(state, uid), progress: null } : undefined,
    ),
    graph,
    content: { ...state.content, steps: graph.steps },
    requests: state.requests.filter(({ step }) => graph.positionOf.has(step)),
  };
}

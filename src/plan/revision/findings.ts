import { type CheckInput, runChecks } from '../checks/index.ts';
import { findCycles } from '../model/cycles.ts';
import { contentOf, type PlanGraph } from '../model/graph.ts';
import type { Finding } from '../model/schema.ts';

const MOST_CYCLES = 20;
const MOST_NAMED_IN_CYCLE = 24;

const NO_STEPS: Finding = {
  code: 'no_steps',
  severity: 'error',
  message: 'The plan has no steps.',
  remedy: 'Add at least one step.',
};

function cycleFinding(graph: PlanGraph, path: string[]): Finding {
  const ids = path.map((uid) => contentOf(graph, uid).id);
  const named = ids.length > MOST_NAMED_IN_CYCLE ? [...ids.slice(0, MOST_NAMED_IN_CYCLE), '…'] : ids;
  return {
    code: 'cycle',
    severity: 'error',
    step: path[0],
    path,
    message: `These steps wait for each other, so none can start: ${[...named, ids[0]].join(' → ')}.`,
    remedy: 'Remove one of these dependencies.',
  };
}

/** The findings that follow from a revision's content alone. */
export function findingsOf(input: CheckInput): Finding[] {
  const { graph } = input;
  return [
    ...(graph.steps.length === 0 ? [NO_STEPS] : []),
    ...findCycles(graph.steps)
      .slice(0, MOST_CYCLES)
      .map((path) => cycleFinding(graph, path)),
    ...graph.steps.flatMap((step) => (step.dropped ? [] : step.faults)),
    ...runChecks(input),
  ];
}

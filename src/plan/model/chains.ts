// A plan's longest chain of steps, and which steps can run in parallel.

import { ancestorsOf, descendantsOf, downstreamOf, type PlanGraph, upstreamOf } from './graph.ts';
import type { StepContent } from './step-fields.ts';

interface Depths {
  /** For the start (2i) and end (2i + 1) of each step: the most steps that lie on a path to it. */
  depth: number[];
  cameFrom: number[];
}

function isWork({ children, replacedBy }: PlanGraph, { uid, dropped }: StepContent): boolean {
  return !dropped && !children.has(uid) && !replacedBy.has(uid);
}

/** A group starts before its members and ends after them. Steps in or behind a cycle are never reached. */
function depthsOf(graph: PlanGraph): Depths {
  const { steps, positionOf } = graph;
  const startOf = (uid: string): number => 2 * (positionOf.get(uid) ?? 0);
  const onward = Array.from({ length: 2 * steps.length }, (): number[] => []);
  const waits = onward.map(() => 0);
  const link = (from: number, to: number): void => {
    onward[from]?.push(to);
    waits[to] = (waits[to] ?? 0) + 1;
  };
  steps.forEach(({ dependsOn, parent }, position) => {
    link(2 * position, 2 * position + 1);
    for (const dependency of dependsOn) link(startOf(dependency) + 1, 2 * position);
    if (!parent) return;
    link(startOf(parent), 2 * position);
    link(2 * position + 1, startOf(parent) + 1);
  });

  const depth = onward.map(() => 0);
  const cameFrom = onward.map(() => -1);
  const reached = waits.flatMap((count, point) => (count === 0 ? point : []));
  for (const from of reached) {
    const step = steps[from / 2];
    const onLeaving = (depth[from] ?? 0) + Number(step !== undefined && isWork(graph, step));
    for (const to of onward[from] ?? []) {
      if (onLeaving > (depth[to] ?? 0)) [depth[to], cameFrom[to]] = [onLeaving, from];
      waits[to] = (waits[to] ?? 0) - 1;
      if (waits[to] === 0) reached.push(to);
    }
  }
  return { depth, cameFrom };
}

/** The most steps that must run one after another, first to last. */
export function longestChain(graph: PlanGraph): string[] {
  const { depth, cameFrom } = depthsOf(graph);
  const chain: string[] = [];
  let point = depth.indexOf(depth.reduce((most, each) => Math.max(most, each), 0));
  for (; point >= 0; point = cameFrom[point] ?? -1) {
    const step = graph.steps[point / 2];
    if (step && isWork(graph, step)) chain.push(step.uid);
  }
  return chain.reverse();
}

/** The steps by the earliest round in which each can run. Those of one wave do not wait for each other. */
export function wavesOf(graph: PlanGraph): string[][] {
  const { depth } = depthsOf(graph);
  const waves: string[][] = [];
  graph.steps.forEach((step, position) => {
    const round = (depth[2 * position + 1] ?? 0) - 1;
    if (round < 0 || !isWork(graph, step)) return;
    waves[round] ??= [];
    waves[round].push(step.uid);
  });
  return waves;
}

/** The steps that neither wait for this one nor hold it up. */
export function parallelTo(graph: PlanGraph, uid: string): string[] {
  const members = [uid, ...descendantsOf(graph, uid)];
  const tied = new Set([...members, ...upstreamOf(graph, members), ...downstreamOf(graph, members)]);
  return graph.steps.flatMap((step) => (isWork(graph, step) && !tied.has(step.uid) ? step.uid : []));
}

/** A step with its members and groups, and whatever is one edge away from it or them. */
export function neighbourhoodOf(graph: PlanGraph, uid: string): Set<string> {
  const core = new Set([uid, ...descendantsOf(graph, uid), ...ancestorsOf(graph, uid)]);
  const near = new Set(core);
  for (const { uid: other, dependsOn, replaces } of graph.steps) {
    const linked = replaces ? [...dependsOn, replaces] : dependsOn;
    if (core.has(other)) for (const earlier of linked) near.add(earlier);
    else if (linked.some((earlier) => core.has(earlier))) near.add(other);
  }
  return near;
}

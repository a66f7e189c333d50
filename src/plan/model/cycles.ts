// Cycles among steps and groups. Each step is two nodes, its start and its end, so that "a group's
// dependencies hold for each child" and "a group ends with its children" are plain edges.
import type { StepContent } from './step-fields.ts';

type Linked = Pick<StepContent, 'uid' | 'parent' | 'dependsOn'>;
type IsSoft = (step: string, dependency: string) => boolean;

const startOf = (position: number): number => position * 2;
const endOf = (position: number): number => position * 2 + 1;

function positionsOf(steps: readonly Linked[]): Map<string, number> {
  return new Map(steps.map((step, position) => [step.uid, position]));
}

/** For each node, the nodes that it waits for. */
function waitsOf(steps: readonly Linked[], without?: IsSoft): number[][] {
  const positions = positionsOf(steps);
  const waits = steps.flatMap((_, position): number[][] => [[], [startOf(position)]]);
  steps.forEach(({ uid, parent, dependsOn }, position) => {
    const group = parent === null ? undefined : positions.get(parent);
    if (group !== undefined) {
      waits[startOf(position)]?.push(startOf(group));
      waits[endOf(group)]?.push(endOf(position));
    }
    for (const dependency of dependsOn) {
      const other = positions.get(dependency);
      if (other !== undefined && !without?.(uid, dependency)) waits[startOf(position)]?.push(endOf(other));
    }
  });
  return waits;
}

/** Tarjan's strongly connected components, numbered so that a node waits only for its own or a lower number. */
function componentsOf(waits: readonly number[][]): { component: Int32Array; acyclic: boolean } {
  const component = new Int32Array(waits.length).fill(-1);
  const visited = new Int32Array(waits.length);
  const open: number[] = [];
  let visits = 0;
  let count = 0;
  const enter = (node: number): { node: number; edge: number; low: number } => {
    visits += 1;
    visited[node] = visits;
    open.push(node);
    return { node, edge: 0, low: visits };
  };
  for (let root = 0; root < waits.length; root += 1) {
    if (visited[root]) continue;
    const trail = [enter(root)];
    for (let frame = trail.at(-1); frame; frame = trail.at(-1)) {
      const next = waits[frame.node]?.[frame.edge];
      frame.edge += 1;
      if (next !== undefined) {
        if (!visited[next]) trail.push(enter(next));
        else if (component[next] === -1) frame.low = Math.min(frame.low, visited[next]);
        continue;
      }
      trail.pop();
      const caller = trail.at(-1);
      if (caller) caller.low = Math.min(caller.low, frame.low);
      if (frame.low !== visited[frame.node]) continue;
      for (const member of open.splice(open.lastIndexOf(frame.node))) component[member] = count;
      count += 1;
    }
  }
  return { component, acyclic: count === waits.length };
}

function shortestLoop(waits: readonly number[][], component: Int32Array, from: number): number[] {
  const reachedFrom = new Map<number, number>();
  const queue = [from];
  for (const node of queue) {
    for (const next of waits[node] ?? []) {
      if (component[next] !== component[from] || reachedFrom.has(next)) continue;
      reachedFrom.set(next, node);
      queue.push(next);
    }
    if (reachedFrom.has(from)) break;
  }
  const loop: number[] = [];
  for (let node = reachedFrom.get(from); node !== undefined; node = reachedFrom.get(node)) {
    loop.push(node);
    if (node === from) break;
  }
  return loop.reverse();
}

/** One cycle for each strongly connected component, as uids: each waits for the next, and the last for the first. */
export function findCycles(steps: readonly Linked[]): string[][] {
  const waits = waitsOf(steps);
  const { component, acyclic } = componentsOf(waits);
  if (acyclic) return [];
  const reported = new Set<number | undefined>();
  const cycles: string[][] = [];
  waits.forEach((targets, node) => {
    if (reported.has(component[node]) || !targets.some((next) => component[next] === component[node])) return;
    reported.add(component[node]);
    const uids = shortestLoop(waits, component, node).flatMap((member) => steps[member >> 1]?.uid ?? []);
    cycles.push([...new Set(uids)]);
  });
  return cycles;
}

/** Tells which of the soft edges must go, so that none of them is part of a cycle (rule 5). */
export function softEdgesClosingCycles(steps: readonly Linked[], isSoft: IsSoft): IsSoft {
  const { component: tangle, acyclic } = componentsOf(waitsOf(steps));
  if (acyclic) return () => false;
  const { component: order } = componentsOf(waitsOf(steps, isSoft));
  const positions = positionsOf(steps);
  return (step, dependency) => {
    const from = startOf(positions.get(step) ?? 0);
    const to = endOf(positions.get(dependency) ?? 0);
    return isSoft(step, dependency) && tangle[from] === tangle[to] && (order[to] ?? 0) >= (order[from] ?? 0);
  };
}

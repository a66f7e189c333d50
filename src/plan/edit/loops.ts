import { ancestorsOf, contentOf, type PlanGraph } from '../model/graph.ts';

/**
 * For a new dependency on or of `fixed`: the loop that it would close with another step, in the order in which
 * the work flows, or null. One walk answers for every step, so it can be asked as the pointer moves.
 * `without` is an edge that is being moved, and so does not count.
 */
export function loopFinder(
  graph: PlanGraph,
  fixed: string,
  role: 'awaited' | 'waiter',
  without?: { from: string; to: string },
): (other: string) => string[] | null {
  // As in cycles.ts, a step is two nodes (start and end). "near" is the one that the walk reaches first.
  const upstream = role === 'awaited';
  const linked = (uid: string): readonly string[] => {
    const all = upstream ? contentOf(graph, uid).dependsOn : (graph.dependents.get(uid) ?? []);
    const [here, there] = upstream ? [without?.to, without?.from] : [without?.from, without?.to];
    return uid === here ? all.filter((each) => each !== there) : all;
  };
  const cameFrom = new Map<string, string | null>([[`n${fixed}`, null]]);
  for (const point of cameFrom.keys()) {
    const uid = point.slice(1);
    const { parent } = contentOf(graph, uid);
    const next = point.startsWith('n')
      ? [`f${uid}`, ...(graph.children.get(uid) ?? []).map((child) => `n${child}`)]
      : [...linked(uid).map((other) => `n${other}`), ...(parent ? [`f${parent}`] : [])];
    for (const each of next) if (!cameFrom.has(each)) cameFrom.set(each, point);
  }
  return (other) => {
    if (!cameFrom.has(`f${other}`)) return ancestorsOf(graph, other).includes(fixed) ? [fixed, other] : null;
    const path = new Set<string>();
    for (let point: string | null | undefined = `f${other}`; point; point = cameFrom.get(point))
      path.add(point.slice(1));
    return upstream ? [...path] : [...path].reverse();
  };
}

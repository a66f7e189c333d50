// Where each of several steps waits for each of several others, as between two waves of parallel work, the
// edges meet at one junction. The picture says the same with m + n lines where it had m × n, all crossing.
import { appendTo } from '../../../plan/model/graph.ts';
import { present } from './model.ts';
import type { LayoutEdge, LayoutInput, LayoutNode } from './types.ts';

const JUNCTION = { width: 2, height: 2 };

export interface Joined extends LayoutInput {
  /** For each edge of the plan, the one or two `edges` that draw it. Junctions follow the plan's own `nodes`. */
  legs: number[][];
}

function groupsAround(nodes: readonly LayoutNode[], node: number): number[] {
  const groups: number[] = [];
  for (let at = present(nodes[node]).parent; at >= 0; at = present(nodes[at]).parent) groups.push(at);
  return groups;
}

function innermostGroupOf(nodes: readonly LayoutNode[], members: number[]): number {
  const common = members
    .map((member) => groupsAround(nodes, member))
    .reduce((a, b) => a.filter((group) => b.includes(group)));
  return common[0] ?? -1;
}

export function withJunctions(input: LayoutInput): Joined {
  const sourcesOf = new Map<number, number[]>();
  for (const { from, to, replaces } of input.edges) if (!replaces) appendTo(sourcesOf, to, from);
  const waves = new Map<string, number[]>();
  for (const [target, sources] of sourcesOf) {
    if (sources.length > 1) appendTo(waves, sources.sort((a, b) => a - b).join(), target);
  }

  const nodes = [...input.nodes];
  const edges: LayoutEdge[] = [];
  const addEdge = (from: number, to: number): number => edges.push({ from, to, replaces: false }) - 1;
  const joins = new Map<number, { parent: number; legsIn: Map<number, number>; legOut: number }>();
  for (const targets of waves.values()) {
    const sources = present(sourcesOf.get(present(targets[0])));
    if (sources.length * targets.length <= sources.length + targets.length) continue;
    const id = `junction before ${nodes[present(targets[0])]?.id}`;
    const parent = innermostGroupOf(nodes, [...sources, ...targets]);
    const junction = nodes.push({ id, ...JUNCTION, parent }) - 1;
    const legsIn = new Map(sources.map((source) => [source, addEdge(source, junction)]));
    for (const target of targets) joins.set(target, { parent, legsIn, legOut: addEdge(junction, target) });
  }
  const legs = input.edges.map((edge) => {
    const join = edge.replaces ? undefined : joins.get(edge.to);
    // An edge within a group stays inside it, and so still orders the group's steps.
    const passes = join && innermostGroupOf(nodes, [edge.from, edge.to]) === join.parent;
    return passes ? [present(join.legsIn.get(edge.from)), join.legOut] : [edges.push(edge) - 1];
  });
  return { ...input, nodes, edges, legs };
}

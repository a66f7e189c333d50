import type { Diagram, DiagramEdge } from './diagram.ts';
import type { Layout } from './types.ts';

function keyOf({ nodes }: Diagram, { from, to, replaces }: DiagramEdge): string {
  return `${nodes[from]?.id} ${nodes[to]?.id} ${replaces}`;
}

function groupsIn({ nodes }: Diagram): Set<string | undefined> {
  return new Set(nodes.map(({ parent }) => nodes[parent]?.id));
}

/** Reuses the whole diagram's layout for a part of it. Null if the part does not fit, as when a step changed group. */
export function layoutWithin(whole: Diagram, layout: Layout, part: Diagram): Layout | null {
  const [wholeGroups, partGroups] = [groupsIn(whole), groupsIn(part)];
  const nodes = part.nodes.flatMap(({ id, parent }) => {
    const index = whole.nodeOf.get(id) ?? -1;
    const node = whole.nodes[index];
    const isSame = node?.id === id && whole.nodes[node.parent]?.id === part.nodes[parent]?.id;
    return (isSame && wholeGroups.has(id) === partGroups.has(id) && layout.nodes[index]) || [];
  });
  const routeOf = new Map(whole.edges.map((edge, index) => [keyOf(whole, edge), layout.routes[index]]));
  const routes = part.edges.map((edge) => routeOf.get(keyOf(part, edge))).filter((route) => route !== undefined);
  return nodes.length === part.nodes.length && routes.length === part.edges.length
    ? { ...layout, nodes, routes }
    : null;
}

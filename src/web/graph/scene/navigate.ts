// Finds the step that an arrow key moves to: along an edge in the flow's direction, or to the nearest card across it.
import type { Box } from '../layout/types.ts';
import type { Scene } from './scene.ts';

const ARROWS: Record<string, { axis: 'x' | 'y'; sign: number }> = {
  ArrowDown: { axis: 'y', sign: 1 },
  ArrowUp: { axis: 'y', sign: -1 },
  ArrowRight: { axis: 'x', sign: 1 },
  ArrowLeft: { axis: 'x', sign: -1 },
};

export function isArrowKey(key: string): boolean {
  return Object.hasOwn(ARROWS, key);
}

function alongEdges({ diagram, openGroups }: Scene, start: number, forward: boolean): number[] {
  if (forward && openGroups.has(start))
    return diagram.nodes.flatMap(({ parent }, index) => (parent === start ? index : []));
  for (let node = start; node >= 0; node = diagram.nodes[node]?.parent ?? -1) {
    const ends = diagram.edges.filter((edge) => !edge.replaces && (forward ? edge.from : edge.to) === node);
    if (ends.length > 0) return ends.map((edge) => (forward ? edge.to : edge.from));
    // Backward from a group's first step goes to its header. Forward from its last step follows the group's edges.
    const parent = diagram.nodes[node]?.parent ?? -1;
    if (!forward && parent >= 0) return [parent];
  }
  return [];
}

/** The uid that `key` leads to from `uid`. Where no edge leads on, the nearest card that way, so none is out of reach. */
export function neighbourOf(scene: Scene, uid: string, key: string): string | undefined {
  const { nodes, direction } = scene.layout;
  const start = scene.diagram.nodeOf.get(uid) ?? -1;
  const [from, arrow] = [nodes[start], ARROWS[key]];
  if (!from || !arrow) return undefined;
  const { axis, sign } = arrow;
  const other = axis === 'x' ? 'y' : 'x';
  const linked = (axis === 'y') === (direction === 'down') ? alongEdges(scene, start, sign > 0) : [];
  const candidates =
    linked.length > 0
      ? linked.flatMap((index) => nodes[index] ?? [])
      : nodes.filter((node) => (node[axis] - from[axis]) * sign > 30);
  const sidewaysCost = linked.length > 0 ? 0.25 : 8;
  const distance = (node: Box): number =>
    Math.abs(node[axis] - from[axis]) + sidewaysCost * Math.abs(node[other] - from[other]);
  return candidates.toSorted((a, b) => distance(a) - distance(b))[0]?.id;
}

// A laid-out revision. Nothing in it depends on step status.
import type { PlanGraph } from '../../../plan/model/graph.ts';
import type { Diagram } from '../layout/diagram.ts';
import { boundsOfRoutes, spreadOf } from '../layout/route-bounds.ts';
import { GROUP_HEADER } from '../layout/spacing.ts';
import type { Box, Layout, PlacedNode } from '../layout/types.ts';

/** Up to this many nodes, all are DOM elements. In a larger plan only visible ones are, and only when zoomed in. */
export const MOST_NODES_ALWAYS_SHOWN = 250;

const FAR_ACROSS = 1200;

export interface Scene {
  graph: PlanGraph;
  diagram: Diagram;
  layout: Layout;
  /** Nodes that are drawn as a frame round others. */
  openGroups: ReadonlySet<number>;
  routeBounds: Float64Array;
  isLarge: boolean;
}

export function sceneOf(graph: PlanGraph, diagram: Diagram, layout: Layout): Scene {
  const openGroups = new Set<number>();
  for (const { parent } of diagram.nodes) if (parent >= 0) openGroups.add(parent);
  const isLarge = diagram.nodes.length > MOST_NODES_ALWAYS_SHOWN;
  return { graph, diagram, layout, openGroups, routeBounds: boundsOfRoutes(layout.routes), isLarge };
}

export function touches(a: Box, b: Box): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function containsBox(outer: Box, inner: Box): boolean {
  const coversWidth = outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width;
  return coversWidth && outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height;
}

export function grown({ x, y, width, height }: Box, byX: number, byY: number = byX): Box {
  return { x: x - byX, y: y - byY, width: width + 2 * byX, height: height + 2 * byY };
}

export function overlapOf(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

/** A scan of 20,000 boxes takes a fraction of a millisecond, so there is no spatial index to keep up. */
export function indexesIn(boxes: readonly Box[], area: Box): number[] {
  const found: number[] = [];
  for (let index = 0; index < boxes.length; index++) if (touches(boxes[index] as Box, area)) found.push(index);
  return found;
}

/** Where a step shows: its card, its header if it is an open group, or the folded group that hides it. */
export function visibleNodeOf(scene: Scene, uid: string): PlacedNode | undefined {
  const index = scene.diagram.nodeOf.get(uid) ?? -1;
  const node = scene.layout.nodes[index];
  return node && scene.openGroups.has(index) ? { ...node, height: GROUP_HEADER } : node;
}

/** The innermost open group round the middle of `seen`, unless the start of its header shows. */
export function groupAround({ layout, openGroups }: Scene, seen: Box): string | undefined {
  const middle = { x: seen.x + seen.width / 2, y: seen.y + seen.height / 2, width: 0, height: 0 };
  let innermost: PlacedNode | undefined;
  for (const index of openGroups) {
    const group = layout.nodes[index];
    if (group && containsBox(group, middle) && (!innermost || containsBox(innermost, group))) innermost = group;
  }
  return innermost && !containsBox(seen, { ...innermost, width: 0, height: GROUP_HEADER }) ? innermost.id : undefined;
}

/** Whether an edge runs far sideways in a large plan. Such edges are drawn lighter. */
export function goesFar({ isLarge, layout, routeBounds }: Scene, edge: number): boolean {
  return isLarge && spreadOf(routeBounds, edge, layout.direction) > FAR_ACROSS;
}

/** The card nearest to a point, if one is within `reach` of it. */
export function cardNear(scene: Scene, x: number, y: number, reach: number): PlacedNode | undefined {
  const { nodes } = scene.layout;
  const distance = (node: Box): number => Math.hypot(node.x + node.width / 2 - x, node.y + node.height / 2 - y);
  return indexesIn(nodes, grown({ x, y, width: 0, height: 0 }, reach))
    .flatMap((index) => (scene.openGroups.has(index) ? [] : (nodes[index] ?? [])))
    .sort((a, b) => distance(a) - distance(b))[0];
}

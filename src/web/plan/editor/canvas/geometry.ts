// What lies under a point of the scene, and where a step's handles are.

import { findContent } from '../../../../plan/model/graph.ts';
import { routesIn } from '../../../graph/layout/route-bounds.ts';
import { traceRoute } from '../../../graph/layout/trace.ts';
import type { Box, Direction } from '../../../graph/layout/types.ts';
import { grown, indexesIn, type Scene, touches, visibleNodeOf } from '../../../graph/scene/scene.ts';

export interface ScenePoint {
  x: number;
  y: number;
}

export interface Dependency {
  from: string;
  to: string;
}

const CURVE_PIECES = 8;

const around = (point: ScenePoint, reach: number): Box => grown({ ...point, width: 0, height: 0 }, reach);

export function boxBetween(a: ScenePoint, b: ScenePoint): Box {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

/** The cards and group headers that touch an area. */
export function stepsIn(scene: Scene, area: Box): string[] {
  return indexesIn(scene.layout.nodes, area).flatMap((index) => {
    const face = visibleNodeOf(scene, scene.layout.nodes[index]?.id ?? '');
    return face && touches(face, area) ? face.id : [];
  });
}

export function stepAt(scene: Scene, point: ScenePoint, reach = 0): string | undefined {
  return stepsIn(scene, around(point, reach)).at(-1);
}

/** The innermost open group round a point. */
export function groupAt(scene: Scene, point: ScenePoint): string | undefined {
  const frames = indexesIn(scene.layout.nodes, around(point, 0)).flatMap(
    (index) => (scene.openGroups.has(index) && scene.layout.nodes[index]) || [],
  );
  return frames.sort((a, b) => a.width - b.width)[0]?.id;
}

/** Where edges leave a step (`out`), or reach it. */
export function portOf({ x, y, width, height }: Box, direction: Direction, side: 'in' | 'out'): ScenePoint {
  const far = side === 'out' ? 1 : 0;
  return direction === 'down' ? { x: x + width / 2, y: y + height * far } : { x: x + width * far, y: y + height / 2 };
}

/** An edge's curve as short straight pieces. */
export function pointsOf({ layout }: Scene, edge: number): ScenePoint[] {
  const points: ScenePoint[] = [];
  const add = (x: number, y: number): void => void points.push({ x, y });
  traceRoute(layout.routes[edge] ?? [], layout.direction, {
    moveTo: add,
    lineTo: add,
    quadraticCurveTo: (_x, _y, x, y) => add(x, y),
    bezierCurveTo(x1, y1, x2, y2, x, y) {
      const start = points.at(-1) ?? { x, y };
      for (let piece = 1; piece <= CURVE_PIECES; piece++) {
        const [t, u] = [piece / CURVE_PIECES, 1 - piece / CURVE_PIECES];
        const at = (a: number, b: number, c: number, d: number): number =>
          u ** 3 * a + 3 * u * t * (u * b + t * c) + t ** 3 * d;
        add(at(start.x, x1, x2, x), at(start.y, y1, y2, y));
      }
    },
  });
  return points;
}

function distanceTo(point: ScenePoint, line: readonly ScenePoint[]): number {
  return line.reduce((least, b, at) => {
    const a = line[at - 1] ?? b;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const share = Math.max(0, Math.min(1, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1)));
    return Math.min(least, Math.hypot(a.x + share * dx - point.x, a.y + share * dy - point.y));
  }, Infinity);
}

export function middleOf(line: readonly ScenePoint[]): ScenePoint {
  const lengths = line.map((b, at) => Math.hypot(b.x - (line[at - 1] ?? b).x, b.y - (line[at - 1] ?? b).y));
  let left = lengths.reduce((sum, length) => sum + length, 0) / 2;
  for (const [at, b] of line.entries()) {
    const [a, length] = [line[at - 1] ?? b, lengths[at] ?? 0];
    if (length > 0 && left <= length)
      return { x: a.x + ((b.x - a.x) * left) / length, y: a.y + ((b.y - a.y) * left) / length };
    left -= length;
  }
  return line[0] ?? { x: 0, y: 0 };
}

export function edgeOf({ diagram }: Scene, { from, to }: Dependency): number {
  const [source, target] = [diagram.nodeOf.get(from), diagram.nodeOf.get(to)];
  return diagram.edges.findIndex((edge) => edge.from === source && edge.to === target && !edge.replaces);
}

/** The nearest dependency within `reach`. Ignores edges that stand for a folded group's steps. */
export function linkAt(scene: Scene, point: ScenePoint, reach: number): Dependency | undefined {
  const { diagram, graph } = scene;
  let nearest: Dependency | undefined;
  let least = reach;
  for (const index of routesIn(scene.routeBounds, around(point, reach))) {
    const distance = distanceTo(point, pointsOf(scene, index));
    if (distance >= least) continue;
    const [from = '', to = ''] = [diagram.edges[index]?.from, diagram.edges[index]?.to].map(
      (node) => diagram.nodes[node ?? -1]?.id,
    );
    if (findContent(graph, to)?.dependsOn.includes(from)) [nearest, least] = [{ from, to }, distance];
  }
  return nearest;
}

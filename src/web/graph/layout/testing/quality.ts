// Measures a drawing, whoever laid it out. Shared by the tests and the layout benchmark.
import { traceRoute } from '../trace.ts';
import type { Box, Direction, LayoutInput, Route } from '../types.ts';

export type Polyline = { x: number; y: number }[];

/** The curve that is really drawn, in short straight pieces. */
export function flatten(route: Route, direction: Direction): Polyline {
  const line: Polyline = [];
  const lineTo = (x: number, y: number) => void line.push({ x, y });
  traceRoute(route, direction, {
    moveTo: lineTo,
    lineTo,
    quadraticCurveTo: (_x, _y, x, y) => lineTo(x, y),
    bezierCurveTo(x1, y1, x2, y2, x, y) {
      const from = line.at(-1)!;
      for (let step = 1; step <= 7; step++) {
        const [t, s] = [step / 7, 1 - step / 7];
        const mix = (a, b, c, d) => s ** 3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t ** 3 * d;
        lineTo(mix(from.x, x1, x2, x), mix(from.y, y1, y2, y));
      }
    },
  });
  return line;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(outer: Box, inner: Box): boolean {
  const fitsAcross = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
  return fitsAcross && inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

function isWithin({ nodes }: LayoutInput, node: number, group: number): boolean {
  for (let at = nodes[node]!.parent; at >= 0; at = nodes[at]!.parent) if (at === group) return true;
  return false;
}

export function countOverlaps(input: LayoutInput, boxes: Box[]): number {
  let count = 0;
  for (let a = 0; a < boxes.length; a++) {
    for (let b = 0; b < a; b++) {
      if (overlaps(boxes[a]!, boxes[b]!) && !isWithin(input, a, b) && !isWithin(input, b, a)) count++;
    }
  }
  return count;
}

const side = (a, b, c) => {
  const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  return Math.abs(area) < 1e-6 ? 0 : Math.sign(area);
};

function meet(a: Polyline, b: Polyline): boolean {
  for (let i = 1; i < a.length; i++) {
    for (let j = 1; j < b.length; j++) {
      const [p, q, r, s] = [a[i - 1], a[i], b[j - 1], b[j]];
      if (side(p, q, r) * side(p, q, s) < 0 && side(r, s, p) * side(r, s, q) < 0) return true;
    }
  }
  return false;
}

function boxAround(line: Polyline): Box {
  const [xs, ys] = [line.map((point) => point.x), line.map((point) => point.y)];
  const [x, y] = [Math.min(...xs) - 1, Math.min(...ys) - 1];
  return { x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y };
}

/** Pairs of edges that cross and share no end. Edges that run in one lane each count. */
export function countCrossings({ edges }: LayoutInput, lines: Polyline[]): number {
  // Crossings exactly at a bend would be missed, so each line is shifted by a different tiny amount.
  const nudged = lines.map((line, index) => line.map(({ x, y }) => ({ x: x + index * 1.3e-5, y: y + index * 2.9e-5 })));
  const boxes = lines.map(boxAround);
  let count = 0;
  edges.forEach((a, i) => {
    for (let j = 0; j < i; j++) {
      const { from, to } = edges[j]!;
      if (a.from === from || a.to === to || a.from === to || a.to === from) continue;
      if (overlaps(boxes[i]!, boxes[j]!) && meet(nudged[i]!, nudged[j]!)) count++;
    }
  });
  return count;
}

/** Edges that cut a card, or a group that holds neither of their ends. */
export function countEdgesThroughNodes(input: LayoutInput, boxes: Box[], lines: Polyline[]): number {
  return input.edges.filter(({ from, to }, index) => {
    const around = boxAround(lines[index]!);
    return boxes.some((box, node) => {
      if (!overlaps(around, box) || isWithin(input, from, node) || isWithin(input, to, node)) return false;
      const [left, top, right, bottom] = [box.x + 1, box.y + 1, box.x + box.width - 1, box.y + box.height - 1];
      const corners = [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
        [left, top],
      ];
      return meet(
        lines[index]!,
        corners.map(([x, y]) => ({ x: x!, y: y! })),
      );
    });
  }).length;
}

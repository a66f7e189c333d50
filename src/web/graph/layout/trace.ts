// The curve of a route, for anything that can draw: a canvas, an SVG path, a measurement.
import type { Direction, Route } from './types.ts';

const CORNER_RADIUS = 10;
const ARROW = { length: 6, halfWidth: 3.75 };

export type Pen = Pick<CanvasPath, 'moveTo' | 'lineTo' | 'bezierCurveTo' | 'quadraticCurveTo'>;

/** A slanted stretch is an S-curve that starts and ends along the flow; a right angle is rounded. */
export function traceRoute(route: Route, direction: Direction, pen: Pen): void {
  const at = (index: number): number => route[index] ?? Number.NaN;
  pen.moveTo(at(0), at(1));
  for (let index = 2; index < route.length; index += 2) {
    const fromX = at(index - 2);
    const fromY = at(index - 1);
    const x = at(index);
    const y = at(index + 1);
    if (fromX !== x && fromY !== y) {
      // The last curve stops short, so that the arrowhead sits on a straight end.
      const short = index + 2 === route.length ? ARROW.length : 0;
      if (direction === 'down')
        pen.bezierCurveTo(fromX, (fromY + y - short) / 2, x, (fromY + y - short) / 2, x, y - short);
      else pen.bezierCurveTo((fromX + x - short) / 2, fromY, (fromX + x - short) / 2, y, x - short, y);
      continue;
    }
    const nextX = at(index + 2);
    const nextY = at(index + 3);
    if (fromX === x ? nextY !== y : nextX !== x) {
      pen.lineTo(x, y);
      continue;
    }
    const radius = Math.min(CORNER_RADIUS, Math.abs(x - fromX + y - fromY) / 2, Math.abs(nextX - x + nextY - y) / 2);
    pen.lineTo(x - Math.sign(x - fromX) * radius, y - Math.sign(y - fromY) * radius);
    pen.quadraticCurveTo(x, y, x + Math.sign(nextX - x) * radius, y + Math.sign(nextY - y) * radius);
  }
}

/** The triangle at a route's end, to be filled. */
export function traceArrow(route: Route, direction: Direction, pen: Pen): void {
  const [fromX = 0, fromY = 0, x = 0, y = 0] = route.slice(-4);
  const vertical = fromX === x || (fromY !== y && direction === 'down');
  const [dx, dy] = vertical ? [0, Math.sign(y - fromY)] : [Math.sign(x - fromX), 0];
  const baseX = x - dx * ARROW.length;
  const baseY = y - dy * ARROW.length;
  pen.moveTo(x, y);
  pen.lineTo(baseX - dy * ARROW.halfWidth, baseY + dx * ARROW.halfWidth);
  pen.lineTo(baseX + dy * ARROW.halfWidth, baseY - dx * ARROW.halfWidth);
  pen.lineTo(x, y);
}

/** What `draw` traces, as the `d` of an SVG path. */
export function svgPath(draw: (pen: Pen) => void): string {
  let path = '';
  const command =
    (letter: string) =>
    (...values: number[]): void => {
      path += letter + values.join(' ');
    };
  draw({ moveTo: command('M'), lineTo: command('L'), bezierCurveTo: command('C'), quadraticCurveTo: command('Q') });
  return path;
}

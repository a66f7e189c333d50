// The boxes round a layout's routes, as one column of numbers: every move of the camera looks through them all.
import type { Box, Direction, Route } from './types.ts';

/** Left, top, right and bottom for each route in turn. */
export function boundsOfRoutes(routes: readonly Route[]): Float64Array {
  const bounds = new Float64Array(routes.length * 4);
  routes.forEach((route, index) => {
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let at = 0; at < route.length; at += 2) {
      left = Math.min(left, route[at]!);
      right = Math.max(right, route[at]!);
      top = Math.min(top, route[at + 1]!);
      bottom = Math.max(bottom, route[at + 1]!);
    }
    bounds[4 * index] = left;
    bounds[4 * index + 1] = top;
    bounds[4 * index + 2] = right;
    bounds[4 * index + 3] = bottom;
  });
  return bounds;
}

/** The routes whose bounds touch `area`. */
export function routesIn(bounds: Float64Array, { x, y, width, height }: Box): number[] {
  const [right, bottom] = [x + width, y + height];
  const found: number[] = [];
  for (let at = 0; at < bounds.length; at += 4) {
    if (bounds[at + 1]! <= bottom && y <= bounds[at + 3]! && bounds[at]! <= right && x <= bounds[at + 2]!)
      found.push(at / 4);
  }
  return found;
}

/** How far a route goes across the flow. */
export function spreadOf(bounds: Float64Array, route: number, direction: Direction): number {
  const at = 4 * route + (direction === 'down' ? 0 : 1);
  return bounds[at + 2]! - bounds[at]!;
}

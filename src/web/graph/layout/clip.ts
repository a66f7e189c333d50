import { clamp } from './model.ts';
import type { Box, Route } from './types.ts';

/** How far past the area a cut route runs, so that its false arrowhead stays out of sight. */
const OVERRUN = 40;

/** The stretch of a route that shows in `area`: the route itself where none of it can be left off, null where all can. */
export function clipRoute(route: Route, area: Box): Route | null {
  const at = (index: number): number => route[index] ?? 0;
  const [left, top] = [area.x - OVERRUN, area.y - OVERRUN];
  const [right, bottom] = [area.x + area.width + OVERRUN, area.y + area.height + OVERRUN];
  let first = -1;
  let last = -1;
  for (let index = 0; index + 2 < route.length; index += 2) {
    if (Math.max(at(index), at(index + 2)) < left || Math.min(at(index), at(index + 2)) > right) continue;
    if (Math.max(at(index + 1), at(index + 3)) < top || Math.min(at(index + 1), at(index + 3)) > bottom) continue;
    if (first < 0) first = index;
    last = index;
  }
  if (first < 0) return null;
  if (first === 0 && last + 4 === route.length) return route;

  // Straight ends are shortened too, so that edges that share a lane come out equal.
  const part = route.slice(first, last + 4);
  for (const [segment, end, place] of [
    [first, first, 0],
    [last, last + 2, part.length - 2],
  ] as const) {
    if (at(segment) === at(segment + 2)) part[place + 1] = clamp(at(end + 1), top, bottom);
    else if (at(segment + 1) === at(segment + 3)) part[place] = clamp(at(end), left, right);
  }
  return part;
}

// Leads each arc from its source to its target. Arcs change sides only in the gaps between layers and
// outside the bands, where there are no nodes.
import type { LayerRow } from './bands.ts';
import { arrive, departure } from './blocks.ts';
import type { Layers } from './layers.ts';
import { type Arc, type LayoutBlock, present } from './model.ts';
import { LANE_GAP, type Spacing } from './spacing.ts';

/** How far an arc runs straight before it turns at a right angle. */
const STUB = 18;
const OUTER_LANE_GAP = 8;
const MOST_OUTER_LANES = 16;
const LONGEST_LOOP = 12;

export interface Detour {
  arc: Arc;
  side: 'near' | 'far';
  lane: number;
}

/** Gives each arc that has no lane inside a lane outside, on its nearer side. Past a limit, arcs share lanes. */
export function planDetours(arcs: Arc[], { rows, v, across }: Layers): { detours: Detour[]; margin: number } {
  const firstLayer = (arc: Arc): number => Math.min(arc.from.layer, arc.to.layer);
  const offCentre = ({ layer, vertex }: LayoutBlock): number => {
    const [first, last] = [present(rows[layer]?.[0]), present(rows[layer]?.at(-1))];
    return 2 * v[vertex]! + across[vertex]! - (v[first]! + v[last]! + across[last]!);
  };
  const busyUntil = { near: [] as number[], far: [] as number[] };
  const outside = arcs.filter((arc) => arc.via === null).sort((a, b) => firstLayer(a) - firstLayer(b));
  const detours = outside.map((arc, index): Detour => {
    const side = offCentre(arc.from) + offCentre(arc.to) < 0 ? 'near' : 'far';
    const lanes = busyUntil[side];
    let lane = lanes.findIndex((until) => until < firstLayer(arc));
    if (lane < 0) lane = lanes.length < MOST_OUTER_LANES ? lanes.length : index % MOST_OUTER_LANES;
    lanes[lane] = Math.max(lanes[lane] ?? 0, arc.from.layer, arc.to.layer);
    return { arc, side, lane };
  });
  return { detours, margin: Math.max(busyUntil.near.length, busyUntil.far.length) * OUTER_LANE_GAP };
}

export function routeDetour({ arc, side, lane }: Detour, rows: LayerRow[]): number[] {
  const [from, to] = [present(rows[arc.from.layer]), present(rows[arc.to.layer])];
  const away = STUB + lane * OUTER_LANE_GAP;
  const first = Math.min(arc.from.layer, arc.to.layer);
  const last = Math.max(arc.from.layer, arc.to.layer);
  // A short loop hugs the layers that it passes; a long one keeps to the side of its band.
  const passed = from.band === to.band && last - first < LONGEST_LOOP ? rows.slice(first, last + 1) : null;
  const laneBy = ({ band }: LayerRow): number => {
    const sides = (passed ?? [band]).map((place) => place[side]);
    return side === 'near' ? Math.min(...sides) - away : Math.max(...sides) + away;
  };
  const [leave, enter] = [from.end + STUB - 4 - (lane % 3) * 3, to.start - STUB - (lane % 3) * 3];
  const overTheTop = -2 * STUB - LANE_GAP - away;
  const points = departure(arc);
  points.push(leave, arc.from.v + arc.fromOffset, leave, laneBy(from));
  if (from.band !== to.band) points.push(overTheTop, laneBy(from), overTheTop, laneBy(to));
  points.push(enter, laneBy(to), enter, arc.to.v + arc.toOffset);
  return arrive(arc, points);
}

/** Which of the links at a band's end carries the arc from `upper` to `lower`. */
function placeInCut(cut: number[], arc: Arc, upper: number, lower: number, { links }: Layers): number {
  return cut.findIndex(
    (link) =>
      links.upper[link] === upper &&
      links.lower[link] === lower &&
      (upper !== arc.from.vertex || links.upperOffset[link] === arc.fromOffset) &&
      (lower !== arc.to.vertex || links.lowerOffset[link] === arc.toOffset),
  );
}

export function routeThroughLayers(
  arc: Arc,
  layers: Layers,
  rows: LayerRow[],
  spacing: Spacing,
  margin: number,
): number[] {
  const { from, to } = arc;
  const points = departure(arc);
  let upper = from.vertex;
  let v = from.v + arc.fromOffset;
  for (let layer = from.layer + 1; layer <= to.layer; layer++) {
    const lower = layer < to.layer ? present(arc.via) + layer - from.layer - 1 : to.vertex;
    const above = rows[layer - 1]!;
    const below = rows[layer]!;
    const next = layer < to.layer ? (layers.v[lower]! + below.band.shift) | 0 : to.v + arc.toOffset;
    if (above.cut) {
      const place = placeInCut(above.cut, arc, upper, lower, layers);
      // The links turn twice, in nested order, so they do not cross.
      const outer = (above.cut.length - 1 - place) * LANE_GAP;
      const [bottom, top] = [above.end + STUB + outer, below.start - STUB - 4 - place * LANE_GAP];
      const back = above.band.far + margin + spacing.nodeGap + outer;
      points.push(bottom, v, bottom, back, top, back, top, next);
    } else if (next !== v) points.push(above.end, v, below.start, next);
    upper = lower;
    v = next;
  }
  return arrive(arc, points);
}

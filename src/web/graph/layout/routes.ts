// Leads each arc from its source to its target. Arcs change sides only in the gaps between layers and
// outside the bands, where there are no nodes.
import type { Row } from './bands.ts';
import { arrival, departure } from './blocks.ts';
import { type Arc, type Point, present, type Vertex } from './model.ts';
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
export function planDetours(arcs: Arc[], layers: Vertex[][]): { detours: Detour[]; margin: number } {
  const firstLayer = (arc: Arc): number => Math.min(arc.from.layer, arc.to.layer);
  const offCentre = ({ layer, v, across }: Vertex): number => {
    const [first, last] = [present(layers[layer]?.[0]), present(layers[layer]?.at(-1))];
    return 2 * v + across - (first.v + last.v + last.across);
  };
  const busyUntil = { near: [] as number[], far: [] as number[] };
  const outside = arcs.filter((arc) => !arc.via).sort((a, b) => firstLayer(a) - firstLayer(b));
  const detours = outside.map((arc, index): Detour => {
    const side = offCentre(present(arc.from.vertex)) + offCentre(present(arc.to.vertex)) < 0 ? 'near' : 'far';
    const lanes = busyUntil[side];
    let lane = lanes.findIndex((until) => until < firstLayer(arc));
    if (lane < 0) lane = lanes.length < MOST_OUTER_LANES ? lanes.length : index % MOST_OUTER_LANES;
    lanes[lane] = Math.max(lanes[lane] ?? 0, arc.from.layer, arc.to.layer);
    return { arc, side, lane };
  });
  return { detours, margin: Math.max(busyUntil.near.length, busyUntil.far.length) * OUTER_LANE_GAP };
}

export function routeDetour({ arc, side, lane }: Detour, rows: Row[]): Point[] {
  const [from, to] = [present(rows[arc.from.layer]), present(rows[arc.to.layer])];
  const [start, end] = [departure(arc), arrival(arc)];
  const away = STUB + lane * OUTER_LANE_GAP;
  const first = Math.min(arc.from.layer, arc.to.layer);
  const last = Math.max(arc.from.layer, arc.to.layer);
  // A short loop hugs the layers that it passes; a long one keeps to the side of its band.
  const passed = from.band === to.band && last - first < LONGEST_LOOP ? rows.slice(first, last + 1) : null;
  const laneBy = ({ band }: Row): number => {
    const sides = (passed ?? [band]).map((place) => place[side]);
    return side === 'near' ? Math.min(...sides) - away : Math.max(...sides) + away;
  };
  const [leave, enter] = [from.end + STUB - 4 - (lane % 3) * 3, to.start - STUB - (lane % 3) * 3];
  const overTheTop = -2 * STUB - LANE_GAP - away;
  return [
    ...start,
    { u: leave, v: present(start.at(-1)).v },
    { u: leave, v: laneBy(from) },
    ...(from.band === to.band
      ? []
      : [
          { u: overTheTop, v: laneBy(from) },
          { u: overTheTop, v: laneBy(to) },
        ]),
    { u: enter, v: laneBy(to) },
    { u: enter, v: present(end[0]).v },
    ...end,
  ];
}

export function routeThroughLayers(arc: Arc, rows: Row[], spacing: Spacing, margin: number): Point[] {
  const points = departure(arc);
  const end = arrival(arc);
  const via = present(arc.via);
  let upper = present(arc.from.vertex);
  let v = present(points.at(-1)).v;
  for (let index = 0; index <= via.length; index++) {
    const lower = index < via.length ? present(via[index]) : present(arc.to.vertex);
    const above = present(rows[upper.layer]);
    const below = present(rows[lower.layer]);
    const next = lower.block ? present(end[0]).v : (lower.v + below.band.shift) | 0;
    if (above.cut) {
      const place = above.cut.findIndex(
        (link) =>
          link.upper === upper &&
          link.lower === lower &&
          (index > 0 || link.upperOffset === arc.fromOffset) &&
          (index < via.length || link.lowerOffset === arc.toOffset),
      );
      // The links turn twice like a ribbon, so they keep their order and do not cross.
      const outer = (above.cut.length - 1 - place) * LANE_GAP;
      const [bottom, top] = [above.end + STUB + outer, below.start - STUB - 4 - place * LANE_GAP];
      const back = above.band.far + margin + spacing.nodeGap + outer;
      points.push({ u: bottom, v }, { u: bottom, v: back }, { u: top, v: back }, { u: top, v: next });
    } else if (next !== v) points.push({ u: above.end, v }, { u: below.start, v: next });
    upper = lower;
    v = next;
  }
  for (const point of end) points.push(point);
  return points;
}

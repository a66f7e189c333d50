// Fills the layers with vertices, and gives long arcs a lane through the layers between their ends.
// A lane costs a vertex a layer, which is what makes other layered layouts quadratic. So arcs that share an
// end share a lane, lanes have a budget in proportion to the plan, and the longest arcs go round the outside.
import { addLink, emptyLayers, indexLinks, type Layers } from './layers.ts';
import { type Arc, type LayoutBlock, present } from './model.ts';

const LONGEST_LANE = 64;
const LANE_BUDGET = { base: 2500, perArc: 1 };
/** The fewest arcs that share a lane. Fewer are easier to read when drawn apart. */
const LEAST_SHARED = 3;

interface Trunk {
  arcs: Arc[];
  shared: 'from' | 'to';
  length: number;
}

function layersBetween(arc: Arc): number {
  return arc.to.layer - arc.from.layer - 1;
}

function trunksOf(arcs: Arc[], blockCount: number): Trunk[] {
  const [leaving, arriving] = [new Int32Array(blockCount), new Int32Array(blockCount)];
  for (const { from, to } of arcs) {
    leaving[from.vertex]!++;
    arriving[to.vertex]!++;
  }
  const trunks: Trunk[] = [];
  // By the shared end's offset, block and side. Offsets are whole or half pixels.
  const open = new Map<number, Trunk>();
  for (const arc of arcs) {
    const shared = leaving[arc.from.vertex]! >= arriving[arc.to.vertex]! ? 'from' : 'to';
    const isAlone = Math.max(leaving[arc.from.vertex]!, arriving[arc.to.vertex]!) < LEAST_SHARED;
    const end =
      shared === 'from'
        ? (2 * arc.fromOffset * blockCount + arc.from.vertex) * 2
        : (2 * arc.toOffset * blockCount + arc.to.vertex) * 2 + 1;
    const trunk = isAlone ? undefined : open.get(end);
    if (trunk) {
      trunk.arcs.push(arc);
      trunk.length = Math.max(trunk.length, layersBetween(arc));
    } else {
      const begun: Trunk = { arcs: [arc], shared, length: layersBetween(arc) };
      trunks.push(begun);
      if (!isAlone) open.set(end, begun);
    }
  }
  return trunks;
}

function addVertex({ rows, layer, order }: Layers, vertex: number, to: number): void {
  layer[vertex] = to;
  order[vertex] = rows[to]!.push(vertex) - 1;
}

/** Its vertices are numbered from `vertex` on. */
function layTrunk(layers: Layers, { arcs, shared, length }: Trunk, vertex: number): void {
  const end = present(arcs[0])[shared].layer;
  const first = shared === 'from' ? end + 1 : end - length;
  for (let step = 0; step < length; step++) addVertex(layers, vertex + step, first + step);
  for (const arc of arcs) {
    arc.via = vertex + arc.from.layer + 1 - first;
    if (arc.wire.lane?.length === layersBetween(arc)) layers.anchor.set(arc.wire.lane, arc.via);
  }
}

/** `firstUp` and `lastDown` hold, for each vertex, the link that another arc may share. */
function linkArc({ links }: Layers, arc: Arc, via: number, firstUp: Int32Array, lastDown: Int32Array): void {
  const lanes = layersBetween(arc);
  let upper = arc.from.vertex;
  let upperOffset = arc.fromOffset;
  for (let step = 0; step <= lanes; step++) {
    const lower = step < lanes ? via + step : arc.to.vertex;
    const lowerOffset = step < lanes ? 0 : arc.toOffset;
    const sharesLane = step < lanes && firstUp[lower]! >= 0 && links.upper[firstUp[lower]!] === upper;
    const same = sharesLane && links.upperOffset[firstUp[lower]!] === upperOffset ? firstUp[lower]! : lastDown[upper]!;
    const isSame =
      same >= 0 &&
      links.lower[same] === lower &&
      links.upperOffset[same] === upperOffset &&
      links.lowerOffset[same] === lowerOffset;
    if (isSame) links.weight[same]!++;
    else {
      lastDown[upper] = addLink(links, upper, upperOffset, lower, lowerOffset);
      if (firstUp[lower]! < 0) firstUp[lower] = lastDown[upper]!;
    }
    upper = lower;
    upperOffset = 0;
  }
}

/** Picks trunks, shortest first, until the lane budget is spent. */
function affordable(trunks: Trunk[], arcCount: number): Trunk[] {
  let budget = LANE_BUDGET.base + LANE_BUDGET.perArc * arcCount;
  return trunks
    .sort((a, b) => a.length - b.length)
    .filter(({ length }) => {
      budget -= length;
      return budget >= 0;
    });
}

export function fillLayers(blocks: LayoutBlock[], arcs: Arc[], layerCount: number): Layers {
  const inside = arcs.filter((arc) => !arc.backward && layersBetween(arc) <= LONGEST_LANE);
  const long = inside.filter((arc) => layersBetween(arc) > 0);
  const trunks = affordable(trunksOf(long, blocks.length), arcs.length);
  const laneCount = trunks.reduce((sum, { length }) => sum + length, 0);
  const layers = emptyLayers(blocks, layerCount, laneCount, arcs.length + laneCount);

  for (const block of blocks) addVertex(layers, block.vertex, block.layer);
  let vertexCount = blocks.length;
  for (const trunk of trunks) {
    layTrunk(layers, trunk, vertexCount);
    vertexCount += trunk.length;
  }
  const [firstUp, lastDown] = [new Int32Array(vertexCount).fill(-1), new Int32Array(vertexCount).fill(-1)];
  for (const arc of inside) {
    if (layersBetween(arc) === 0) arc.via = 0;
    if (arc.via !== null) linkArc(layers, arc, arc.via, firstUp, lastDown);
  }
  indexLinks(layers);
  return layers;
}

/** Where a placed arc passes the layers between its ends. */
export function laneOf(arc: Arc, { v }: Layers): number[] | undefined {
  if (arc.via === null || layersBetween(arc) === 0) return undefined;
  const lane: number[] = [];
  for (let step = 0; step < layersBetween(arc); step++) lane.push(v[arc.via + step]!);
  return lane;
}

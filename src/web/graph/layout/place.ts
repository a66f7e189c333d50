// Places each layer's vertices across the flow, in their order, as near as they can be to their neighbours.
import { hasAnchor, type Layers, type Side } from './layers.ts';
import { clamp } from './model.ts';
import { LANE_GAP, type Spacing } from './spacing.ts';

/** How firmly each keeps its previous place. A failed step's stack is firmest: its replacement makes room beside it. */
const ANCHOR_PULL = { lane: 1e4, step: 1e7, stack: 1e10 };
const LANE_TO_NODE = 20;
/** Offsets smaller than this are straightened, because they look like mistakes. */
const SNAP = 40;

/** From the near side of one vertex to the near side of the next, when they are as close as they may be. */
function pitch(first: number, second: number, { across }: Layers, spacing: Spacing): number {
  const wide = Number(across[first]! > 0) + Number(across[second]! > 0);
  return across[first]! + (wide === 2 ? spacing.nodeGap : wide === 1 ? LANE_TO_NODE : LANE_GAP);
}

/** Runs of vertices that press on each other, as a stack. */
interface Pools {
  start: Int32Array;
  sum: Float64Array;
  weight: Float64Array;
}

function addPulls(vertex: number, side: Side, { v, blocks }: Layers, { sum, weight }: Pools, pool: number): void {
  const { start, link, other, ownOffset, otherOffset } = side;
  for (let at = start[vertex]!; at < start[vertex + 1]!; at++) {
    const each = link[at]!;
    // Steps line up with steps and lanes with lanes; where a lane meets a step, it bends.
    const pull = vertex < blocks.length === other[each]! < blocks.length ? 4 : 0.25;
    sum[pool]! += pull * (v[other[each]!]! + otherOffset[each]! - ownOffset[each]!);
    weight[pool]! += pull;
  }
}

/** The least-squares placement that keeps order and gaps: isotonic regression, by pooling adjacent violators. */
function settle(row: number[], layers: Layers, spacing: Spacing, pools: Pools, bothSides: boolean): void {
  const { v, anchor, key, blocks } = layers;
  const { start, sum, weight } = pools;
  let top = -1;
  let packed = 0;
  for (let index = 0; index < row.length; index++) {
    const vertex = row[index]!;
    if (index > 0) packed += pitch(row[index - 1]!, vertex, layers, spacing);
    key[vertex] = packed;
    top += 1;
    start[top] = index;
    if (hasAnchor(layers, vertex)) {
      weight[top] = ANCHOR_PULL[blocks[vertex]?.kind === 'stack' ? 'stack' : blocks[vertex] ? 'step' : 'lane'];
      sum[top] = weight[top]! * anchor[vertex]!;
    } else {
      weight[top] = 1e-6;
      sum[top] = 1e-6 * v[vertex]!;
    }
    addPulls(vertex, layers.ups, layers, pools, top);
    if (bothSides) addPulls(vertex, layers.downs, layers, pools, top);
    sum[top]! -= weight[top]! * packed;
    for (; top > 0 && sum[top - 1]! / weight[top - 1]! > sum[top]! / weight[top]!; top--) {
      sum[top - 1]! += sum[top]!;
      weight[top - 1]! += weight[top]!;
    }
  }
  for (let index = row.length - 1; index >= 0; index--) {
    if (index < start[top]!) top -= 1;
    v[row[index]!] = sum[top]! / weight[top]! + key[row[index]!]!;
  }
}

/** Moves a vertex to `to` if only lanes are in the way, and pushes those ahead of it. */
function pushTo(vertex: number, to: number, layers: Layers, spacing: Spacing): boolean {
  const { v, key, blocks } = layers;
  const row = layers.rows[layers.layer[vertex]!]!;
  const side = Math.sign(to - v[vertex]!);
  const first = layers.order[vertex]!;
  let last = first;
  key[vertex] = to;
  for (; side !== 0 && last + side >= 0 && last + side < row.length; last += side) {
    const moved = row[last]!;
    const next = row[last + side]!;
    key[next] = key[moved]! + (side > 0 ? pitch(moved, next, layers, spacing) : -pitch(next, moved, layers, spacing));
    if ((v[next]! - key[next]!) * side >= 0) break;
    if (next < blocks.length || hasAnchor(layers, next)) return false;
  }
  for (let at = Math.min(first, last); at <= Math.max(first, last); at++) v[row[at]!] = key[row[at]!]!;
  return true;
}

/** How many of a vertex's links on that side lead to a block other than `but`. It stops counting at two. */
function linksToBlocks(vertex: number, { start, link, other }: Side, { blocks }: Layers, but = -1): number {
  let count = 0;
  for (let at = start[vertex]!; at < start[vertex + 1]! && count < 2; at++) {
    if (other[link[at]!]! < blocks.length && other[link[at]!] !== but) count += 1;
  }
  return count;
}

/** Puts a step exactly under the one before it, where it nearly is or where the two are a plain chain. */
function alignBlock(vertex: number, layers: Layers, spacing: Spacing): void {
  const { v, ups, downs, links, blocks } = layers;
  const hasOneBefore = linksToBlocks(vertex, ups, layers) === 1;
  for (let at = ups.start[vertex]!; at < ups.start[vertex + 1]!; at++) {
    const link = ups.link[at]!;
    const upper = links.upper[link]!;
    if (upper >= blocks.length) continue;
    const under = v[upper]! + links.upperOffset[link]! - links.lowerOffset[link]!;
    const chained = hasOneBefore && linksToBlocks(upper, downs, layers, vertex) === 0;
    if ((chained || Math.abs(under - v[vertex]!) < SNAP) && pushTo(vertex, under, layers, spacing)) return;
  }
}

/** Where the vertex's first link on that side meets its other end. */
function farEnd(vertex: number, { start, link, other, otherOffset }: Side, { v }: Layers): number {
  const first = link[start[vertex]!]!;
  return v[other[first]!]! + otherOffset[first]!;
}

/** The vertex that carries a lane on, on that side, or -1 at its end. */
function laneBeside(vertex: number, { start, link, other }: Side, { blocks }: Layers): number {
  for (let at = start[vertex]!; at < start[vertex + 1]!; at++) {
    if (other[link[at]!]! >= blocks.length) return other[link[at]!]!;
  }
  return -1;
}

/** Makes a lane straight for as many layers at a time as there is room, in line with one of its ends if it can be. */
function straightenLane(start: number, layers: Layers, spacing: Spacing): void {
  const { v, rows, layer, order, ups, downs } = layers;
  // A lane's vertices are numbered in a row.
  for (let next = start; next >= 0; ) {
    const first = next;
    let last = first;
    let least = -Infinity;
    let most = Infinity;
    for (; next >= 0; next = laneBeside(next, downs, layers)) {
      const row = rows[layer[next]!]!;
      const at = order[next]!;
      const lowest = at > 0 ? v[row[at - 1]!]! + pitch(row[at - 1]!, next, layers, spacing) : -Infinity;
      const highest = at + 1 < row.length ? v[row[at + 1]!]! - pitch(next, row[at + 1]!, layers, spacing) : Infinity;
      if (next > first && (lowest > most || highest < least)) break;
      least = Math.max(least, lowest);
      most = Math.min(most, highest);
      last = next;
    }
    const from = farEnd(first, ups, layers);
    const to = farEnd(last, downs, layers);
    const place = (from < least || from > most) && to >= least && to <= most ? to : clamp(from, least, most);
    v.fill(place, first, last + 1);
  }
}

export function placeAcross(layers: Layers, spacing: Spacing, effort: number): void {
  const { rows, v, blocks } = layers;
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const pools = { start: new Int32Array(widest), sum: new Float64Array(widest), weight: new Float64Array(widest) };
  for (const row of rows) settle(row, layers, spacing, pools, false);
  const upward = rows.toReversed();
  for (let round = clamp(effort, 2, 60); round > 0; round--) {
    for (const row of round % 2 === 0 ? upward : rows) settle(row, layers, spacing, pools, true);
  }
  v.set(v.map(Math.round));

  const free = rows.flat().filter((vertex) => !hasAnchor(layers, vertex));
  free.forEach((vertex) => {
    if (vertex < blocks.length) alignBlock(vertex, layers, spacing);
  });
  free.forEach((vertex) => {
    if (vertex >= blocks.length && laneBeside(vertex, layers.ups, layers) < 0) straightenLane(vertex, layers, spacing);
  });
}

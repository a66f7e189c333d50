// Places each layer's vertices across the flow, in their order, as near as they can be to their neighbours.
import { clamp, type Layers, type Link, type Vertex } from './model.ts';
import { LANE_GAP, type Spacing } from './spacing.ts';

/** How firmly each keeps its previous place. A failed step's stack is firmest: its replacement makes room beside it. */
const ANCHOR_PULL = { lane: 1e4, step: 1e7, stack: 1e10 };
const LANE_TO_NODE = 20;
/** A jog smaller than this looks like a mistake. */
const SNAP = 40;

function gapBetween(first: Vertex, second: Vertex, spacing: Spacing): number {
  if (first.across > 0 && second.across > 0) return spacing.nodeGap;
  return first.across > 0 || second.across > 0 ? LANE_TO_NODE : LANE_GAP;
}

/** Steps line up with steps and lanes with lanes; where a lane meets a step, it bends. */
function pullOf({ upper, lower }: Link): number {
  if (upper.block && lower.block) return 4;
  return upper.block || lower.block ? 0.25 : 4;
}

interface Pool {
  start: number;
  sum: number;
  weight: number;
}

/** The least-squares placement that keeps order and gaps: isotonic regression, by pooling adjacent violators. */
function settle(layer: Vertex[], spacing: Spacing, sides: 'ups' | 'both'): void {
  const pools: Pool[] = [];
  let packed = 0;
  for (let index = 0; index < layer.length; index++) {
    const vertex = layer[index] as Vertex;
    const before = index > 0 ? layer[index - 1] : undefined;
    if (before) packed += before.across + gapBetween(before, vertex, spacing);
    vertex.key = packed;
    let weight = 1e-6;
    if (vertex.anchor !== null)
      weight = ANCHOR_PULL[vertex.block?.kind === 'stack' ? 'stack' : vertex.block ? 'step' : 'lane'];
    let sum = weight * (vertex.anchor ?? vertex.v);
    for (const link of vertex.ups) {
      const pull = pullOf(link);
      sum += pull * (link.upper.v + link.upperOffset - link.lowerOffset);
      weight += pull;
    }
    if (sides === 'both') {
      for (const link of vertex.downs) {
        const pull = pullOf(link);
        sum += pull * (link.lower.v + link.lowerOffset - link.upperOffset);
        weight += pull;
      }
    }
    let pool = { start: index, sum: sum - weight * packed, weight };
    for (let last = pools.at(-1); last && last.sum / last.weight > pool.sum / pool.weight; last = pools.at(-1)) {
      last.sum += pool.sum;
      last.weight += pool.weight;
      pool = last;
      pools.pop();
    }
    pools.push(pool);
  }
  let end = layer.length;
  for (const { start, sum, weight } of pools.reverse()) {
    for (; end > start; end--) {
      const vertex = layer[end - 1] as Vertex;
      vertex.v = sum / weight + vertex.key;
    }
  }
}

function roomFor(vertex: Vertex, layers: Layers, spacing: Spacing): { least: number; most: number } {
  const layer = layers[vertex.layer];
  const before = vertex.order > 0 ? layer?.[vertex.order - 1] : undefined;
  const after = layer?.[vertex.order + 1];
  return {
    least: before ? before.v + before.across + gapBetween(before, vertex, spacing) : -Infinity,
    most: after ? after.v - vertex.across - gapBetween(vertex, after, spacing) : Infinity,
  };
}

/** Moves a vertex to `v` if only lanes are in the way, and pushes those ahead of it. */
function shove(vertex: Vertex, v: number, layers: Layers, spacing: Spacing): boolean {
  const side = Math.sign(v - vertex.v);
  const moves = [{ vertex, v }];
  for (const move of moves) {
    const next = side === 0 ? undefined : layers[vertex.layer]?.[move.vertex.order + side];
    if (!next) break;
    const clear =
      move.v + side * (gapBetween(move.vertex, next, spacing) + (side > 0 ? move.vertex.across : next.across));
    if ((next.v - clear) * side >= 0) break;
    if (next.block || next.anchor !== null) return false;
    moves.push({ vertex: next, v: clear });
  }
  for (const move of moves) move.vertex.v = move.v;
  return true;
}

/** Puts a step exactly under the one before it, where it nearly is or where the two are a plain chain. */
function alignBlock(vertex: Vertex, layers: Layers, spacing: Spacing): void {
  if (vertex.anchor !== null) return;
  const fromSteps = vertex.ups.filter((link) => link.upper.block);
  for (const { upper, upperOffset, lowerOffset } of fromSteps) {
    const v = upper.v + upperOffset - lowerOffset;
    const chained = fromSteps.length === 1 && upper.downs.every((link) => link.lower === vertex || !link.lower.block);
    if ((chained || Math.abs(v - vertex.v) < SNAP) && shove(vertex, v, layers, spacing)) return;
  }
}

/** Makes a lane straight for as many layers at a time as there is room, in line with one of its ends if it can be. */
function straightenLane(start: Vertex, layers: Layers, spacing: Spacing): void {
  let next: Vertex | undefined = start;
  while (next) {
    const run: Vertex[] = [];
    let least = -Infinity;
    let most = Infinity;
    while (next) {
      const room = roomFor(next, layers, spacing);
      if (run.length > 0 && (room.least > most || room.most < least)) break;
      least = Math.max(least, room.least);
      most = Math.min(most, room.most);
      run.push(next);
      next = next.downs.find((link) => !link.lower.block)?.lower;
    }
    const up = run[0]?.ups[0] as Link;
    const down = run.at(-1)?.downs[0] as Link;
    const from = up.upper.v + up.upperOffset;
    const to = down.lower.v + down.lowerOffset;
    const v = (from < least || from > most) && to >= least && to <= most ? to : clamp(from, least, most);
    for (const vertex of run) vertex.v = v;
  }
}

export function placeAcross(layers: Layers, spacing: Spacing, effort: number): void {
  for (const layer of layers) settle(layer, spacing, 'ups');
  const upward = layers.toReversed();
  for (let round = clamp(effort, 2, 60); round > 0; round--) {
    for (const layer of round % 2 === 0 ? upward : layers) settle(layer, spacing, 'both');
  }
  for (const layer of layers) for (const vertex of layer) vertex.v = Math.round(vertex.v);
  for (const layer of layers) for (const vertex of layer) if (vertex.block) alignBlock(vertex, layers, spacing);
  for (const layer of layers) {
    for (const vertex of layer) {
      if (!vertex.block && vertex.anchor === null && vertex.ups.every((link) => link.upper.block))
        straightenLane(vertex, layers, spacing);
    }
  }
}

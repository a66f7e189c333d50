// Fills the layers with vertices, and gives long arcs a lane through the layers between their ends.
// A lane costs a vertex a layer, which is what makes other layered layouts quadratic. So arcs that share an
// end share a lane, lanes have a budget in proportion to the plan, and the longest arcs go round the outside.
import { appendTo } from '../../../plan/graph.ts';
import { type Arc, type Block, type Layers, type Link, present, type Vertex } from './model.ts';

const LONGEST_LANE = 64;
const LANE_BUDGET = { base: 2500, perArc: 1 };
/** Fewer arcs than this read better apart. */
const LEAST_SHARED = 3;

interface Trunk {
  arcs: Arc[];
  shared: 'from' | 'to';
  length: number;
}

function layersBetween(arc: Arc): number {
  return arc.to.layer - arc.from.layer - 1;
}

function addVertex(layers: Layers, layer: number, block: Block | null): Vertex {
  const row = present(layers[layer]);
  const vertex: Vertex = {
    block,
    layer,
    across: block?.across ?? 0,
    ups: [],
    downs: [],
    slots: 1,
    order: row.length,
    // Fractions from the start: V8 rebuilds every vertex when a field of whole numbers first takes one.
    key: 0.5,
    v: 0.5,
    anchor: block?.items[0]?.previous?.across ?? null,
  };
  row.push(vertex);
  return vertex;
}

function link(upper: Vertex, upperOffset: number, lower: Vertex, lowerOffset: number): void {
  const same = upper.downs.at(-1);
  if (same?.lower === lower && same.upperOffset === upperOffset && same.lowerOffset === lowerOffset) {
    same.weight += 1;
    return;
  }
  const made: Link = { upper, lower, upperOffset, lowerOffset, slot: 0, weight: 1 };
  upper.downs.push(made);
  lower.ups.push(made);
}

function trunksOf(arcs: Arc[]): Trunk[] {
  const byEnd = { from: new Map<Block, Arc[]>(), to: new Map<Block, Arc[]>() };
  for (const arc of arcs) {
    appendTo(byEnd.from, arc.from, arc);
    appendTo(byEnd.to, arc.to, arc);
  }
  const trunks: Trunk[] = [];
  const open = { from: new Map<Block, Map<number, Trunk>>(), to: new Map<Block, Map<number, Trunk>>() };
  for (const arc of arcs) {
    const leaving = present(byEnd.from.get(arc.from)).length;
    const arriving = present(byEnd.to.get(arc.to)).length;
    const shared = leaving >= arriving ? 'from' : 'to';
    if (Math.max(leaving, arriving) < LEAST_SHARED) {
      trunks.push({ arcs: [arc], shared, length: layersBetween(arc) });
      continue;
    }
    const offset = shared === 'from' ? arc.fromOffset : arc.toOffset;
    const atBlock = open[shared].get(arc[shared]) ?? new Map<number, Trunk>();
    const trunk = atBlock.get(offset) ?? { arcs: [], shared, length: 0 };
    if (trunk.arcs.length === 0) trunks.push(trunk);
    trunk.arcs.push(arc);
    trunk.length = Math.max(trunk.length, layersBetween(arc));
    open[shared].set(arc[shared], atBlock.set(offset, trunk));
  }
  return trunks;
}

function layTrunk(layers: Layers, { arcs, shared, length }: Trunk): void {
  const end = present(arcs[0])[shared].layer;
  const first = shared === 'from' ? end + 1 : end - length;
  const lane: Vertex[] = [];
  for (let step = 0; step < length; step++) lane.push(addVertex(layers, first + step, null));
  for (const arc of arcs) {
    arc.via = lane.slice(arc.from.layer + 1 - first, arc.to.layer - first);
    const before = arc.wire.lane;
    if (before?.length !== arc.via.length) continue;
    arc.via.forEach((vertex, index) => {
      vertex.anchor = before[index] ?? null;
    });
  }
}

function numberSlots(vertex: Vertex): void {
  vertex.downs.sort((a, b) => a.upperOffset - b.upperOffset);
  vertex.ups.sort((a, b) => a.lowerOffset - b.lowerOffset);
  vertex.ups.forEach((up, index) => {
    if (index > 0 && up.lowerOffset !== vertex.ups[index - 1]?.lowerOffset) vertex.slots += 1;
    up.slot = vertex.slots - 1;
  });
}

export function fillLayers(blocks: Block[], arcs: Arc[], layerCount: number): Layers {
  const layers: Layers = Array.from({ length: layerCount }, () => []);
  for (const block of blocks) block.vertex = addVertex(layers, block.layer, block);

  const long: Arc[] = [];
  for (const arc of arcs) {
    if (arc.backward || layersBetween(arc) > LONGEST_LANE) continue;
    if (layersBetween(arc) === 0) arc.via = [];
    else long.push(arc);
  }
  let budget = LANE_BUDGET.base + LANE_BUDGET.perArc * arcs.length;
  for (const trunk of trunksOf(long).sort((a, b) => a.length - b.length)) {
    budget -= trunk.length;
    if (budget >= 0) layTrunk(layers, trunk);
  }

  for (const arc of arcs) {
    if (!arc.via) continue;
    let upper = present(arc.from.vertex);
    let offset = arc.fromOffset;
    for (const lower of arc.via) {
      const joined = lower.ups[0];
      if (joined?.upper === upper && joined.upperOffset === offset) joined.weight += 1;
      else link(upper, offset, lower, 0);
      upper = lower;
      offset = 0;
    }
    link(upper, offset, present(arc.to.vertex), arc.toOffset);
  }
  for (const block of blocks) {
    if (block.items.length > 1 || block.items[0]?.contents) numberSlots(present(block.vertex));
  }
  return layers;
}

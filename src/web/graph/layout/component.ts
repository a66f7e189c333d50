// Lays out one connected part of a scope.
import { placeAlong } from './bands.ts';
import { fillLayers } from './lanes.ts';
import { type Block, type Point, present, type Size } from './model.ts';
import { orderLayers } from './order.ts';
import { placeAcross } from './place.ts';
import { assignLayers } from './ranks.ts';
import { planDetours, routeDetour, routeThroughLayers } from './routes.ts';
import type { Spacing } from './spacing.ts';

/** Its point is the corner of everything in it, routes included. */
export interface Component extends Point, Size {
  blocks: Block[];
  touchesBorder: boolean;
}

export interface Setting {
  spacing: Spacing;
  /** How many sweeps over its layers a plan of this size can afford. */
  effort: number;
  within: 'plan' | 'group';
}

/** Connected sets of blocks, in the file's order. Everything that touches the border is one set, and the first. */
export function connectedSets(blocks: Block[]): Block[][] {
  const sets: Block[][] = [];
  const grow = (seeds: Block[]): void => {
    const id = sets.push([]);
    for (const seed of seeds) seed.mark = id;
    const visit = (block: Block): void => {
      if (block.mark !== 0) return;
      block.mark = id;
      seeds.push(block);
    };
    for (const block of seeds) {
      for (const arc of block.ins) visit(arc.from);
      for (const arc of block.outs) visit(arc.to);
    }
  };
  const border = blocks.filter((block) => block.items.length === 0);
  if (border.length > 0) grow(border);
  for (const block of blocks) if (block.mark === 0) grow([block]);
  for (const block of blocks) present(sets[block.mark - 1]).push(block);
  return sets;
}

function measure(blocks: Block[]): Component {
  let [u, v, endU, endV] = [Infinity, Infinity, -Infinity, -Infinity];
  const cover = (point: Point, along: number, across: number): void => {
    u = Math.min(u, point.u);
    v = Math.min(v, point.v);
    endU = Math.max(endU, point.u + along);
    endV = Math.max(endV, point.v + across);
  };
  for (const block of blocks) {
    cover(block, block.along, block.across);
    for (const arc of block.outs) for (const point of arc.wire.points) cover(point, 0, 0);
  }
  const touchesBorder = blocks.some((block) => block.items.length === 0);
  return { blocks, u, v, along: endU - u, across: endV - v, touchesBorder };
}

export function layOutComponent(blocks: Block[], { spacing, effort, within }: Setting): Component {
  const arcs = blocks.flatMap((block) => block.outs);
  if (arcs.length === 0) return measure(blocks);

  const layers = fillLayers(blocks, arcs, assignLayers(blocks));
  orderLayers(layers, effort);
  placeAcross(layers, spacing, effort);
  const { detours, margin } = planDetours(arcs, layers);
  const rows = placeAlong(layers, spacing, within, margin);
  for (const block of blocks) {
    const { start, band } = present(rows[block.layer]);
    const { v } = present(block.vertex);
    block.u = start;
    block.v = (v + band.shift) | 0;
    const startsBand = block.layer > 0 && rows[block.layer - 1]?.band !== band;
    for (const item of block.items) item.remembered = { across: v + item.v, startsBand };
  }
  for (const arc of arcs) {
    arc.wire.lane = arc.via?.length ? arc.via.map((vertex) => vertex.v) : undefined;
    if (arc.via) arc.wire.points = routeThroughLayers(arc, rows, spacing, margin);
  }
  for (const detour of detours) detour.arc.wire.points = routeDetour(detour, rows);
  return measure(blocks);
}

// Lays out one connected part of a scope.
import { type LayerRow, placeAlong } from './bands.ts';
import { fillLayers, laneOf } from './lanes.ts';
import type { Layers } from './layers.ts';
import { type Arc, type LayoutBlock, type Point, present, type Size } from './model.ts';
import { orderLayers } from './order.ts';
import { placeAcross } from './place.ts';
import { assignLayers } from './ranks.ts';
import { planDetours, routeDetour, routeThroughLayers } from './routes.ts';
import type { Spacing } from './spacing.ts';

/** Its point is the corner of everything in it, routes included. */
export interface Component extends Point, Size {
  blocks: LayoutBlock[];
  touchesBorder: boolean;
}

export interface Setting {
  spacing: Spacing;
  /** The number of ordering sweeps. Larger plans get fewer. */
  effort: number;
  within: 'plan' | 'group';
}

/** Connected sets of blocks, in the file's order. Everything that touches the border is one set, and the first. */
export function connectedSets(blocks: LayoutBlock[]): LayoutBlock[][] {
  const sets: LayoutBlock[][] = [];
  const grow = (seeds: LayoutBlock[]): void => {
    const id = sets.push([]);
    for (const seed of seeds) seed.mark = id;
    const visit = (block: LayoutBlock): void => {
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

/** Moves the corners `least` and `most` out to hold the points. */
function cover(points: number[], least: Point, most: Point): void {
  for (let index = 0; index < points.length; index += 2) {
    least.u = Math.min(least.u, points[index]!);
    least.v = Math.min(least.v, points[index + 1]!);
    most.u = Math.max(most.u, points[index]!);
    most.v = Math.max(most.v, points[index + 1]!);
  }
}

function measure(blocks: LayoutBlock[], arcs: Arc[]): Component {
  const { u, v } = present(blocks[0]);
  const least = { u, v };
  const most = { u, v };
  blocks.forEach((block) => {
    cover([block.u, block.v, block.u + block.along, block.v + block.across], least, most);
  });
  arcs.forEach((arc) => {
    cover(arc.wire.points, least, most);
  });
  const touchesBorder = blocks.some((block) => block.items.length === 0);
  return { blocks, ...least, along: most.u - least.u, across: most.v - least.v, touchesBorder };
}

function placeBlock(block: LayoutBlock, layers: Layers, rows: LayerRow[]): void {
  const { start, band } = present(rows[block.layer]);
  const v = layers.v[block.vertex]!;
  block.u = start;
  block.v = (v + band.shift) | 0;
  const startsBand = block.layer > 0 && rows[block.layer - 1]?.band !== band;
  for (const item of block.items) item.remembered = { across: v + item.v, startsBand };
}

export function layOutComponent(blocks: LayoutBlock[], { spacing, effort, within }: Setting): Component {
  const arcs = blocks.flatMap((block) => block.outs);
  if (arcs.length === 0) return measure(blocks, arcs);

  blocks.forEach((block, vertex) => {
    block.vertex = vertex;
  });
  const layers = fillLayers(blocks, arcs, assignLayers(blocks));
  orderLayers(layers, effort);
  placeAcross(layers, spacing, effort);
  const { detours, margin } = planDetours(arcs, layers);
  const rows = placeAlong(layers, spacing, within, margin);
  blocks.forEach((block) => {
    placeBlock(block, layers, rows);
  });
  arcs.forEach((arc) => {
    arc.wire.lane = laneOf(arc, layers);
    if (arc.via !== null) arc.wire.points = routeThroughLayers(arc, layers, rows, spacing, margin);
  });
  for (const detour of detours) detour.arc.wire.points = routeDetour(detour, rows);
  return measure(blocks, arcs);
}

// Gathers items that move as one: a failed step with its replacements, and wide fans, which become grids.
import { appendTo } from '../../../plan/model/graph.ts';
import { type Arc, type Item, type LayoutBlock, present, type Scope, type Wire } from './model.ts';
import { LANE_GAP, REPLACEMENT_GAP, type Spacing } from './spacing.ts';

const GRID_COLUMN_GAP = 4 * LANE_GAP;
const GRID_ROW_GAP = 48;
/** How far from a card its wire turns, in the gap between a grid's rows. */
const GRID_TURN = { in: 22, out: 14 };
const LEAST_IN_GRID = 7;
const SMALL_INTEGER = 2 ** 30 - 1;

function newBlock(kind: LayoutBlock['kind'], items: Item[]): LayoutBlock {
  const block: LayoutBlock = {
    kind,
    items,
    u: 0,
    v: 0,
    along: 0,
    across: 0,
    ins: [],
    outs: [],
    layer: 0,
    mark: 0,
    vertex: 0,
  };
  for (const item of items) {
    item.block = block;
    block.along = Math.max(block.along, item.u + item.along);
    block.across = Math.max(block.across, item.v + item.across);
  }
  return block;
}

function stackOf(first: Item): LayoutBlock {
  const items = [first];
  for (const item of items) {
    if (!item.beside) break;
    item.beside.v = item.v + item.across + REPLACEMENT_GAP;
    items.push(item.beside);
  }
  return newBlock(items.length > 1 ? 'stack' : 'single', items);
}

function gridOf(items: Item[], spacing: Spacing): LayoutBlock {
  const { along, across } = present(items[0]);
  const [rowPitch, columnPitch] = [along + GRID_ROW_GAP, across + GRID_COLUMN_GAP];
  const shape = (spacing.screenAcross / spacing.screenAlong) * (rowPitch / columnPitch);
  const columns = Math.ceil(Math.sqrt(items.length * shape));
  items.forEach((item, index) => {
    item.u = GRID_TURN.in + LANE_GAP + Math.floor(index / columns) * rowPitch;
    item.v = LANE_GAP + (index % columns) * columnPitch;
  });
  const block = newBlock('grid', items);
  block.along += GRID_TURN.out + LANE_GAP;
  block.across += LANE_GAP;
  return block;
}

/** A quick first pass for `twinsIn`: items whose neighbours' checksum equals that of several others. */
function likelyTwins({ items, wires }: Scope): Item[] {
  const sums = new Map<Item, number>();
  const add = (item: Item | null, neighbour: number): void => {
    if (item) sums.set(item, ((sums.get(item) ?? 0) + (Math.imul(neighbour, neighbour + 7919) >>> 4)) & SMALL_INTEGER);
  };
  for (let index = 0; index < wires.length; index++) {
    const { from, to } = wires[index] as Wire;
    add(from, to ? to.index * 2 : -1);
    add(to, from ? from.index * 2 + 1 : -1);
  }
  const counts = new Map<number | undefined, number>();
  for (const sum of sums.values()) counts.set(sum, (counts.get(sum) ?? 0) + 1);
  return items.filter((item) => (counts.get(sums.get(item)) ?? 0) >= LEAST_IN_GRID);
}

/** Sets of equal cards that wait for the same steps and are waited for by the same steps. */
function twinsIn(scope: Scope): Item[][] {
  const candidates = likelyTwins(scope).filter((item) => !item.contents && !item.beside && !item.isBeside);
  if (candidates.length < LEAST_IN_GRID) return [];
  const neighbours = new Map(candidates.map((item): [Item | null, number[]] => [item, []]));
  scope.wires.forEach(({ from, to }, index) => {
    // An end on the border gets a unique key, so it matches nothing.
    neighbours.get(from)?.push(to ? to.index * 2 : -1 - index);
    neighbours.get(to)?.push(from ? from.index * 2 + 1 : -1 - index);
  });
  const sets = new Map<string, Item[]>();
  for (const item of candidates) {
    appendTo(sets, `${item.along} ${item.across} ${neighbours.get(item)?.sort((a, b) => a - b)}`, item);
  }
  return [...sets.values()].filter((twins) => twins.length >= LEAST_IN_GRID);
}

/** Where a wire meets an item, from the near side of the item's block. */
function meetingPoint(item: Item, inner: Wire | null, end: 1 | -1): number {
  return item.v + (inner ? inner.scope.v + inner.shift.v + present(inner.points.at(end)) : item.across / 2);
}

/** Makes the scope's blocks, in the file's order, and joins them. Items are placed within their block. */
export function blocksOf(scope: Scope, spacing: Spacing): LayoutBlock[] {
  for (const twins of twinsIn(scope)) gridOf(twins, spacing);
  const blocks: LayoutBlock[] = [];
  for (const item of scope.items) {
    if (item.isBeside) continue;
    const block = item.block ?? stackOf(item);
    if (block.items[0] === item) blocks.push(block);
  }
  for (const wire of scope.wires) {
    const from = wire.from?.block ?? newBlock('entry', []);
    const to = wire.to?.block ?? newBlock('exit', []);
    const arc: Arc = { wire, from, to, fromOffset: 0, toOffset: 0, backward: false, via: null };
    if (!wire.from) blocks.push(from);
    else if (from.kind === 'grid') arc.fromOffset = wire.from.v + wire.from.across + LANE_GAP;
    else arc.fromOffset = meetingPoint(wire.from, wire.fromInner, -1);
    if (!wire.to) blocks.push(to);
    else if (to.kind === 'grid') arc.toOffset = wire.to.v - LANE_GAP;
    else arc.toOffset = meetingPoint(wire.to, wire.toInner, 1);
    from.outs.push(arc);
    to.ins.push(arc);
  }
  return blocks;
}

/** The start of an arc: from its item to the line on which it leaves the placed block. */
export function departure({ wire, from, fromOffset }: Arc): number[] {
  const u = from.u + (wire.from ? wire.from.u + wire.from.along : 0);
  const v = from.v + fromOffset;
  if (!wire.from || from.kind !== 'grid') return [u, v];
  const middle = from.v + wire.from.v + wire.from.across / 2;
  return [u, middle, u + GRID_TURN.out, middle, u + GRID_TURN.out, v];
}

/** Adds the end of an arc, likewise. */
export function arrive({ wire, to, toOffset }: Arc, points: number[]): number[] {
  const u = to.u + (wire.to?.u ?? 0);
  const v = to.v + toOffset;
  if (wire.to && to.kind === 'grid') {
    const middle = to.v + wire.to.v + wire.to.across / 2;
    points.push(u - GRID_TURN.in, v, u - GRID_TURN.in, middle, u, middle);
  } else points.push(u, v);
  return points;
}

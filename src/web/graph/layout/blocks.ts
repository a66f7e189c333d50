// Gathers items that move as one: a failed step with its replacements, and wide fans, which become grids.
import { appendTo } from '../../../plan/graph.ts';
import { type Arc, type Block, type Item, type Point, present, type Scope, type Wire } from './model.ts';
import { LANE_GAP, REPLACEMENT_GAP, type Spacing } from './spacing.ts';

const GRID_COLUMN_GAP = 4 * LANE_GAP;
const GRID_ROW_GAP = 48;
/** How far from a card its wire turns, in the gap between a grid's rows. */
const GRID_TURN = { in: 22, out: 14 };
const LEAST_IN_GRID = 7;

function newBlock(kind: Block['kind'], items: Item[]): Block {
  const block: Block = {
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
    vertex: null,
  };
  for (const item of items) {
    item.block = block;
    block.along = Math.max(block.along, item.u + item.along);
    block.across = Math.max(block.across, item.v + item.across);
  }
  return block;
}

function stackOf(first: Item): Block {
  const items = [first];
  for (const item of items) {
    if (!item.beside) break;
    item.beside.v = item.v + item.across + REPLACEMENT_GAP;
    items.push(item.beside);
  }
  return newBlock(items.length > 1 ? 'stack' : 'single', items);
}

function gridOf(items: Item[], spacing: Spacing): Block {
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

/** Sets of equal cards that wait for the same steps and are waited for by the same steps. */
function twinsIn(scope: Scope): Item[][] {
  if (scope.items.length < LEAST_IN_GRID) return [];
  const neighbours = new Map<Item, number[]>();
  scope.wires.forEach(({ from, to }, index) => {
    // An end on the border is like no other.
    if (from) appendTo(neighbours, from, to ? to.index * 2 : -1 - index);
    if (to) appendTo(neighbours, to, from ? from.index * 2 + 1 : -1 - index);
  });
  const sets = new Map<string, Item[]>();
  for (const item of scope.items) {
    const around = neighbours.get(item);
    if (!around || item.contents || item.beside || item.isBeside) continue;
    appendTo(sets, `${item.along} ${item.across} ${around.sort((a, b) => a - b)}`, item);
  }
  return [...sets.values()].filter((twins) => twins.length >= LEAST_IN_GRID);
}

/** Where a wire meets an item, from the near side of the item's block. */
function meetingPoint(item: Item, inner: Wire | null, end: 0 | -1): number {
  return item.v + (inner ? inner.scope.v + inner.shift.v + present(inner.points.at(end)).v : item.across / 2);
}

/** Makes the scope's blocks, in the file's order, and joins them. Items are placed within their block. */
export function blocksOf(scope: Scope, spacing: Spacing): Block[] {
  for (const twins of twinsIn(scope)) gridOf(twins, spacing);
  const blocks: Block[] = [];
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
    else arc.toOffset = meetingPoint(wire.to, wire.toInner, 0);
    from.outs.push(arc);
    to.ins.push(arc);
  }
  return blocks;
}

/** The start of an arc: from its item to the line on which it leaves the placed block. */
export function departure({ wire, from, fromOffset }: Arc): Point[] {
  const u = from.u + (wire.from ? wire.from.u + wire.from.along : 0);
  const v = from.v + fromOffset;
  if (!wire.from || from.kind !== 'grid') return [{ u, v }];
  const middle = from.v + wire.from.v + wire.from.across / 2;
  return [
    { u, v: middle },
    { u: u + GRID_TURN.out, v: middle },
    { u: u + GRID_TURN.out, v },
  ];
}

/** The end of an arc, likewise. */
export function arrival({ wire, to, toOffset }: Arc): Point[] {
  const u = to.u + (wire.to?.u ?? 0);
  const v = to.v + toOffset;
  if (!wire.to || to.kind !== 'grid') return [{ u, v }];
  const middle = to.v + wire.to.v + wire.to.across / 2;
  return [
    { u: u - GRID_TURN.in, v },
    { u: u - GRID_TURN.in, v: middle },
    { u, v: middle },
  ];
}

// Gives each block a layer, so that arcs run forward and are short.
import type { Arc, LayoutBlock } from './model.ts';

const [UNSEEN, OPEN, CLOSED] = [0, 1, 2];
const TIGHTENING_ROUNDS = 3;

/** The blocks in an order that every arc follows, but for those that it marks as backward. */
function breakCycles(blocks: LayoutBlock[]): LayoutBlock[] {
  const finished: LayoutBlock[] = [];
  const marks = new Uint8Array(blocks.length);
  const followed = new Int32Array(blocks.length);
  const path: LayoutBlock[] = [];
  const open = (block: LayoutBlock): void => {
    marks[block.vertex] = OPEN;
    path.push(block);
  };
  const advance = (top: LayoutBlock): void => {
    if (followed[top.vertex] === top.outs.length) {
      marks[top.vertex] = CLOSED;
      finished.push(top);
      path.pop();
      return;
    }
    const arc = top.outs[followed[top.vertex]!++]!;
    if (marks[arc.to.vertex] === OPEN) arc.backward = true;
    else if (marks[arc.to.vertex] === UNSEEN) open(arc.to);
  };
  blocks.forEach((start) => {
    if (marks[start.vertex] === UNSEEN) open(start);
    while (path.length > 0) advance(path[path.length - 1]!);
  });
  return finished.reverse();
}

function isInner(arc: Arc): boolean {
  return !arc.backward && arc.from.kind !== 'entry' && arc.to.kind !== 'exit';
}

/** A block, with the vertices of those that it must come after and before. */
interface Ranked {
  vertex: number;
  after: number[];
  before: number[];
}

function earliest({ after }: Ranked, ranks: Int32Array): number {
  let rank = 0;
  for (let index = 0; index < after.length; index++) rank = Math.max(rank, ranks[after[index]!]! + 1);
  return rank;
}

function latest({ before }: Ranked, ranks: Int32Array): number {
  let rank = ranks.length;
  for (let index = 0; index < before.length; index++) rank = Math.min(rank, ranks[before[index]!]! - 1);
  return rank;
}

function moveAll(blocks: Ranked[], ranks: Int32Array, to: typeof earliest): void {
  for (let index = 0; index < blocks.length; index++) ranks[blocks[index]!.vertex] = to(blocks[index]!, ranks);
}

/** Returns the number of layers. The border's entries have the first to themselves, and its exits the last. */
export function assignLayers(blocks: LayoutBlock[]): number {
  const inner = breakCycles(blocks).filter((block) => block.items.length > 0);
  const forward = inner.map(({ vertex, ins, outs }) => ({
    vertex,
    after: ins.filter(isInner).map((arc) => arc.from.vertex),
    before: outs.filter(isInner).map((arc) => arc.to.vertex),
  }));
  const ranks = new Int32Array(blocks.length);
  moveAll(forward, ranks, earliest);
  // A block goes as far as it can to the side where more of its arcs are. A tie moves too, so chains follow.
  const sinking = forward.filter(({ after, before }) => before.length >= Math.max(1, after.length)).reverse();
  const rising = forward.filter(({ after, before }) => after.length >= Math.max(1, before.length));
  for (let round = 0; round < TIGHTENING_ROUNDS; round++) {
    moveAll(sinking, ranks, latest);
    moveAll(rising, ranks, earliest);
  }

  const used = [...new Set(inner.map(({ vertex }) => ranks[vertex]!))].sort((a, b) => a - b);
  const first = blocks.some((block) => block.kind === 'entry') ? 1 : 0;
  const renumbered = new Map(used.map((rank, index) => [rank, first + index]));
  inner.forEach((block) => {
    block.layer = renumbered.get(ranks[block.vertex]!) ?? first;
  });
  const exits = blocks.filter((block) => block.kind === 'exit');
  for (const exit of exits) exit.layer = first + used.length;
  return first + used.length + (exits.length > 0 ? 1 : 0);
}

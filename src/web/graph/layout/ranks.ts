// Gives each block a layer, so that arcs run forward and are short.
import type { Arc, Block } from './model.ts';

const [UNSEEN, OPEN, CLOSED] = [0, 1, 2];
const TIGHTENING_ROUNDS = 3;

/** The blocks in an order that every arc follows, but for those that it marks as backward. */
function breakCycles(blocks: Block[]): Block[] {
  const finished: Block[] = [];
  for (const block of blocks) block.mark = UNSEEN;
  for (const start of blocks) {
    if (start.mark !== UNSEEN) continue;
    start.mark = OPEN;
    const path = [{ block: start, next: 0 }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const arc = top.block.outs[top.next++];
      if (!arc) {
        top.block.mark = CLOSED;
        finished.push(top.block);
        path.pop();
      } else if (arc.to.mark === OPEN) arc.backward = true;
      else if (arc.to.mark === UNSEEN) {
        arc.to.mark = OPEN;
        path.push({ block: arc.to, next: 0 });
      }
    }
  }
  return finished.reverse();
}

function isInner(arc: Arc): boolean {
  return !arc.backward && arc.from.kind !== 'entry' && arc.to.kind !== 'exit';
}

/** Moves a block as far as it can go to the side where more of its arcs are. A tie moves too, so chains follow. */
function pull(block: Block, side: 'earlier' | 'later'): void {
  let ins = 0;
  let outs = 0;
  let earliest = -Infinity;
  let latest = Infinity;
  for (const arc of block.ins) {
    if (!isInner(arc)) continue;
    ins += 1;
    earliest = Math.max(earliest, arc.from.layer + 1);
  }
  for (const arc of block.outs) {
    if (!isInner(arc)) continue;
    outs += 1;
    latest = Math.min(latest, arc.to.layer - 1);
  }
  if (side === 'later' && outs > 0 && outs >= ins) block.layer = latest;
  if (side === 'earlier' && ins > 0 && ins >= outs) block.layer = earliest;
}

/** Returns the number of layers. The border's entries have the first to themselves, and its exits the last. */
export function assignLayers(blocks: Block[]): number {
  const forward = breakCycles(blocks).filter((block) => block.items.length > 0);
  for (const block of forward) {
    for (const arc of block.outs) if (isInner(arc)) arc.to.layer = Math.max(arc.to.layer, block.layer + 1);
  }
  const backward = forward.toReversed();
  for (let round = 0; round < TIGHTENING_ROUNDS; round++) {
    for (const block of backward) pull(block, 'later');
    for (const block of forward) pull(block, 'earlier');
  }

  const used = [...new Set(forward.map((block) => block.layer))].sort((a, b) => a - b);
  const first = blocks.some((block) => block.kind === 'entry') ? 1 : 0;
  const renumbered = new Map(used.map((layer, index) => [layer, first + index]));
  for (const block of forward) block.layer = renumbered.get(block.layer) ?? first;
  const exits = blocks.filter((block) => block.kind === 'exit');
  for (const exit of exits) exit.layer = first + used.length;
  return first + used.length + (exits.length > 0 ? 1 : 0);
}

import type { Layers, Link, Vertex } from './model.ts';

/** Two hubs would take quadratic time to compare, and swapping them seldom helps. */
const MOST_PAIRS = 400;

/** Counts inversions with a Fenwick tree (Barth, Jünger and Mutzel), so a layer costs its links times their log. */
function crossingsBetween(upper: Vertex[], lower: Vertex[]): number {
  let slots = 0;
  for (const vertex of lower) {
    vertex.key = slots;
    slots += vertex.slots;
  }
  const tree = new Int32Array(slots + 1);
  let crossings = 0;
  const enter = (link: Link): void => {
    for (let at = slots - link.lower.key - link.slot; at <= slots; at += at & -at)
      tree[at] = (tree[at] ?? 0) + link.weight;
  };
  for (const { downs } of upper) {
    // Links that leave from one point do not cross each other, so they are entered together.
    let entered = 0;
    for (let index = 0; index < downs.length; index++) {
      const link = downs[index] as Link;
      for (let at = slots - link.lower.key - link.slot - 1; at > 0; at -= at & -at)
        crossings += (tree[at] ?? 0) * link.weight;
      if (downs[index + 1]?.upperOffset === link.upperOffset) continue;
      while (entered <= index) enter(downs[entered++] as Link);
    }
  }
  return crossings;
}

export function countCrossings(layers: Layers): number {
  return layers.reduce((sum, layer, index) => sum + crossingsBetween(layer, layers[index + 1] ?? []), 0);
}

/** How many crossings go if two neighbours in a layer change places. */
export function gainOfSwap(first: Vertex, second: Vertex): number {
  if (first.ups.length * second.ups.length + first.downs.length * second.downs.length > MOST_PAIRS) return -1;
  let gain = 0;
  for (const a of first.ups) {
    for (const b of second.ups) {
      gain += Math.sign(a.upper.order - b.upper.order || a.upperOffset - b.upperOffset) * a.weight * b.weight;
    }
  }
  for (const a of first.downs) {
    for (const b of second.downs) {
      gain += Math.sign(a.lower.order - b.lower.order || a.lowerOffset - b.lowerOffset) * a.weight * b.weight;
    }
  }
  return gain;
}

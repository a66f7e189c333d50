import type { Layers, Side } from './layers.ts';

/** Two hubs would take quadratic time to compare, and swapping them seldom helps. */
const MOST_PAIRS = 400;

/** Counts inversions with a Fenwick tree (Barth, Jünger and Mutzel), so a layer costs its links times their log. */
function crossingsBetween(upper: number[], lower: number[], { downs, links, slots, key }: Layers): number {
  let size = 0;
  for (const vertex of lower) {
    key[vertex] = size;
    size += slots[vertex]!;
  }
  const tree = new Int32Array(size + 1);
  const placeOf = (link: number): number => size - key[links.lower[link]!]! - links.slot[link]!;
  let crossings = 0;
  for (const vertex of upper) {
    // Links that leave from one point do not cross each other, so they are entered together.
    let entered = downs.start[vertex]!;
    const end = downs.start[vertex + 1]!;
    for (let index = entered; index < end; index++) {
      const link = downs.link[index]!;
      for (let at = placeOf(link) - 1; at > 0; at -= at & -at) crossings += tree[at]! * links.weight[link]!;
      if (index + 1 < end && links.upperOffset[downs.link[index + 1]!] === links.upperOffset[link]) continue;
      for (; entered <= index; entered++) {
        const each = downs.link[entered]!;
        for (let at = placeOf(each); at <= size; at += at & -at) tree[at]! += links.weight[each]!;
      }
    }
  }
  return crossings;
}

export function countCrossings(layers: Layers): number {
  return layers.rows.reduce((sum, row, index, rows) => sum + crossingsBetween(row, rows[index + 1] ?? [], layers), 0);
}

function pairsOn({ start }: Side, first: number, second: number): number {
  return (start[first + 1]! - start[first]!) * (start[second + 1]! - start[second]!);
}

function gainOn({ start, link, other, otherOffset }: Side, first: number, second: number, layers: Layers): number {
  const { order } = layers;
  const { weight } = layers.links;
  let gain = 0;
  for (let i = start[first]!; i < start[first + 1]!; i++) {
    for (let j = start[second]!; j < start[second + 1]!; j++) {
      const a = link[i]!;
      const b = link[j]!;
      const apart = order[other[a]!]! - order[other[b]!]! || otherOffset[a]! - otherOffset[b]!;
      gain += Math.sign(apart) * weight[a]! * weight[b]!;
    }
  }
  return gain;
}

/** How many crossings are removed by swapping two neighbours in a layer. */
export function gainOfSwap(first: number, second: number, layers: Layers): number {
  const { ups, downs } = layers;
  if (pairsOn(ups, first, second) + pairsOn(downs, first, second) > MOST_PAIRS) return -1;
  return gainOn(ups, first, second, layers) + gainOn(downs, first, second, layers);
}

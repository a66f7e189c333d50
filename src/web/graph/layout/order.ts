// Orders each layer so that few links cross: barycentre sweeps, then swaps of neighbours.
import { countCrossings, gainOfSwap } from './crossings.ts';
import { hasAnchor, isAnchored, type Layers, type Side } from './layers.ts';
import { clamp, present } from './model.ts';

const SWEEPS_A_TRY = 12;
const MOST_TRIES = 16;
const LEAST_SWEEPS = 3;

function renumber(row: number[], { order }: Layers): void {
  for (let index = 0; index < row.length; index++) order[row[index]!] = index;
}

/** Puts the vertices that were in the previous layout back in their old relative order. */
function keepOldOrder(row: number[], layers: Layers): void {
  const { anchor } = layers;
  const old = row.filter((vertex) => hasAnchor(layers, vertex)).sort((a, b) => anchor[b]! - anchor[a]!);
  if (old.length < 2) return;
  row.forEach((vertex, index) => {
    if (hasAnchor(layers, vertex)) row[index] = present(old.pop());
  });
}

function keyByNeighbours(row: number[], { start, link, other, otherOffset }: Side, layers: Layers): void {
  const { across, order, key, links } = layers;
  let middle = -1;
  for (let index = 0; index < row.length; index++) {
    const vertex = row[index]!;
    let sum = 0;
    let weight = 0;
    for (let at = start[vertex]!; at < start[vertex + 1]!; at++) {
      const each = link[at]!;
      const neighbour = other[each]!;
      const within = across[neighbour] === 0 ? 0.5 : otherOffset[each]! / across[neighbour]!;
      sum += (order[neighbour]! + within) * links.weight[each]!;
      weight += links.weight[each]!;
    }
    // One with no neighbour on that side stays next to the one before it.
    if (weight > 0) middle = sum / weight;
    key[vertex] = middle;
  }
}

function swapNeighbours(row: number[], layers: Layers, passes: number, onTies: boolean): void {
  for (let pass = 0, improved = true; improved && pass < passes; pass++) {
    improved = false;
    for (let index = 1; index < row.length; index++) {
      const first = row[index - 1]!;
      const second = row[index]!;
      if (hasAnchor(layers, first) && hasAnchor(layers, second)) continue;
      const gain = gainOfSwap(first, second, layers);
      if (gain < 0 || (gain === 0 && !onTies)) continue;
      row[index - 1] = second;
      row[index] = first;
      layers.order[second] = index - 1;
      layers.order[first] = index;
      improved ||= gain > 0;
    }
  }
}

/** `effort` is the number of sweeps that the plan's size allows. Among equal orders the earliest, nearest the file's, wins. */
export function orderLayers(layers: Layers, effort: number): void {
  const { rows, key } = layers;
  const sweeps = clamp(effort, LEAST_SWEEPS, SWEEPS_A_TRY);
  const tries = clamp(Math.floor(effort / SWEEPS_A_TRY), 1, MOST_TRIES);
  const swapPasses = clamp(Math.floor(effort / 2), 1, 6);
  const anchored = isAnchored(layers);
  const byKey = (a: number, b: number): number => (key[a]! < key[b]! ? -1 : Number(key[a]! > key[b]!));
  const sortByKey = (row: number[]): void => {
    row.sort(byKey);
    if (anchored) keepOldOrder(row, layers);
    renumber(row, layers);
  };
  // Seeded, so that the same plan always gives the same picture.
  const shuffle = (seed: number): void => {
    let state = seed * 7919;
    for (const row of rows) {
      for (const vertex of row) {
        state = (state * 48271) % 2147483647;
        key[vertex] = state;
      }
      sortByKey(row);
    }
  };
  let best = rows;
  let fewest = Infinity;
  const keepIfBest = (): void => {
    const crossings = countCrossings(layers);
    if (crossings < fewest) [best, fewest] = [rows.map((row) => [...row]), crossings];
  };

  for (let attempt = 0; attempt < tries && fewest > 0; attempt++) {
    if (attempt > 0) shuffle(attempt);
    for (let sweep = 0; sweep < sweeps && fewest > 0; sweep++) {
      const downward = sweep % 2 === 0;
      const inTurn = (downward ? rows : rows.toReversed()).filter((row) => row.length > 1);
      for (const row of inTurn) {
        keyByNeighbours(row, downward ? layers.ups : layers.downs, layers);
        sortByKey(row);
      }
      // With few sweeps, swap only after the last one, because the next sweep would undo the swaps.
      const short = sweeps < SWEEPS_A_TRY;
      if (short && sweep < sweeps - 1) continue;
      for (const row of inTurn) swapNeighbours(row, layers, swapPasses, sweep % 4 >= 2 && sweep < sweeps - 1);
      if (!short) keepIfBest();
    }
  }
  layers.rows = best;
  for (const row of best) renumber(row, layers);
}

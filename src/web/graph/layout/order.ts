// Orders each layer so that few links cross: barycentre sweeps, then swaps of neighbours.
import { countCrossings, gainOfSwap } from './crossings.ts';
import { clamp, type Layers, present, type Vertex } from './model.ts';

const SWEEPS_A_TRY = 12;
const MOST_TRIES = 16;
const LEAST_SWEEPS = 3;

function renumber(layer: Vertex[]): void {
  for (let index = 0; index < layer.length; index++) (layer[index] as Vertex).order = index;
}

/** Vertices of the previous layout take the places that they hold between them in their old order. */
function keepOldOrder(layer: Vertex[]): void {
  const old = layer.filter((vertex) => vertex.anchor !== null).sort((a, b) => present(b.anchor) - present(a.anchor));
  if (old.length < 2) return;
  layer.forEach((vertex, index) => {
    if (vertex.anchor !== null) layer[index] = present(old.pop());
  });
}

function sortByNeighbours(layer: Vertex[], downward: boolean): void {
  let key = -1;
  for (const vertex of layer) {
    let sum = 0;
    let weight = 0;
    for (const link of downward ? vertex.ups : vertex.downs) {
      const other = downward ? link.upper : link.lower;
      const within = other.across === 0 ? 0.5 : (downward ? link.upperOffset : link.lowerOffset) / other.across;
      sum += (other.order + within) * link.weight;
      weight += link.weight;
    }
    // One with no neighbour on that side stays next to the one before it.
    if (weight > 0) key = sum / weight;
    vertex.key = key;
  }
  layer.sort((a, b) => a.key - b.key);
}

function swapNeighbours(layer: Vertex[], passes: number, onTies: boolean): void {
  for (let pass = 0, improved = true; improved && pass < passes; pass++) {
    improved = false;
    for (let index = 1; index < layer.length; index++) {
      const first = layer[index - 1] as Vertex;
      const second = layer[index] as Vertex;
      if (first.anchor !== null && second.anchor !== null) continue;
      const gain = gainOfSwap(first, second);
      if (gain < 0 || (gain === 0 && !onTies)) continue;
      layer[index - 1] = second;
      layer[index] = first;
      second.order = index - 1;
      first.order = index;
      improved ||= gain > 0;
    }
  }
}

/** A seeded shuffle, so that the same plan always gives the same picture. */
function shuffle(layers: Layers, seed: number): void {
  let state = seed * 7919;
  for (const layer of layers) {
    for (const vertex of layer) {
      state = (state * 48271) % 2147483647;
      vertex.key = state;
    }
    layer.sort((a, b) => a.key - b.key);
    keepOldOrder(layer);
    renumber(layer);
  }
}

/** `effort` is the number of sweeps that the plan's size allows. Among equal orders the earliest, nearest the file's, wins. */
export function orderLayers(layers: Layers, effort: number): void {
  const sweeps = clamp(effort, LEAST_SWEEPS, SWEEPS_A_TRY);
  const tries = clamp(Math.floor(effort / SWEEPS_A_TRY), 1, MOST_TRIES);
  const swapPasses = clamp(Math.floor(effort / 2), 1, 6);
  const anchored = layers.some((layer) => layer.some((vertex) => vertex.anchor !== null));
  let best = layers;
  let fewest = Infinity;
  const keepIfBest = (): void => {
    const crossings = countCrossings(layers);
    if (crossings < fewest) [best, fewest] = [layers.map((layer) => [...layer]), crossings];
  };

  for (let attempt = 0; attempt < tries && fewest > 0; attempt++) {
    if (attempt > 0) shuffle(layers, attempt);
    for (let sweep = 0; sweep < sweeps && fewest > 0; sweep++) {
      const downward = sweep % 2 === 0;
      const inTurn = downward ? layers : layers.toReversed();
      for (const layer of inTurn) {
        sortByNeighbours(layer, downward);
        if (anchored) keepOldOrder(layer);
        renumber(layer);
      }
      // A short run spends its swaps where they last: after the final sweep.
      const short = sweeps < SWEEPS_A_TRY;
      if (short && sweep < sweeps - 1) continue;
      for (const layer of inTurn) swapNeighbours(layer, swapPasses, sweep % 4 >= 2 && sweep < sweeps - 1);
      if (!short) keepIfBest();
    }
  }
  best.forEach((layer, index) => {
    layers[index] = layer;
    renumber(layer);
  });
}

// What the ordering and placing work on. A vertex is a place in a layer: a block, or a lane through which edges pass.
// A link joins vertices of neighbouring layers. Both are numbers, and their properties are columns: a page lays a
// plan out once, before its code is optimised, and making tens of thousands of objects would take most of that time.
import type { LayoutBlock } from './model.ts';

export interface Links {
  count: number;
  upper: Int32Array;
  lower: Int32Array;
  /** Where it meets that vertex, from its near side. */
  upperOffset: Float64Array;
  lowerOffset: Float64Array;
  /** Which of the lower vertex's points it arrives at. */
  slot: Int32Array;
  /** How many arcs it stands for. */
  weight: Int32Array;
}

/** Each vertex's links on one side: `link[start[vertex]]` up to `link[start[vertex + 1]]`. */
export interface Side {
  start: Int32Array;
  link: Int32Array;
  /** The columns of `Links`, as the vertex sees them. */
  own: Int32Array;
  other: Int32Array;
  ownOffset: Float64Array;
  otherOffset: Float64Array;
}

export interface Layers {
  /** Each layer's vertices, in order. */
  rows: number[][];
  /** The first vertices. All later ones are lanes. */
  blocks: LayoutBlock[];
  layer: Int32Array;
  across: Float64Array;
  /** Its position in its row. */
  order: Int32Array;
  /** How many different points its upper links arrive at. */
  slots: Int32Array;
  /** Scratch for sorting and counting. */
  key: Float64Array;
  /** Its near side. */
  v: Float64Array;
  /** Where it was in the previous layout, or NaN. */
  anchor: Float64Array;
  links: Links;
  ups: Side;
  downs: Side;
}

export function emptyLayers(blocks: LayoutBlock[], layerCount: number, laneCount: number, mostLinks: number): Layers {
  const size = blocks.length + laneCount;
  const [upper, lower] = [new Int32Array(mostLinks), new Int32Array(mostLinks)];
  const [upperOffset, lowerOffset] = [new Float64Array(mostLinks), new Float64Array(mostLinks)];
  const [slot, weight] = [new Int32Array(mostLinks), new Int32Array(mostLinks).fill(1)];
  const side = (own: Int32Array, other: Int32Array, ownOffset: Float64Array, otherOffset: Float64Array): Side => ({
    start: new Int32Array(size + 1),
    link: new Int32Array(mostLinks),
    own,
    other,
    ownOffset,
    otherOffset,
  });
  const [across, anchor] = [new Float64Array(size), new Float64Array(size).fill(Number.NaN)];
  blocks.forEach((block, vertex) => {
    across[vertex] = block.across;
    anchor[vertex] = block.items[0]?.previous?.across ?? Number.NaN;
  });
  return {
    rows: Array.from({ length: layerCount }, () => []),
    blocks,
    layer: new Int32Array(size),
    across,
    order: new Int32Array(size),
    slots: new Int32Array(size).fill(1),
    key: new Float64Array(size),
    v: new Float64Array(size).fill(0.5),
    anchor,
    links: { count: 0, upper, lower, upperOffset, lowerOffset, slot, weight },
    ups: side(lower, upper, lowerOffset, upperOffset),
    downs: side(upper, lower, upperOffset, lowerOffset),
  };
}

export function addLink(links: Links, upper: number, upperOffset: number, lower: number, lowerOffset: number): number {
  const link = links.count++;
  links.upper[link] = upper;
  links.lower[link] = lower;
  links.upperOffset[link] = upperOffset;
  links.lowerOffset[link] = lowerOffset;
  return link;
}

/** A vertex's links. This allocates a view, so avoid it in loops over all vertices. */
export function linksOf({ start, link }: Side, vertex: number): Int32Array {
  return link.subarray(start[vertex], start[vertex + 1]);
}

function groupByVertex({ start, link, own }: Side, count: number): void {
  for (let each = 0; each < count; each++) start[own[each]!]!++;
  for (let vertex = 1; vertex < start.length; vertex++) start[vertex]! += start[vertex - 1]!;
  for (let each = count - 1; each >= 0; each--) link[--start[own[each]!]!] = each;
}

/** For a block that links meet at several points. */
function numberSlots({ ups, downs, links, slots }: Layers, vertex: number): void {
  for (const side of [ups, downs])
    linksOf(side, vertex).sort((a, b) => side.ownOffset[a]! - side.ownOffset[b]! || a - b);
  linksOf(ups, vertex).forEach((link, index, all) => {
    if (index > 0 && links.lowerOffset[link] !== links.lowerOffset[all[index - 1]!]) slots[vertex]!++;
    links.slot[link] = slots[vertex]! - 1;
  });
}

/** Fills `ups` and `downs`, once all links are there. */
export function indexLinks(layers: Layers): void {
  groupByVertex(layers.ups, layers.links.count);
  groupByVertex(layers.downs, layers.links.count);
  for (const { items, vertex } of layers.blocks)
    if (items.length > 1 || items[0]?.contents) numberSlots(layers, vertex);
}

export function hasAnchor({ anchor }: Layers, vertex: number): boolean {
  return !Number.isNaN(anchor[vertex]);
}

export function isAnchored({ anchor }: Layers): boolean {
  return anchor.some((place) => !Number.isNaN(place));
}

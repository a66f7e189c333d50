// Places the layers along the flow. A long, thin run is wrapped into bands, like text into columns.
import { isAnchored, type Layers, linksOf } from './layers.ts';
import { clamp, present } from './model.ts';
import { LANE_GAP, type Spacing } from './spacing.ts';

/** Wrap only where few links cross, because each must be routed back to the start of the next band. */
const MOST_LINKS_AT_CUT = 3;
/** In screens. A run shorter than this is wrapped only where a single link crosses the cut. */
const VERY_LONG = 4;
/** Wrap only if the plan can then be drawn this many times larger. */
const LEAST_GAIN = 1.25;
/** In screens. A group wraps later than the plan, which can set its groups side by side. */
const LONGEST_UNWRAPPED = { plan: 1.3, group: 2.2 };

export interface Band {
  /** The offset from a vertex's unwrapped `v` to its final one. */
  shift: number;
  /** The extent after wrapping. */
  near: number;
  far: number;
}

/** A layer's place. */
export interface LayerRow {
  start: number;
  end: number;
  near: number;
  far: number;
  band: Band;
  /** At the end of a band: the links that go on to the next, from near to far. */
  cut: number[] | null;
}

interface Extent {
  vertices: number[];
  near: number;
  far: number;
  thickness: number;
  gapAfter: number;
  links: number;
  /** In the previous layout. */
  startedBand: boolean;
}

function extentOf(vertices: number[], { blocks, v, across, downs, links }: Layers, spacing: Spacing): Extent {
  let thickness = 0;
  let sideways = 0;
  let count = 0;
  let leadsOn = false;
  let startedBand = false;
  for (let index = 0; index < vertices.length; index++) {
    const vertex = vertices[index]!;
    if (vertex < blocks.length) {
      thickness = Math.max(thickness, blocks[vertex]!.along);
      startedBand ||= blocks[vertex]!.items[0]?.previous?.startsBand === true;
    }
    for (let at = downs.start[vertex]!; at < downs.start[vertex + 1]!; at++) {
      const link = downs.link[at]!;
      const lower = links.lower[link]!;
      const jog = v[vertex]! + links.upperOffset[link]! - v[lower]! - links.lowerOffset[link]!;
      sideways = Math.max(sideways, Math.abs(jog));
      leadsOn ||= lower >= blocks.length || blocks[lower]!.kind !== 'exit';
      count += 1;
    }
  }
  const last = present(vertices.at(-1));
  const atBorder = thickness === 0 || !leadsOn;
  // Links that go far sideways need a deeper gap to be told apart. It grows in steps, so small edits leave it alone.
  const deeper = clamp(Math.floor((sideways - 200) / 300), 0, 8) * 16;
  const gapAfter = atBorder && sideways === 0 ? 0 : spacing.layerGap + deeper;
  const [near, far] = [v[present(vertices[0])]!, v[last]! + across[last]!];
  return { vertices, near, far, thickness, gapAfter, links: count, startedBand };
}

function lengthOf(extents: Extent[]): number {
  return extents.reduce((sum, extent) => sum + extent.thickness + extent.gapAfter, 0);
}

function sidesOf(extents: Extent[]): { near: number; far: number } {
  return {
    near: extents.reduce((least, extent) => Math.min(least, extent.near), Infinity),
    far: extents.reduce((most, extent) => Math.max(most, extent.far), -Infinity),
  };
}

function cutWhere(
  extents: Extent[],
  mostLinks: number,
  wanted: (next: Extent, lengthSoFar: number) => boolean,
): Extent[][] {
  const bands: Extent[][] = [[]];
  let length = 0;
  extents.forEach((extent, index) => {
    const before = index > 0 ? extents[index - 1] : undefined;
    const possible = before && before.links <= mostLinks && before.thickness > 0 && extent.thickness > 0;
    if (possible && wanted(extent, length)) {
      bands.push([]);
      length = 0;
    }
    bands.at(-1)?.push(extent);
    length += extent.thickness + extent.gapAfter;
  });
  return bands;
}

function scaleToFit(bands: Extent[][], spacing: Spacing): number {
  const along = bands.reduce((most, band) => Math.max(most, lengthOf(band)), 0);
  const across = bands.map(sidesOf).reduce((sum, { near, far }) => sum + far - near + 2 * spacing.nodeGap, 0);
  return Math.min(1, spacing.screenAlong / along, spacing.screenAcross / across);
}

function chooseBands(extents: Extent[], spacing: Spacing, within: 'plan' | 'group', hasDetours: boolean): Extent[][] {
  const total = lengthOf(extents);
  let best = [extents];
  let scale = scaleToFit(best, spacing) * LEAST_GAIN;
  const veryLong = total > spacing.screenAlong * VERY_LONG;
  const mostLinks = veryLong ? MOST_LINKS_AT_CUT : 1;
  if (veryLong || (!hasDetours && total > spacing.screenAlong * LONGEST_UNWRAPPED[within])) {
    const breadth = extents.reduce((sum, { near, far }) => sum + far - near, 0) / extents.length + 2 * spacing.nodeGap;
    const ideal = Math.sqrt((total * spacing.screenAcross) / (breadth * spacing.screenAlong));
    for (let count = Math.max(2, Math.floor(ideal) - 1); count <= Math.ceil(ideal) + 1; count++) {
      const bands = cutWhere(extents, mostLinks, (next, length) => length + next.thickness / 2 > total / count);
      const fit = scaleToFit(bands, spacing);
      if (fit > scale) [best, scale] = [bands, fit];
    }
  }
  return best;
}

/** Keeps the previous layout's cuts unless the plan has outgrown them. */
function keepingOldCuts(extents: Extent[], best: Extent[][], spacing: Spacing): Extent[][] {
  const kept = cutWhere(extents, MOST_LINKS_AT_CUT, (next) => next.startedBand);
  return scaleToFit(kept, spacing) * LEAST_GAIN ** 2 >= scaleToFit(best, spacing) ? kept : best;
}

function linksAfter({ vertices }: Extent, { downs, links, v }: Layers): number[] {
  const top = (link: number): number => v[links.upper[link]!]! + links.upperOffset[link]!;
  const bottom = (link: number): number => v[links.lower[link]!]! + links.lowerOffset[link]!;
  return vertices
    .flatMap((vertex) => [...linksOf(downs, vertex)])
    .sort((a, b) => top(a) - top(b) || bottom(a) - bottom(b));
}

/** `margin` is the room that each side of a band needs for arcs that go round the outside. */
export function placeAlong(layers: Layers, spacing: Spacing, within: 'plan' | 'group', margin: number): LayerRow[] {
  const extents = layers.rows.map((row) => extentOf(row, layers, spacing));
  const best = chooseBands(extents, spacing, within, margin > 0);
  const bands = isAnchored(layers) ? keepingOldCuts(extents, best, spacing) : best;
  const rows: LayerRow[] = [];
  let near = 0;
  for (const members of bands) {
    const sides = sidesOf(members);
    const band: Band = { shift: near - sides.near, near, far: near + sides.far - sides.near };
    let start = 0;
    for (const extent of members) {
      const end = start + extent.thickness;
      rows.push({ start, end, near: extent.near + band.shift, far: extent.far + band.shift, band, cut: null });
      start = end + extent.gapAfter;
    }
    const cut = linksAfter(present(members.at(-1)), layers);
    present(rows.at(-1)).cut = cut;
    near = band.far + 2 * (margin + spacing.nodeGap) + Math.max(0, cut.length - 1) * LANE_GAP;
  }
  return rows;
}

// The layout's internal types. Coordinates are `u` along the flow and `v` across it.
// Each group is laid out by itself, innermost first, and is then one node of the scope around it.
import type { PreviousPlace } from './types.ts';

export interface Point {
  u: number;
  v: number;
}

export interface Size {
  along: number;
  across: number;
}

/** A node of the input. Its point is its corner within its parent's contents. */
export interface Item extends Point, Size {
  index: number;
  parent: Item | null;
  depth: number;
  contents: Scope | null;
  /** The replacement that sits beside it, and whether it is itself one. */
  beside: Item | null;
  isBeside: boolean;
  previous: PreviousPlace | undefined;
  remembered: PreviousPlace;
  block: LayoutBlock | null;
}

/** The inside of a group, or the whole plan. Its point is where its contents begin within the group's box. */
export interface Scope extends Point {
  items: Item[];
  wires: Wire[];
  /** Wires to and from the border, by the item where the edge really begins or ends. */
  exits: Map<Item, Wire>;
  entries: Map<Item, Wire>;
}

/** The part of an edge that lies in one scope. An end that is null is the scope's border. */
export interface Wire {
  scope: Scope;
  from: Item | null;
  to: Item | null;
  /** Where the edge goes on inside a group at either end. */
  fromInner: Wire | null;
  toInner: Wire | null;
  /** u, v, u, v… */
  points: number[];
  /** What packing adds to each point. */
  shift: Point;
  /** Where it passes the layers between its ends: in the previous layout until it is placed, then in this one. */
  lane: number[] | undefined;
}

/** What the layers hold: one item, several that move together, or a wire's end on the border. */
export interface LayoutBlock extends Point, Size {
  kind: 'single' | 'stack' | 'grid' | 'entry' | 'exit';
  items: Item[];
  ins: Arc[];
  outs: Arc[];
  layer: number;
  /** Scratch for walks. */
  mark: number;
  /** Its position in its component, which is also its number in the `Layers`. */
  vertex: number;
}

/** A wire between blocks. The offsets say where it meets them, from their near side. */
export interface Arc {
  wire: Wire;
  from: LayoutBlock;
  to: LayoutBlock;
  fromOffset: number;
  toOffset: number;
  /** It closes a cycle, so it runs against the flow. */
  backward: boolean;
  /** The first of the vertices, numbered in a row, where it passes the layers between its ends; null if it goes round the outside. */
  via: number | null;
}

/** Asserts a look-up that the algorithm guarantees to succeed. */
export function present<Value>(value: Value | null | undefined): Value {
  if (value === undefined || value === null) throw new RangeError('Layout error: a node or edge is missing');
  return value;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

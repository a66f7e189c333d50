export type Direction = 'down' | 'right';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Other nodes are named by their position in `LayoutInput.nodes`, and "none" is -1. */
export interface LayoutNode {
  /** Stays the same from one revision to the next. */
  id: string;
  /** For a node with children, the least it may be. */
  width: number;
  height: number;
  parent: number;
}

export interface LayoutEdge {
  from: number;
  to: number;
  /** `to` replaces `from`: it is set beside it where it can be, not after it. */
  replaces: boolean;
}

export interface LayoutInput {
  nodes: readonly LayoutNode[];
  edges: readonly LayoutEdge[];
  /** `auto` keeps the previous direction, or takes the one in which the plan fits a screen best. */
  direction: Direction | 'auto';
  /** The nodes are one chain, to be set close together and not wrapped. */
  isColumn?: boolean;
}

/** What the next layout needs in order to leave a node where it is. */
export interface PreviousPlace {
  /** Its place across the flow before long runs were wrapped; null for a node without edges. */
  across: number | null;
  startsBand: boolean;
}

export interface PlacedNode extends Box, PreviousPlace {
  id: string;
}

/** x, y, x, y… from an edge's source to its target. `traceRoute` gives the curve through them. */
export type Route = number[];

export interface Layout {
  direction: Direction;
  bounds: Box;
  /** In the order of the input's nodes and edges. */
  nodes: PlacedNode[];
  routes: Route[];
  /** For the next layout: where edges meet. */
  junctions: PlacedNode[];
  /** For the next layout: by `laneKey`, where each long edge passes the layers between its ends. */
  lanes: Map<string, number[]>;
}

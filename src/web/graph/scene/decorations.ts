export type DecorationTone = 'accent' | 'done' | 'danger' | 'caution';

export interface Decoration {
  tone?: DecorationTone;
  dimmed?: boolean;
}

export interface StepDecoration extends Decoration {
  /** A word or two on the card's edge, such as "Added". */
  badge?: string;
}

/** Marks drawn over the graph, such as a diff or a filter. Memoise it: a new object redraws the graph. */
export interface Decorations {
  /** By uid. */
  steps?: ReadonlyMap<string, StepDecoration>;
  /** The uid of the step to open on. */
  opensOn?: string;
  /** By `edgeKey`. */
  edges?: ReadonlyMap<string, Decoration>;
}

export function edgeKey(fromUid: string, toUid: string): string {
  return `${fromUid}>${toUid}`;
}

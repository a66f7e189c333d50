// What is drawn of a revision: the steps that no folded group hides, and the edges between them.

import { contentOf, type PlanGraph } from '../../../plan/model/graph.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { CARD } from './spacing.ts';
import type { LayoutEdge, LayoutNode } from './types.ts';

export interface DiagramEdge extends LayoutEdge {
  /** Inferred from the file's order. One that stands for several is implied only if they all are. */
  implied: boolean;
}

export interface Diagram {
  /** A node's `id` is its step's uid. */
  nodes: LayoutNode[];
  edges: DiagramEdge[];
  /** For every step of the plan, the node that shows it: its own, or the folded group that hides it. */
  nodeOf: ReadonlyMap<string, number>;
}

function outermostFolded(graph: PlanGraph, step: StepContent, folded: ReadonlySet<string>): string | null {
  let found: string | null = null;
  for (let { parent } = step; parent; { parent } = contentOf(graph, parent)) if (folded.has(parent)) found = parent;
  return found;
}

export function diagramOf(graph: PlanGraph, folded: ReadonlySet<string>, card = CARD): Diagram {
  const hiddenBy = graph.steps.map((step) => outermostFolded(graph, step, folded));
  const shown = graph.steps.filter((_, position) => !hiddenBy[position]);
  const nodeOf = new Map(shown.map(({ uid }, index) => [uid, index]));
  const indexOf = (uid: string | null | undefined): number => (uid ? (nodeOf.get(uid) ?? -1) : -1);
  graph.steps.forEach(({ uid }, position) => {
    if (hiddenBy[position]) nodeOf.set(uid, indexOf(hiddenBy[position]));
  });

  const edges = new Map<number, DiagramEdge>();
  const connect = (source: string, target: string, replaces: boolean, implied: boolean): void => {
    const from = indexOf(source);
    const to = indexOf(target);
    const insideOneFold = from === to && (source !== target || shown[from]?.uid !== source);
    if (from < 0 || insideOneFold) return;
    const key = (from * shown.length + to) * 2 + Number(replaces);
    const same = edges.get(key);
    if (same) same.implied &&= implied;
    else edges.set(key, { from, to, replaces, implied });
  };
  for (const { uid, dependsOn, impliedDependsOn, replaces } of graph.steps) {
    const implied = impliedDependsOn.length > 0 ? new Set(impliedDependsOn) : null;
    for (const dependency of dependsOn) connect(dependency, uid, false, implied?.has(dependency) ?? false);
    if (replaces) connect(replaces, uid, true, false);
  }
  const nodes = shown.map(({ uid, parent }) => ({
    id: uid,
    width: card.width,
    height: card.height,
    parent: indexOf(parent),
  }));
  return { nodes, edges: [...edges.values()], nodeOf };
}

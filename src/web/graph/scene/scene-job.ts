// Lays out a revision: synchronously if it is small, else in a worker.
import { ancestorsOf } from '../../../plan/model/graph.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { type Diagram, diagramOf } from '../layout/diagram.ts';
import { layOut } from '../layout/index.ts';
import { CARD, WIDE_CARD } from '../layout/spacing.ts';
import type { Layout, LayoutInput } from '../layout/types.ts';
import { stepOfInterest } from './camera.ts';
import { MOST_NODES_ALWAYS_SHOWN, type Scene, sceneOf } from './scene.ts';
import { type SceneJob, workerJob } from './worker-job.ts';

/** Nodes and edges. Below this, starting a worker takes longer than the layout does. */
const MOST_LAID_OUT_AT_ONCE = 2000;

const MOST_STEPS_UNFOLDED = 24;

interface Showing {
  plan: string;
  scene: Scene;
  folded: ReadonlySet<string>;
}

/** The last scene shown. It outlives the component, so switching to the list and back keeps the layout. */
let shown: Showing | null = null;

export function rememberShown(showing: Showing): void {
  shown = showing;
}

function lastShown(plan: string): Showing | null {
  return shown?.plan === plan ? shown : null;
}

export function unfoldedAround(
  state: PlanState,
  folded: ReadonlySet<string>,
  uid: string | null | undefined,
): ReadonlySet<string> {
  const around = uid && state.graph.positionOf.has(uid) ? ancestorsOf(state.graph, uid) : [];
  return around.some((group) => folded.has(group))
    ? new Set([...folded].filter((group) => !around.includes(group)))
    : folded;
}

/** A plan with many steps opens on its groups, folded. One too large to draw whole also unfolds where the work is. */
export function foldedAtFirst(state: PlanState, selected: string | null): ReadonlySet<string> {
  const before = lastShown(state.id);
  if (before) return unfoldedAround(state, before.folded, selected);
  const { steps, children } = state.graph;
  if (steps.length <= MOST_STEPS_UNFOLDED) return new Set();
  const roots = steps.filter(({ parent }) => parent === null);
  // A lone outer group is no overview.
  const groups = [...children.keys()].filter((uid) => roots.length > 1 || uid !== roots[0]?.uid);
  const opensOn = selected ?? (steps.length > MOST_NODES_ALWAYS_SHOWN ? stepOfInterest(state) : null);
  return unfoldedAround(state, new Set(groups), opensOn);
}

function sameShape(a: Diagram, b: Diagram): boolean {
  return (
    a.nodes.length === b.nodes.length &&
    a.edges.length === b.edges.length &&
    a.nodes.every(({ id, parent }, index) => id === b.nodes[index]?.id && parent === b.nodes[index].parent) &&
    a.edges.every(({ from, to, replaces }, index) => {
      const other = b.edges[index];
      return from === other?.from && to === other.to && replaces === other.replaces;
    })
  );
}

export function finishedJob(scene: Scene): SceneJob {
  return { scene, whenDone: () => () => undefined };
}

export function sceneJob(
  { id: plan, graph }: PlanState,
  folded: ReadonlySet<string>,
  direction: LayoutInput['direction'],
  isColumn: boolean,
): SceneJob {
  const diagram = diagramOf(graph, folded, isColumn ? WIDE_CARD : CARD);
  const toScene = (layout: Layout): Scene => sceneOf(graph, diagram, layout);
  const before = lastShown(plan)?.scene;
  const last = before?.diagram.nodes[0]?.width === diagram.nodes[0]?.width ? before : undefined;
  // Folding keeps the direction but ignores the previous positions, so that the gaps close.
  const input = {
    nodes: diagram.nodes,
    edges: diagram.edges,
    isColumn,
    direction: direction === 'auto' ? (last?.layout.direction ?? direction) : direction,
  };
  const previous = lastShown(plan)?.folded === folded ? last?.layout : undefined;
  if (last?.layout.direction === input.direction && sameShape(last.diagram, diagram)) {
    return finishedJob(toScene(last.layout));
  }
  // A page opened from disk cannot load a worker.
  if (input.nodes.length + input.edges.length <= MOST_LAID_OUT_AT_ONCE || location.protocol === 'file:') {
    return finishedJob(toScene(layOut(input, previous)));
  }
  return workerJob(input, previous, toScene);
}

import { createContext, use, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { PlanGraph } from '../../plan/graph.ts';
import type { PlanState } from '../../plan/state.ts';
import { type Diagram, diagramOf } from './layout/diagram.ts';
import { layOut } from './layout/index.ts';
import type { Layout, LayoutInput } from './layout/types.ts';
import { layoutWithin } from './layout/within.ts';
import { type Scene, sceneOf } from './scene.ts';

/** Nodes and edges. Below this, starting a worker takes longer than the layout does. */
const MOST_LAID_OUT_AT_ONCE = 2000;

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

/** Returns a function that gives the work up. Where no worker can be loaded, the page does the work itself. */
function layOutInWorker(input: LayoutInput, previous: Layout | undefined, done: (layout: Layout) => void): () => void {
  const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });
  const finish = (layout: Layout): void => {
    worker.terminate();
    done(layout);
  };
  worker.onmessage = ({ data }: MessageEvent<Layout>): void => finish(data);
  worker.onerror = (): void => finish(layOut(input, previous));
  worker.postMessage({ input, previous });
  return () => worker.terminate();
}

/** What was last on show. It outlives the view, so a look at the list and back finds the same picture. */
let shown: { plan: string; scene: Scene; folded: ReadonlySet<string> } | null = null;

export function lastShown(plan: string): typeof shown {
  return shown?.plan === plan ? shown : null;
}

/** A graph that holds every revision to be shown. Each is then drawn as its part of one layout, so no node moves. */
export const WholeRun = createContext<PlanGraph | null>(null);

/** The laid-out plan. While a large one is in the worker, this is the scene before it, or at first null. */
export function useScene(
  { id: plan, graph }: PlanState,
  folded: ReadonlySet<string>,
  direction: LayoutInput['direction'],
): Scene | null {
  const wholeRun = use(WholeRun);
  const whole = useMemo(() => {
    const diagram = wholeRun && diagramOf(wholeRun, folded);
    return diagram && { diagram, layout: layOut({ ...diagram, direction }) };
  }, [wholeRun, folded, direction]);

  const job = useMemo(() => {
    const diagram = diagramOf(graph, folded);
    const last = lastShown(plan)?.scene;
    // Folding never turns the picture, but it does close the gaps, so it starts from nothing.
    const input = {
      nodes: diagram.nodes,
      edges: diagram.edges,
      direction: direction === 'auto' ? (last?.layout.direction ?? direction) : direction,
    };
    const previous = lastShown(plan)?.folded === folded ? last?.layout : undefined;
    let layout = whole && layoutWithin(whole.diagram, whole.layout, diagram);
    if (layout) return { graph, diagram, input, previous, scene: sceneOf(graph, diagram, layout) };
    if (last?.layout.direction === input.direction && sameShape(last.diagram, diagram)) layout = last.layout;
    // A page opened from disk cannot load a worker.
    else if (input.nodes.length + input.edges.length <= MOST_LAID_OUT_AT_ONCE || location.protocol === 'file:') {
      layout = layOut(input, previous);
    }
    return { graph, diagram, input, previous, scene: layout && sceneOf(graph, diagram, layout) };
  }, [plan, graph, folded, direction, whole]);

  const [finished, setFinished] = useState<Scene | null>(null);
  useEffect(() => {
    if (job.scene) return;
    return layOutInWorker(job.input, job.previous, (layout) => {
      // At once, or React Flow would paint a frame before it has taken its camera.
      flushSync(() => setFinished(sceneOf(job.graph, job.diagram, layout)));
    });
  }, [job]);

  const current = job.scene ?? (finished?.diagram === job.diagram ? finished : null);
  const inThisView = useRef(current);
  useLayoutEffect(() => {
    if (!current) return;
    inThisView.current = current;
    shown = { plan, scene: current, folded };
  }, [plan, current, folded]);
  return current ?? inThisView.current;
}

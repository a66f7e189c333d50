import { createContext, use, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { PlanGraph } from '../../../plan/model/graph.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { diagramOf } from '../layout/diagram.ts';
import { layOut } from '../layout/index.ts';
import type { LayoutInput } from '../layout/types.ts';
import { layoutWithin } from '../layout/within.ts';
import { type Scene, sceneOf } from './scene.ts';
import { finishedJob, rememberShown, sceneJob } from './scene-job.ts';

/** A graph that holds every revision to be shown. Each is then drawn as its part of one layout, so no node moves. */
export const AllRevisionsGraph = createContext<PlanGraph | null>(null);

/** The laid-out plan. While a large one is in the worker, this is the scene before it, or at first null. */
export function useScene(
  state: PlanState,
  folded: ReadonlySet<string>,
  direction: LayoutInput['direction'],
  isColumn: boolean,
): Scene | null {
  const { id: plan, graph } = state;
  const wholeRun = use(AllRevisionsGraph);
  const whole = useMemo(() => {
    const diagram = wholeRun && diagramOf(wholeRun, folded);
    return diagram && { diagram, layout: layOut({ ...diagram, direction }) };
  }, [wholeRun, folded, direction]);

  const job = useMemo(() => {
    const diagram = whole && diagramOf(graph, folded);
    const layout = whole && diagram && layoutWithin(whole.diagram, whole.layout, diagram);
    return diagram && layout
      ? finishedJob(sceneOf(graph, diagram, layout))
      : sceneJob(state, folded, direction, isColumn);
    // Rewording a step keeps the graph's indexes, and needs no new scene.
  }, [plan, graph.positionOf, folded, direction, isColumn, whole]);

  const [, setFinished] = useState<Scene>();
  const current = job.scene;
  useLayoutEffect(() => {
    if (current) return;
    if (job.scene) return setFinished(job.scene);
    // Render synchronously, or React Flow would paint one frame with the wrong camera.
    return job.whenDone((scene) => flushSync(() => setFinished(scene)));
  }, [job, current]);

  const inThisView = useRef(current);
  useLayoutEffect(() => {
    if (!current) return;
    inThisView.current = current;
    rememberShown({ plan, scene: current, folded });
  }, [plan, current, folded]);
  return current ?? inThisView.current ?? null;
}

import { useCallback } from 'react';
import { useSearchParams } from 'wouter';
import type { PlanGraph } from '../../../plan/model/graph.ts';

/** `overview` is the side panel, as a view of its own where there is no room beside the others. */
type ViewName = 'graph' | 'list' | 'document' | 'overview';

interface PlanAddress {
  views: ViewName[];
  view: ViewName;
  selected: string | null;
  showView: (view: string) => void;
  select: (uid: string | null) => void;
}

const WIDE_VIEWS: ViewName[] = ['graph', 'list', 'document'];
const NARROW_VIEWS: ViewName[] = ['list', 'graph', 'document', 'overview'];

/** The view and the chosen step. The address holds a uid, which outlasts renumbering; a link may give an id. */
export function usePlanAddress(graph: PlanGraph, narrow: boolean): PlanAddress {
  const [params, setParams] = useSearchParams();
  const change = useCallback(
    (name: string, value: string | null) => {
      const changed = new URLSearchParams(location.search);
      if (value === null) changed.delete(name);
      else changed.set(name, value);
      setParams(changed, { replace: true });
    },
    [setParams],
  );
  const select = useCallback((uid: string | null) => change('step', uid), [change]);

  const views = narrow ? NARROW_VIEWS : WIDE_VIEWS;
  const step = params.get('step') ?? '';
  return {
    views,
    view: views.find((name) => name === params.get('view')) ?? (narrow ? 'list' : 'graph'),
    selected: graph.positionOf.has(step) ? step : (graph.uidOf.get(step) ?? null),
    select,
    showView: (view) => {
      // On a phone the chosen step covers the view.
      if (narrow) select(null);
      change('view', view);
    },
  };
}

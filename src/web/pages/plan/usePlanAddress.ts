import { useCallback, useState } from 'react';
import { useSearchParams } from 'wouter';
import type { PlanState } from '../../../plan/model/state.ts';
import type { PlanPageState } from '../../plan/context/plan-page.ts';
import { STEP_VIEWS } from './step-views.tsx';
import { PLAN_TAB, TEXT_TABS, type TextTab } from './text-tabs.tsx';

export interface PlanAddress extends Pick<PlanPageState, 'selected' | 'opened' | 'select' | 'follow'> {
  /** Graph or list. On a phone it is null while a tab of the text is shown. */
  view: string | null;
  tabs: readonly TextTab[];
  tab: TextTab;
  /** Shows a view or a tab, by its name. */
  show: (name: string) => void;
}

const isStepView = (name: string | null): boolean => STEP_VIEWS.some((view) => view.name === name);

/** What is on show. The address holds the open step's uid, which outlasts renumbering; a link may give an id. */
export function usePlanAddress(state: PlanState, narrow: boolean): PlanAddress {
  const { graph } = state;
  const [params, setParams] = useSearchParams();
  const change = useCallback(
    (values: Record<string, string | null>, replace = true) => {
      const changed = new URLSearchParams(location.search);
      for (const [name, value] of Object.entries(values)) {
        if (value === null) changed.delete(name);
        else changed.set(name, value);
      }
      setParams(changed, { replace });
    },
    [setParams],
  );

  const step = params.get('step') ?? '';
  const opened = graph.positionOf.has(step) ? step : (graph.uidOf.get(step) ?? null);
  const [read, setRead] = useState<{ uid: string | null; opened: string | null }>();
  const isReading = read?.opened === opened && (read.uid === null || graph.positionOf.has(read.uid));
  const select = useCallback(
    (uid: string | null) => {
      setRead(undefined);
      // On a phone the step's text takes the place of the graph or the list, and Back returns there.
      const leavesView = narrow && uid !== null && isStepView(new URLSearchParams(location.search).get('view'));
      change(leavesView ? { step: uid, view: null, tab: null } : { step: uid }, !leavesView);
    },
    [change, narrow],
  );

  const asked = params.get('view');
  const tabs = TEXT_TABS.filter(({ isOffered }) => isOffered?.(state) ?? true);
  return {
    view: isStepView(asked) ? asked : narrow ? null : 'graph',
    tabs,
    // Earlier versions linked to the document as a `view`.
    tab: tabs.find(({ name }) => name === (params.get('tab') ?? asked)) ?? PLAN_TAB,
    opened,
    selected: isReading ? read.uid : opened,
    select,
    follow: (uid) => setRead((last) => (last?.uid === uid && last.opened === opened ? last : { uid, opened })),
    show: (name) => change(isStepView(name) ? { view: name } : { tab: name, ...(narrow && { view: null }) }),
  };
}

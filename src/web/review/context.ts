import { createContext, use } from 'react';
import type { Decision } from '../decisions/decision.ts';
import type { LivePlan } from '../live/plan-feed.ts';

export interface PlanPageState extends LivePlan {
  /** The chosen step's uid. Graph, list, document and panel all follow it. */
  selected: string | null;
  select: (uid: string | null) => void;
  /** Opens the decision's dialog. Nothing is decided without one. */
  decide: (decision: Decision) => void;
}

export const PlanPageContext = createContext<PlanPageState | null>(null);

export function usePlanPage(): PlanPageState {
  const page = use(PlanPageContext);
  if (!page) throw new Error('This component belongs inside a plan page');
  return page;
}

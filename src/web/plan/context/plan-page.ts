import { createContext, use } from 'react';
import type { LivePlan } from '../../live/plan-feed.ts';
import type { Highlights } from '../highlight/useHighlights.ts';
import type { Decision } from './decision.ts';

export interface PlanPageState extends LivePlan {
  /** The chosen step's uid. Graph, list and text all follow it. */
  selected: string | null;
  /** The step that shows its fields and actions. Scrolling the text moves `selected`, and leaves this one open. */
  opened: string | null;
  /** Chooses a step and opens it. */
  select: (uid: string | null) => void;
  /** Chooses the step that the text has been scrolled to. */
  follow?: (uid: string | null) => void;
  highlights: Highlights;
  /** In a replay, the time of the moment on show. */
  now?: number;
  /** Shows "Saved" in the bar for a follow-up that was sent at `seq`. */
  noteSaved: (seq: number) => void;
  /** Opens the decision's dialog. */
  decide: (decision: Decision) => void;
}

export const PlanPageContext = createContext<PlanPageState | null>(null);

export function usePlanPage(): PlanPageState {
  const page = use(PlanPageContext);
  if (!page) throw new Error('This component belongs inside a plan page');
  return page;
}

// Cards read the plan through this store, each for itself, so that a step's event redraws its card alone.
import { createContext, useContext } from 'react';
import { type StoreApi, useStore } from 'zustand';
import type { PlanState } from '../../../plan/model/state.ts';
import type { Emphasis } from './emphasis.ts';
import type { Scene } from './scene.ts';

/** `state` is always at the revision that `scene` shows. */
export interface View {
  state: PlanState;
  scene: Scene;
  emphasis: Emphasis;
  selected: string | null;
  /** The step that the agent is seen to be at, and the call that it is making. */
  current?: { step: string | null; call?: string };
  /** The node that Tab reaches. */
  tabStop: string | undefined;
  select(uid: string | null): void;
  toggleFold(uid: string): void;
}

export const ViewContext = createContext<StoreApi<View> | null>(null);

export function useViewStore(): StoreApi<View> {
  const store = useContext(ViewContext);
  if (!store) throw new Error('This part of the graph must be inside a GraphView');
  return store;
}

export function useView<Slice>(selector: (view: View) => Slice): Slice {
  return useStore(useViewStore(), selector);
}

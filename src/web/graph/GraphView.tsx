import type { ReactElement } from 'react';
import { allSteps } from '../../plan/runs.ts';
import type { PlanState } from '../../plan/state.ts';
import { StatusMark } from './StatusMark.tsx';

export interface GraphViewProps {
  state: PlanState;
  /** The chosen step's uid. */
  selected: string | null;
  onSelect(uid: string | null): void;
}

/** The plan's steps as cards. It fills its parent. */
export function GraphView({ state, selected, onSelect }: GraphViewProps): ReactElement {
  return (
    <div className="flex size-full flex-wrap content-start gap-4 overflow-auto bg-canvas p-6">
      {allSteps(state).map(({ content, run }) => (
        <button
          type="button"
          key={content.uid}
          data-step-id={content.id}
          data-status={run.status}
          aria-pressed={content.uid === selected}
          onClick={() => onSelect(content.uid)}
          className="w-56 rounded-lg border border-line bg-surface p-3 text-start text-sm aria-pressed:border-accent"
        >
          <span className="block">{`${content.id} ${content.title}`}</span>
          <StatusMark status={run.status} />
        </button>
      ))}
    </div>
  );
}

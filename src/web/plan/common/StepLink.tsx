import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { findContent } from '../../../plan/model/graph.ts';
import { runOf } from '../../../plan/model/runs.ts';
import { seenOf } from '../../../plan/views/run-view.ts';
import { StatusMark } from '../../graph/render/StatusMark.tsx';
import { plainTitle } from '../../ui/Title.tsx';
import { usePlanPage } from '../context/plan-page.ts';

/** A button that names a step and selects it. Renders nothing if the step was removed. */
export function StepLink({ uid, note }: { uid: string | undefined; note?: string }): ReactNode {
  const { state, presence, select } = usePlanPage();
  const step = findContent(state.graph, uid ?? '');
  if (!step) return null;
  return (
    <button
      type="button"
      className="-mx-1.5 flex h-7 max-w-[calc(100%+0.75rem)] items-center gap-2 rounded-md px-1.5 hover:bg-ink/5"
      onClick={() => select(step.uid)}
    >
      <StatusMark
        status={seenOf(state, step.uid, presence.run?.current) ?? runOf(state, step.uid).status}
        symbolOnly
        className="text-xs"
      />
      <span className="max-w-24 shrink-0 truncate font-mono text-xs text-muted">{step.id}</span>
      <span dir="auto" className="truncate">
        {plainTitle(step.title)}
      </span>
      {step.irreversible && <TriangleAlert role="img" aria-label="Irreversible" className="size-3.5 text-caution" />}
      {note && <span className="shrink-0 text-xs text-muted">{note}</span>}
    </button>
  );
}

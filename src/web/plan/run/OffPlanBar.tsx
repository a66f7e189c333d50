import { FileWarning } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { strayFiles } from '../../../plan/views/drift.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { OffPlanList } from './RunSummary.tsx';

/** Under the steps: the files that changed though no step names them. */
export function OffPlanBar(): ReactNode {
  const { state } = usePlanPage();
  const files = useMemo(() => strayFiles(state), [state.observed.work, state.content, state.heldCalls]);
  if (files.length === 0) return null;
  return (
    <section
      aria-label="Off plan"
      className="flex max-h-32 shrink-0 gap-2.5 overflow-y-auto border-t bg-caution-soft px-3 py-2 md:px-4"
    >
      <p className="flex h-5 shrink-0 items-center gap-1.5 font-medium text-caution">
        <FileWarning />
        Off plan
      </p>
      <div className="min-w-0 flex-1">
        <OffPlanList files={files} />
      </div>
    </section>
  );
}

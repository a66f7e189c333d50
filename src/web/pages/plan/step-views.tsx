import { List, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { wavesOf } from '../../../plan/model/chains.ts';
import type { PlanGraph } from '../../../plan/model/graph.ts';
import { GraphView } from '../../graph/GraphView.tsx';
import { StepLines } from '../../graph/render/line-counts.ts';
import { useChanges } from '../../plan/changes/useChanges.ts';
import { CompareBar } from '../../plan/compare/CompareBar.tsx';
import { usePlanPage } from '../../plan/context/plan-page.ts';
import { EditorSlot } from '../../plan/draft/slots.tsx';
import { OffPlanBar } from '../../plan/run/OffPlanBar.tsx';
import { CrashGuard } from '../../ui/CrashGuard.tsx';
import { lazyComponent } from '../../ui/lazy-component.tsx';

const StepList = lazyComponent(async () => (await import('../../plan/list/StepList.tsx')).StepList);

export const STEP_VIEWS = [
  { name: 'graph', label: 'Graph', icon: Workflow },
  { name: 'list', label: 'List', icon: List },
] as const;

const LONGEST_COLUMN = 20;
const EDITOR_CANVAS = <EditorSlot name="Canvas" />;

/** Whether the plan is a few steps, one after another. */
export function isShortChain(graph: PlanGraph): boolean {
  if (graph.steps.length > LONGEST_COLUMN || graph.children.size + graph.replacedBy.size > 0) return false;
  return wavesOf(graph).length === graph.steps.length;
}

export function StepsView({ view, onPainted }: { view: string; onPainted: () => void }): ReactNode {
  const { state, presence, selected, opened, select, highlights } = usePlanPage();
  const { drawnPlan, decorations, comparison } = highlights;
  const lines = useChanges().data?.steps;
  return (
    <StepLines value={lines}>
      {comparison && <CompareBar comparison={comparison} />}
      <div className="relative flex min-h-0 flex-1 flex-col">
        <CrashGuard>
          <EditorSlot name="FirstStep" />
          {view === 'list' ? (
            <StepList />
          ) : (
            <GraphView
              {...{ decorations, selected, opened, onPainted }}
              state={drawnPlan}
              isColumn={isShortChain(state.graph) && isShortChain(drawnPlan.graph)}
              current={presence.run && { step: presence.run.current, call: presence.run.running?.summary }}
              onSelect={select}
              overlay={EDITOR_CANVAS}
            />
          )}
        </CrashGuard>
      </div>
      <OffPlanBar />
    </StepLines>
  );
}

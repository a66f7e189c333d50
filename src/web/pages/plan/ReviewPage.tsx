import type { KeyboardEvent, ReactNode } from 'react';
import { Redirect } from 'wouter';
import { Page } from '../../frame/Page.tsx';
import { PlanFallback } from '../../frame/PlanFallback.tsx';
import { type LivePlan, useLivePlan } from '../../live/plan-feed.ts';
import { UndoBar } from '../../plan/changes/UndoStatus.tsx';
import type { Decision } from '../../plan/context/decision.ts';
import { PlanPageContext } from '../../plan/context/plan-page.ts';
import { DecisionBar, SkipToDecision } from '../../plan/decisions/DecisionBar.tsx';
import { DecisionDialog } from '../../plan/decisions/DecisionDialog.tsx';
import { HeldCallBar } from '../../plan/decisions/HeldCallBar.tsx';
import { useDecisions } from '../../plan/decisions/useDecisions.ts';
import { EditorSlot } from '../../plan/draft/slots.tsx';
import { useEditor } from '../../plan/editor/useEditor.ts';
import { useHighlights } from '../../plan/highlight/useHighlights.ts';
import { planPagePath } from '../../session/address.ts';
import { renderCode } from '../../ui/code/render-code.ts';
import { isComposing } from '../../ui/keys.ts';
import { CodeRenderer } from '../../ui/Prose.tsx';
import { plainTitle } from '../../ui/Title.tsx';
import { useIsNarrow } from '../../ui/useIsNarrow.ts';
import { PlanCommands } from './PlanCommands.tsx';
import { PlanHeader } from './PlanHeader.tsx';
import { BothSides, OneSide } from './Sides.tsx';
import { STEP_VIEWS } from './step-views.tsx';
import { useGraphFirst } from './useGraphFirst.ts';
import { usePlanAddress } from './usePlanAddress.ts';

export function ReviewPage({ id }: { id: string }): ReactNode {
  const { plan, error } = useLivePlan(id);
  if (!plan) return <PlanFallback error={error} />;
  if (plan.state.imported) return <Redirect to={`${planPagePath(id)}/record`} replace />;
  const { project, workspace, agent, revision, content } = plan.state;
  const folder = workspace?.root.split(/[\\/]/).findLast(Boolean);
  return (
    <Page
      title={plainTitle(content.fields.title)}
      skipLink={<SkipToDecision />}
      trail={[project ?? folder, workspace?.branch, agent, `Revision ${revision}`].filter(Boolean).join(' · ')}
    >
      <Workspace plan={plan} />
    </Page>
  );
}

function Workspace({ plan }: { plan: LivePlan }): ReactNode {
  const narrow = useIsNarrow();
  const [isGraphFirst, onPainted] = useGraphFirst(plan.state.graph.steps.length, narrow);
  const { shown: state, isLoading, intercept } = useEditor(plan.state, isGraphFirst);
  const address = usePlanAddress(state, narrow);
  const { selected, opened, select, follow } = address;
  const decisions = useDecisions(plan.state);
  const { noteSaved } = decisions;
  const decide = (decision: Decision): void => (intercept(decision) ? undefined : decisions.begin(decision));
  const pending = decisions.open?.decision;
  const highlights = useHighlights({ ...plan, state }, selected, pending?.act === 'fail' ? pending.step : undefined);

  function deselectOnEscape({ key, defaultPrevented, nativeEvent }: KeyboardEvent): void {
    if (key === 'Escape' && !defaultPrevented && !isComposing(nativeEvent)) select(null);
  }

  return (
    <PlanPageContext value={{ ...plan, state, selected, opened, select, follow, highlights, noteSaved, decide }}>
      <PlanHeader />
      <CodeRenderer value={renderCode}>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside */}
        <div className="flex min-h-0 flex-1 flex-col" onKeyDown={deselectOnEscape}>
          {narrow ? <OneSide {...address} onPainted={onPainted} /> : <BothSides {...address} onPainted={onPainted} />}
        </div>
      </CodeRenderer>
      <EditorSlot name="Page" />
      <PlanCommands views={[...STEP_VIEWS, ...address.tabs]} showView={address.show} />
      <UndoBar />
      <HeldCallBar />
      <DecisionBar isDraftLoading={isLoading} savedAfter={decisions.savedAfter} />
      {decisions.open && (
        <DecisionDialog {...decisions.open} now={plan.state} onSaved={decisions.finish} onClose={decisions.close} />
      )}
    </PlanPageContext>
  );
}

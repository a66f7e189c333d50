import { FileText, History, Info, List, Workflow } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { KeyboardEvent, ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { Page } from '../../frame/Page.tsx';
import { GraphView } from '../../graph/GraphView.tsx';
import { type LivePlan, useLivePlan } from '../../live/plan-feed.ts';
import { CompareBar } from '../../plan/compare/CompareBar.tsx';
import type { Decision } from '../../plan/context/decision.ts';
import { PlanPageContext } from '../../plan/context/plan-page.ts';
import { DecisionBar } from '../../plan/decisions/DecisionBar.tsx';
import { DecisionDialog } from '../../plan/decisions/DecisionDialog.tsx';
import { HeldCallBar } from '../../plan/decisions/HeldCallBar.tsx';
import { useDecisions } from '../../plan/decisions/useDecisions.ts';
import { EditorSlot } from '../../plan/draft/slots.tsx';
import { useEditor } from '../../plan/editor/useEditor.ts';
import { FindBar } from '../../plan/find/FindBar.tsx';
import { useHighlights } from '../../plan/highlight/useHighlights.ts';
import { StepList } from '../../plan/list/StepList.tsx';
import { Overview } from '../../plan/panel/Overview.tsx';
import { StepPanel } from '../../plan/panel/StepPanel.tsx';
import { planPagePath } from '../../session/address.ts';
import { buttonClass } from '../../ui/Button.tsx';
import { CrashGuard } from '../../ui/CrashGuard.tsx';
import { isComposing } from '../../ui/keys.ts';
import { lazyComponent } from '../../ui/lazy-component.tsx';
import { Loading } from '../../ui/Screen.tsx';
import { useIsNarrow } from '../../ui/useIsNarrow.ts';
import { PlanCommands } from './PlanCommands.tsx';
import { PlanFallback } from './PlanFallback.tsx';
import { PlanHeader } from './PlanHeader.tsx';
import { usePlanAddress } from './usePlanAddress.ts';

const DocumentView = lazyComponent(
  async () => (await import('../../plan/document/DocumentView.tsx')).DocumentView,
  <Loading label="Loading the document" />,
);

const EDITOR_CANVAS = <EditorSlot name="Canvas" />;

const VIEWS = {
  graph: { label: 'Graph', icon: Workflow },
  list: { label: 'List', icon: List },
  document: { label: 'Document', icon: FileText },
  overview: { label: 'Overview', icon: Info },
};

export function ReviewPage({ id }: { id: string }): ReactNode {
  const { plan, error } = useLivePlan(id);
  if (!plan) return <PlanFallback error={error} />;
  if (plan.state.imported) return <Redirect to={`${planPagePath(id)}/record`} replace />;
  const { project, agent, revision, content } = plan.state;
  return (
    <Page title={content.fields.title} trail={[project, agent, `Revision ${revision}`].filter(Boolean).join(' · ')}>
      <Workspace plan={plan} />
    </Page>
  );
}

function Workspace({ plan }: { plan: LivePlan }): ReactNode {
  const { shown: state, intercept } = useEditor(plan.state);
  const narrow = useIsNarrow();
  const { views, view, showView, selected, select } = usePlanAddress(state.graph, narrow);
  const decisions = useDecisions(plan.state);
  const decide = (decision: Decision): void => (intercept(decision) ? undefined : decisions.begin(decision));
  const pending = decisions.open?.decision;
  const highlights = useHighlights({ ...plan, state }, selected, pending?.act === 'fail' ? pending.step : undefined);
  const covered = narrow && selected !== null;
  const showsSteps = view === 'graph' || view === 'list';

  function deselectOnEscape({ key, defaultPrevented, nativeEvent }: KeyboardEvent): void {
    if (key === 'Escape' && !defaultPrevented && !isComposing(nativeEvent)) select(null);
  }

  return (
    <PlanPageContext value={{ ...plan, state, selected, select, highlights, noteSaved: decisions.noteSaved, decide }}>
      <Tabs.Root
        value={view}
        onValueChange={showView}
        onKeyDown={deselectOnEscape}
        className="flex min-h-0 flex-1 flex-col"
      >
        <PlanHeader>
          <div className="flex shrink-0 items-center gap-2">
            <Tabs.List aria-label="View" className="flex grow rounded-lg bg-sunken p-0.5">
              {views.map((name) => {
                const { label, icon: Icon } = VIEWS[name];
                return (
                  <Tabs.Trigger
                    key={name}
                    value={name}
                    onClick={() => showView(name)}
                    className="flex h-7 grow items-center justify-center gap-1.5 rounded-md px-2.5 font-medium text-muted hover:text-ink aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-control max-md:h-8"
                  >
                    <Icon className="size-3.5 max-md:hidden" />
                    {label}
                  </Tabs.Trigger>
                );
              })}
            </Tabs.List>
            <Link href={`${planPagePath(state.id)}/record`} title="Replay, report and share" className={buttonClass()}>
              <History />
              <span className="max-lg:sr-only">Replay</span>
            </Link>
          </div>
        </PlanHeader>
        <div className="relative flex min-h-0 flex-1">
          <EditorSlot name="Source" />
          <Tabs.Content
            key={view}
            value={view}
            inert={covered}
            tabIndex={-1}
            className="flex min-w-0 flex-1 flex-col outline-none"
          >
            {showsSteps && <FindBar />}
            {showsSteps && highlights.comparison && <CompareBar comparison={highlights.comparison} />}
            <div className="relative flex min-h-0 flex-1 flex-col">
              <CrashGuard>
                {view === 'graph' && <EditorSlot name="Toolbar" />}
                {view === 'graph' && (
                  <GraphView
                    state={highlights.drawnPlan}
                    decorations={highlights.decorations}
                    selected={selected}
                    onSelect={select}
                    overlay={EDITOR_CANVAS}
                  />
                )}
                {view === 'list' && <StepList />}
                {view === 'document' && <DocumentView />}
                {view === 'overview' && <Overview />}
              </CrashGuard>
            </div>
          </Tabs.Content>
          {(covered || !narrow) && (
            <aside
              aria-label="Details"
              className="flex flex-col bg-surface max-md:absolute max-md:inset-0 max-md:z-20 md:w-[clamp(20rem,27vw,28rem)] md:shrink-0 md:border-l"
            >
              {selected && <StepPanel key={selected} uid={selected} />}
              {!selected && <Overview besideDocument={view === 'document'} />}
            </aside>
          )}
        </div>
      </Tabs.Root>
      <EditorSlot name="Page" />
      <PlanCommands views={views} showView={showView} />
      <HeldCallBar />
      <DecisionBar savedAfter={decisions.savedAfter} />
      {decisions.open && (
        <DecisionDialog {...decisions.open} now={plan.state} onSaved={decisions.finish} onClose={decisions.close} />
      )}
    </PlanPageContext>
  );
}

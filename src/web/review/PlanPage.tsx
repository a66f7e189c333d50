import { FileText, History, Info, List, Workflow } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type KeyboardEvent, lazy, type ReactNode, Suspense } from 'react';
import { Link, Redirect } from 'wouter';
import { isComposing } from '../commands/keys.ts';
import { CompareBar } from '../compare/CompareBar.tsx';
import { AsideBar } from '../decisions/AsideBar.tsx';
import type { Decision } from '../decisions/decision.ts';
import { useDecisions } from '../decisions/useDecisions.ts';
import { EditorSlot } from '../editor/slots.tsx';
import { useEditor } from '../editor/useEditor.ts';
import { useLens } from '../find/useLens.ts';
import { GraphView } from '../graph/GraphView.tsx';
import { firstScene } from '../live/head-start.ts';
import { type LivePlan, useLivePlan } from '../live/plan-feed.ts';
import { planPath } from '../session/address.ts';
import { CrashGuard } from '../shell/CrashGuard.tsx';
import { Page } from '../shell/Page.tsx';
import { buttonClass } from '../ui/Button.tsx';
import { Loading } from '../ui/Screen.tsx';
import { useIsNarrow } from '../ui/useIsNarrow.ts';
import { useAfterPaint } from '../ui/useOnDemand.ts';
import { PlanPageContext } from './context.ts';
import { PlanHeader } from './PlanHeader.tsx';
import { PlanPending } from './PlanPending.tsx';
import { usePlanAddress } from './usePlanAddress.ts';

const DocumentView = lazy(async () => ({ default: (await import('../document/DocumentView.tsx')).DocumentView }));

export const loadSurroundings = (): Promise<typeof import('./surroundings.ts')> =>
  firstScene.then(() => import('./surroundings.ts'));

const EDITOR_CANVAS = <EditorSlot name="Canvas" />;

const VIEWS = {
  graph: { label: 'Graph', icon: Workflow },
  list: { label: 'List', icon: List },
  document: { label: 'Document', icon: FileText },
  overview: { label: 'Overview', icon: Info },
};

export function PlanPage({ id }: { id: string }): ReactNode {
  const { plan, error } = useLivePlan(id);
  if (!plan) return <PlanPending error={error} />;
  if (plan.state.imported) return <Redirect to={`${planPath(id)}/record`} replace />;
  const { project, agent, revision, content } = plan.state;
  return (
    <Page title={content.fields.title} trail={[project, agent, `Revision ${revision}`].filter(Boolean).join(' · ')}>
      <Workspace plan={plan} />
    </Page>
  );
}

function Workspace({ plan }: { plan: LivePlan }): ReactNode {
  const { shown: state, takes } = useEditor(plan.state);
  const narrow = useIsNarrow();
  const { views, view, showView, selected, select } = usePlanAddress(state.graph, narrow);
  const decisions = useDecisions(plan.state);
  const decide = (decision: Decision): void => (takes(decision) ? undefined : decisions.begin(decision));
  const pending = decisions.open?.decision;
  const lens = useLens({ ...plan, state }, selected, pending?.act === 'fail' ? pending.step : undefined);
  const covered = narrow && selected !== null;
  // Until they come, empty bars of the same height keep the graph where it will be.
  const parts = useAfterPaint(loadSurroundings);
  const showsSteps = view === 'graph' || view === 'list';

  function deselectOnEscape({ key, defaultPrevented, nativeEvent }: KeyboardEvent): void {
    if (key === 'Escape' && !defaultPrevented && !isComposing(nativeEvent)) select(null);
  }

  return (
    <PlanPageContext value={{ ...plan, state, selected, select, lens, noteSaved: decisions.noteSaved, decide }}>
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
            <Link href={`${planPath(state.id)}/record`} title="Replay, report and share" className={buttonClass()}>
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
            {showsSteps && (parts ? <parts.FindBar /> : <div className="h-11 shrink-0 border-b bg-surface" />)}
            {showsSteps && lens.comparison && <CompareBar comparison={lens.comparison} />}
            <div className="relative flex min-h-0 flex-1 flex-col">
              <CrashGuard>
                <Suspense fallback={<Loading label={`Loading the ${view}`} />}>
                  {view === 'graph' && <EditorSlot name="Toolbar" />}
                  {view === 'graph' && (
                    <GraphView
                      state={lens.picture}
                      decorations={lens.decorations}
                      selected={selected}
                      onSelect={select}
                      overlay={EDITOR_CANVAS}
                    />
                  )}
                  {view === 'list' && (parts ? <parts.StepList /> : <Loading label="Loading the list" />)}
                  {view === 'document' && <DocumentView />}
                  {view === 'overview' && parts && <parts.Overview />}
                </Suspense>
              </CrashGuard>
            </div>
          </Tabs.Content>
          {(covered || !narrow) && (
            <aside
              aria-label="Details"
              className="flex flex-col bg-surface max-md:absolute max-md:inset-0 max-md:z-20 md:w-[clamp(20rem,27vw,28rem)] md:shrink-0 md:border-l"
            >
              {parts && selected && <parts.StepPanel key={selected} uid={selected} />}
              {parts && !selected && <parts.Overview besideDocument={view === 'document'} />}
            </aside>
          )}
        </div>
      </Tabs.Root>
      <EditorSlot name="Page" />
      {parts && <parts.PlanCommands views={views} showView={showView} />}
      <AsideBar />
      {parts ? (
        <parts.DecisionBar savedAfter={decisions.savedAfter} />
      ) : (
        <div className="h-14 shrink-0 border-t bg-surface" />
      )}
      {parts && decisions.open && (
        <parts.DecisionDialog
          {...decisions.open}
          now={plan.state}
          onSaved={decisions.finish}
          onClose={decisions.close}
        />
      )}
    </PlanPageContext>
  );
}

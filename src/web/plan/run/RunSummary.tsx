// What a reviewer needs to accept a run or send it back.
import type { ReactNode } from 'react';
import { contentOf } from '../../../plan/model/graph.ts';
import { leafSteps } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { acceptance } from '../../../plan/rules/accept.ts';
import { clipped } from '../../../plan/text/wording.ts';
import { checksOf } from '../../../plan/views/checks.ts';
import {
  doneWithoutChanges,
  type OffPlanFile,
  offPlanFiles,
  strayFiles,
  untouchedFiles,
} from '../../../plan/views/drift.ts';
import { asksToBeChecked, isCompletedUnchecked } from '../../../plan/views/run-view.ts';
import { Capped } from '../../ui/Capped.tsx';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Title } from '../../ui/Title.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { CheckLine } from './Checks.tsx';

function listOf<Item>(items: readonly Item[], show: (item: Item) => ReactNode): ReactNode {
  return (
    items.length > 0 && (
      <Capped items={items} most={4} className="space-y-0.5">
        {show}
      </Capped>
    )
  );
}

const pathText = (path: string): ReactNode => <bdi className="font-mono text-xs wrap-anywhere">{path}</bdi>;

export function OffPlanList({ files }: { files: readonly OffPlanFile[] }): ReactNode {
  return listOf(files, ({ path, prompt }) => (
    <>
      {pathText(path)}
      {prompt && (
        <span className="text-muted">
          {' '}
          after the prompt “<bdi>{clipped(prompt, 80)}</bdi>”
        </span>
      )}
    </>
  ));
}

export function RunSummary({ state }: { state: PlanState }): ReactNode {
  const { completed, cancelled } = acceptance(state);
  const failed = leafSteps(state).flatMap(({ content, run }) => (run.status === 'failed' ? content.uid : []));
  const offPlan = offPlanFiles(state);
  const stray = strayFiles(state);
  const { closingMessage } = state.observed;
  const steps = (uids: readonly string[]): ReactNode =>
    listOf(
      uids.map((uid) => contentOf(state.graph, uid)),
      ({ id, title }) => (
        <>
          <span className="mr-1 font-mono text-xs text-muted">{id}</span> <Title text={title} />
        </>
      ),
    );
  return (
    <Facts>
      <Fact name="It says">
        {closingMessage && (
          <div className="max-h-40 overflow-y-auto">
            <Prose text={closingMessage} />
          </div>
        )}
      </Fact>
      <Fact name="Checks">
        {listOf(checksOf(state), (check) => (
          <CheckLine check={check} />
        ))}
      </Fact>
      <Fact name="Worked on">{steps(completed)}</Fact>
      <Fact name="Not done">{steps(cancelled)}</Fact>
      <Fact name="Failed">{steps(failed)}</Fact>
      <Fact name="Said done, no change seen">{steps(doneWithoutChanges(state))}</Fact>
      <Fact name="Off plan">
        {stray.length > 0 && (
          <div className="text-caution">
            <OffPlanList files={stray} />
          </div>
        )}
      </Fact>
      <Fact name="Changed back">{listOf(state.observed.restored, pathText)}</Fact>
      <Fact name="Not changed">{listOf(untouchedFiles(state), pathText)}</Fact>
      <Fact name="Also changed">
        {listOf(
          offPlan.flatMap(({ path, isIncidental }) => (isIncidental ? path : [])),
          pathText,
        )}
      </Fact>
    </Facts>
  );
}

/** Above the plan's text, once the agent has ended its turn. */
export function RunToCheck(): ReactNode {
  const { state } = usePlanPage();
  if (!asksToBeChecked(state) && !isCompletedUnchecked(state)) return null;
  return (
    <section aria-label="The run" className="mt-2 mb-3 rounded-lg border bg-canvas px-4 py-3">
      <h2 className="mb-2.5 font-semibold">
        {state.agent} {state.outcome ? 'says that every step is done' : 'has ended its turn'}
      </h2>
      <RunSummary state={state} />
    </section>
  );
}

import { type ReactNode, useMemo } from 'react';
import { downstreamOf } from '../../../plan/model/graph.ts';
import { withDeadline } from '../../../plan/model/policy.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { statusOf } from '../../../plan/model/status.ts';
import { clipped, numeral } from '../../../plan/text/wording.ts';
import { idOf } from '../../../plan/views/plan-view.ts';
import { countOnlyObserved } from '../../../plan/views/run-view.ts';
import { asksOf } from '../../../plan/views/summary.ts';
import { usePlanPage } from '../../plan/context/plan-page.ts';
import { EditorSlot } from '../../plan/draft/slots.tsx';
import { doneText, PlanStatusBadge, ProgressBar } from '../../ui/PlanStatus.tsx';
import { TimeLeft } from '../../ui/TimeLeft.tsx';
import { plainTitle, Title } from '../../ui/Title.tsx';
import { useNow } from '../../ui/time.tsx';
import { TONE_TEXT } from '../../ui/tone.ts';
import { EnforcementBadge } from './EnforcementBadge.tsx';
import { headlineOf } from './headline.ts';
import { RecordButtons } from './RecordButtons.tsx';

function useCountWaitingOn(state: PlanState, step: string | undefined): number {
  // Only a skip or a failure changes the steps behind a held one, so other events do not recompute this.
  return useMemo(() => {
    const later = step ? [...downstreamOf(state.graph, [step])].map((uid) => runOf(state, uid)) : [];
    return later.filter((run) => run.status === 'pending' && !run.progress).length;
  }, [step, state.graph, state.progress.cancelled, state.progress.failed]);
}

export function PlanHeader(): ReactNode {
  const { state, presence, log, select } = usePlanPage();
  const { progress } = state;
  const { deadline } = presence;
  const { title } = state.content.fields;
  const { text, tone, step } = headlineOf(state, log.troubled, presence.run, useNow());
  const workedOn = countOnlyObserved(state);
  const waiting = useCountWaitingOn(state, step);
  const counts = [
    doneText(progress, workedOn),
    progress.running > 0 && `${numeral(progress.running)} running`,
    progress.failed > 0 && `${numeral(progress.failed)} failed`,
    state.observed.isAccepted && progress.cancelled > 0 && `${numeral(progress.cancelled)} left out`,
    step && waiting > 0 && `${numeral(waiting)} waiting on step ${clipped(idOf(state, step), 12)}`,
  ];

  return (
    <div className="flex shrink-0 gap-x-6 border-b bg-surface px-3 pt-2.5 max-md:flex-col md:items-center md:px-4 md:pb-2.5">
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2.5">
          <h1
            dir="auto"
            title={title}
            className="line-clamp-2 text-[1.0625rem]/6 font-semibold tracking-tight wrap-anywhere max-md:mr-auto md:line-clamp-1"
          >
            <Title text={title} />
          </h1>
          <PlanStatusBadge status={statusOf(state)} word={state.isWithdrawn ? 'Withdrawn' : undefined} />
          <EnforcementBadge enforcedBy={state.enforcedBy} />
        </div>
        <div className="mt-0.5 flex flex-wrap items-center gap-x-4 md:flex-nowrap">
          <p role="status" title={text} className={`flex h-6 min-w-0 items-center font-medium ${TONE_TEXT[tone]}`}>
            {step ? (
              <button type="button" className="h-6 truncate hover:underline" onClick={() => select(step)}>
                {plainTitle(text)}
              </button>
            ) : (
              <span className="truncate">{text}</span>
            )}
          </p>
          {deadline && <TimeLeft asks={asksOf(state).map((ask) => withDeadline(deadline, ask))} />}
          <p className="flex min-w-0 shrink-[3] items-center gap-2 text-muted tabular-nums">
            <ProgressBar progress={progress} workedOn={workedOn} className="w-12 md:w-20" />
            <span className="truncate">{counts.filter(Boolean).join(', ')}</span>
          </p>
        </div>
      </div>
      <div className="flex shrink-0 items-center justify-between gap-3 max-md:-mx-2">
        <EditorSlot name="Toolbar" />
        <RecordButtons />
      </div>
    </div>
  );
}

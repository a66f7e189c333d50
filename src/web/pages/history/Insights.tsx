import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { PlanFilters } from '../../../client/api.ts';
import { RecordsClient } from '../../../client/index.ts';
import { WAIT_BOUNDS_MS, type WaitStatistics } from '../../../plan/record/statistics.ts';
import { lengthText } from '../../../plan/record/timeline.ts';
import { counted } from '../../../plan/text/wording.ts';
import { callServer } from '../../session/session.ts';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { Loading } from '../../ui/Screen.tsx';
import { Habits } from './Habits.tsx';
import { Headline, InsightCard } from './InsightCard.tsx';

function Bar({ name, share, fill, figure }: { name: string; share: number; fill: string; figure: string }): ReactNode {
  return (
    <p className="flex h-6 items-center gap-3">
      <span title={name} className="w-28 shrink-0 truncate text-muted">
        {name}
      </span>
      <span className="h-2 flex-1 overflow-hidden rounded-full bg-sunken">
        <span className={`block h-full rounded-full ${fill}`} style={{ width: `${100 * share}%` }} />
      </span>
      <span className="w-24 shrink-0 text-right text-xs tabular-nums">{figure}</span>
    </p>
  );
}

function Waits({
  noun,
  waits: { count, medianMs, p90Ms, histogram },
}: {
  noun: string;
  waits: WaitStatistics;
}): ReactNode {
  if (medianMs === null || p90Ms === null) return <p className="text-muted">Nobody has answered one yet.</p>;
  return (
    <>
      <Headline figure={lengthText(medianMs)}>
        is the median of {counted(count, noun)}; 90% took {lengthText(p90Ms)} or less.
      </Headline>
      <div>
        {histogram.map((inBar, bar) => {
          const bound = WAIT_BOUNDS_MS[bar];
          const name = bound ? `Under ${lengthText(bound)}` : 'Longer';
          return <Bar key={name} name={name} share={inBar / count} fill="bg-hazard" figure={counted(inBar, noun)} />;
        })}
      </div>
    </>
  );
}

export function Insights({ filters }: { filters: PlanFilters }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['statistics', filters],
    queryFn: () => callServer((client) => new RecordsClient(client).statistics(filters)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (error) return <Callout tone="danger">{explain(error)}</Callout>;
  if (!data) return <Loading label="Reading the runs" />;
  const failing = data.tools.filter(({ failures }) => failures > 0);
  const most = failing[0]?.failures ?? 1;
  return (
    <>
      <div className="grid gap-4 md:grid-cols-2">
        <Habits {...data} />
        <InsightCard title="How long reviews take">
          <Waits noun="review" waits={data.reviews} />
        </InsightCard>
        <InsightCard title="How long confirmations take">
          <Waits noun="request" waits={data.confirmations} />
        </InsightCard>
        <InsightCard title="Failed attempts, by tool" isWide>
          {failing.length === 0 && <p className="text-muted">No attempt has failed.</p>}
          <Capped items={failing} most={15} className="empty:hidden">
            {({ tool, attempts, failures }) => (
              <Bar
                name={tool ?? 'No tool named'}
                share={failures / most}
                fill="bg-danger"
                figure={`${failures} of ${attempts} (${Math.round((100 * failures) / attempts)}%)`}
              />
            )}
          </Capped>
        </InsightCard>
      </div>
      <p className="text-xs text-muted">
        From {data.truncated && 'the newest '}
        {counted(data.plans, 'plan')}. Imported records do not count, nor do demos unless the project is “demo”.
      </p>
    </>
  );
}

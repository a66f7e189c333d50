// The history and insights pages. Both use the same filters.
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useEffect, useState } from 'react';
import { Link, useSearch, useSearchParams } from 'wouter';
import type { PlanFilters } from '../../../client/api.ts';
import { Page } from '../../frame/Page.tsx';
import { callServer } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { PLAN_STATUS } from '../../ui/PlanStatus.tsx';
import { Loading, Screen } from '../../ui/Screen.tsx';
import { InboxRow } from '../inbox/InboxRow.tsx';
import { Insights } from './Insights.tsx';
import { Match } from './Match.tsx';

const TYPING_PAUSE_MS = 200;
const PAGES = { '/history': 'Runs', '/insights': 'Insights' };

/** A day in the form is the reader's own, not UTC's. */
function filtersIn(params: URLSearchParams): PlanFilters {
  const [q, agent, project, status] = ['q', 'agent', 'project', 'status'].map((name) => params.get(name) ?? undefined);
  const bound = (name: string, time: string): string | undefined =>
    new Date(`${params.get(name)}T${time}`).toJSON() ?? undefined;
  return {
    q,
    agent,
    project,
    status: status as PlanFilters['status'],
    from: bound('from', '00:00'),
    to: bound('to', '24:00'),
    archived: params.get('archived') === 'only' || undefined,
    includeArchived: params.get('archived') !== 'no',
  };
}

function Runs({ filters }: { filters: PlanFilters }): ReactNode {
  const { data, error, hasNextPage, isFetchingNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['history', filters],
    queryFn: ({ pageParam: cursor, signal }) => callServer((client) => client.list({ ...filters, cursor, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const plans = data?.pages.flatMap((page) => page.plans);
  if (error) return <Callout tone="danger">{explain(error)}</Callout>;
  if (!plans) return <Loading label="Searching" />;
  if (plans.length === 0) {
    return (
      <Screen icon={SearchX} title="No run matches">
        An agent or a project must be named in full. For a part of a name, use Text.
      </Screen>
    );
  }
  return (
    <>
      <ul aria-label="Runs" className="overflow-hidden rounded-xl border bg-surface">
        {plans.map((plan) => (
          <InboxRow key={plan.id} plan={plan} page="/record">
            {plan.match && <Match {...plan.match} search={filters.q ?? ''} />}
          </InboxRow>
        ))}
      </ul>
      {hasNextPage && (
        <Button busy={isFetchingNextPage} onClick={() => fetchNextPage()}>
          Show more
        </Button>
      )}
    </>
  );
}

export function HistoryPage({ path }: { path: string }): ReactNode {
  const [params, setParams] = useSearchParams();
  const search = useSearch();
  const [typed, setTyped] = useState(() => Object.fromEntries(params));
  useEffect(() => {
    const filled = Object.entries(typed).map(([name, value]) => [name, value.trim()]);
    const timer = setTimeout(
      () => setParams(new URLSearchParams(filled.filter(([, value]) => value)), { replace: true }),
      TYPING_PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [typed]);
  const field = (name: string): { value: string; onChange: (event: ChangeEvent<{ value: string }>) => void } => ({
    value: typed[name] ?? '',
    onChange: ({ target }) => setTyped({ ...typed, [name]: target.value }),
  });
  const filters = filtersIn(params);

  return (
    <Page title="History" trail="History">
      <div className="overflow-y-auto md:[scrollbar-gutter:stable]">
        <div className="mx-auto max-w-5xl space-y-5 px-3 pt-6 pb-16 md:px-6 md:pt-10">
          <div className="flex items-center justify-between">
            <h1 className="text-xl font-semibold tracking-tight">History</h1>
            <nav aria-label="History" className="flex rounded-lg bg-sunken p-0.5">
              {Object.entries(PAGES).map(([href, name]) => (
                <Link
                  key={href}
                  href={search ? `${href}?${params}` : href}
                  aria-current={href === path ? 'page' : undefined}
                  className="flex h-8 items-center rounded-md px-3 font-medium text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-control"
                >
                  {name}
                </Link>
              ))}
            </nav>
          </div>
          <search className="grid grid-cols-2 gap-3 md:grid-cols-3 lg:grid-cols-6">
            <div className="col-span-full">
              <TextField
                label="Text"
                type="search"
                placeholder="Title, command, file, reason or note"
                maxLength={200}
                {...field('q')}
              />
            </div>
            <TextField label="Agent" {...field('agent')} />
            <TextField label="Project" {...field('project')} />
            <SelectField label="Status" {...field('status')}>
              <option value="">Any</option>
              {Object.entries(PLAN_STATUS).map(([status, { label }]) => (
                <option key={status} value={status}>
                  {label}
                </option>
              ))}
            </SelectField>
            <SelectField label="Archived" {...field('archived')}>
              <option value="">Included</option>
              <option value="no">Left out</option>
              <option value="only">Only those</option>
            </SelectField>
            <TextField label="From" type="date" {...field('from')} />
            <TextField label="To" type="date" {...field('to')} />
          </search>
          {path === '/insights' ? <Insights filters={filters} /> : <Runs filters={filters} />}
        </div>
      </div>
    </Page>
  );
}

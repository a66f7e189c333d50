import type { ReactNode } from 'react';
import { Link, useSearch } from 'wouter';
import type { Habits as Figures } from '../../../plan/record/habits.ts';
import { counted, listed } from '../../../plan/text/wording.ts';
import { Capped } from '../../ui/Capped.tsx';
import { Headline, InsightCard } from './InsightCard.tsx';

/** Fewer answers than this show no habit. */
const ALWAYS_FROM = 3;
const CHECK_WORDS = { passed: 'passed', failed: 'failed', stale: 'stale', unclear: 'unclear', not_run: 'not run' };

interface Row {
  text: string;
  figure: string;
  project?: string | null;
}

/** Each row opens the runs that have its text, under the same filters. */
function Rows({ title, rows }: { title: string; rows: Row[] }): ReactNode {
  const search = useSearch();
  const runsWith = ({ text, project }: Row): string => {
    const q = text.replace(/…$/, '').slice(0, 200);
    return `/history?${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(search)), q, ...(project && { project }) })}`;
  };
  if (rows.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
      <Capped items={rows} most={6} className="divide-y border-t">
        {(row) => (
          <Link href={runsWith(row)} className="flex items-baseline gap-3 py-1.5 hover:text-accent">
            <span className="min-w-0 flex-1 font-mono text-xs/5 wrap-anywhere">{row.text}</span>
            {row.project && <span className="max-w-32 truncate text-xs text-muted max-md:hidden">{row.project}</span>}
            <span className="shrink-0 text-xs tabular-nums">{row.figure}</span>
          </Link>
        )}
      </Capped>
    </div>
  );
}

function Drift({ runs, offPlan, files }: Figures['drift']): ReactNode {
  if (runs === 0) return <p className="text-muted">No run was seen to change files under a plan that names some.</p>;
  return (
    <>
      <Headline figure={`${offPlan} of ${runs}`}>observed runs changed a file that the plan did not name.</Headline>
      <Rows
        title="Most often off plan"
        rows={files.map(({ path, runs }) => ({ text: path, figure: counted(runs, 'run') }))}
      />
    </>
  );
}

function Checks({ runs, withNotRun, states, notRun }: Figures['checks']): ReactNode {
  if (runs === 0) return <p className="text-muted">No observed run had a check with a command.</p>;
  const results = Object.entries(CHECK_WORDS).flatMap(([state, word]) => {
    const count = states[state as keyof typeof states];
    return count > 0 ? `${count} ${word}` : [];
  });
  return (
    <>
      <Headline figure={`${withNotRun} of ${runs}`}>
        observed runs left a check out. In all: {listed(results)}.
      </Headline>
      <Rows
        title="Most often not run"
        rows={notRun.map(({ command, runs }) => ({ text: command, figure: counted(runs, 'run') }))}
      />
    </>
  );
}

function Requests({ requests }: Pick<Figures, 'requests'>): ReactNode {
  const rowOf = ({ action, project, confirmed, declined }: Figures['requests'][number]): Row => ({
    text: action,
    project,
    figure: `${confirmed} of ${confirmed + declined} confirmed`,
  });
  const always = requests.filter(({ confirmed, declined }) => declined === 0 && confirmed >= ALWAYS_FROM);
  return (
    <>
      {always.length === 0 && (
        <p className="text-muted">No action has been confirmed {ALWAYS_FROM} times and never declined.</p>
      )}
      <Rows title="Never declined" rows={always.map(rowOf)} />
      <Rows title="Sometimes or always declined" rows={requests.filter(({ declined }) => declined > 0).map(rowOf)} />
    </>
  );
}

export function Habits({ drift, checks, requests }: Figures): ReactNode {
  return (
    <>
      <InsightCard title="Work off plan">
        <Drift {...drift} />
      </InsightCard>
      <InsightCard title="Checks not run">
        <Checks {...checks} />
      </InsightCard>
      <InsightCard title="Confirmations that are always given" isWide>
        <Requests requests={requests} />
      </InsightCard>
    </>
  );
}

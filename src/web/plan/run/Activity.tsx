import { Activity as ActivityIcon, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ActivityCall, type ActivityEntry, type ActivityNote, isCall } from '../../../plan/api/activity.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { counted, numeral } from '../../../plan/text/wording.ts';
import { idOf } from '../../../plan/views/plan-view.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Loading, Screen } from '../../ui/Screen.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { CallRow } from './CallRow.tsx';
import { useActivity } from './useActivity.ts';

const isQuietRead = (entry: ActivityEntry): entry is ActivityCall =>
  isCall(entry) && !entry.changes && (entry.outcome === 'ok' || entry.outcome === 'running');

/** Reads that follow one another become one list. */
function folded(entries: readonly ActivityEntry[]): (ActivityEntry | ActivityCall[])[] {
  const rows: (ActivityEntry | ActivityCall[])[] = [];
  for (const entry of entries) {
    const last = rows.at(-1);
    if (!isQuietRead(entry)) rows.push(entry);
    else if (Array.isArray(last)) last.push(entry);
    else rows.push([entry]);
  }
  return rows;
}

function Reads({ calls }: { calls: ActivityCall[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex h-7 w-full items-center gap-2.5 rounded-md px-2 text-left text-muted hover:bg-sunken"
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight className={`size-3.5 ${isOpen ? 'rotate-90' : ''}`} />
        <span className="shrink-0">{counted(calls.length, 'read')}</span>
        {!isOpen && (
          <span className="truncate font-mono text-xs">
            {calls
              .slice(0, 8)
              .map(({ summary }) => summary)
              .join(', ')}
          </span>
        )}
      </button>
      {isOpen && (
        <ul className="pl-6">
          {calls.map((call) => (
            <CallRow key={call.seq} call={call} />
          ))}
        </ul>
      )}
    </li>
  );
}

function Note({ note: { kind, text }, agent }: { note: ActivityNote; agent: string }): ReactNode {
  if (kind === 'gap')
    return (
      <li className="my-2">
        <Callout tone="caution" still>
          A gap in the record: {text}
        </Callout>
      </li>
    );
  return (
    <li className={`my-2 rounded-lg px-3 py-2 ${kind === 'prompt' ? 'bg-accent-soft' : 'bg-sunken'}`}>
      <p className="text-xs/5 font-medium text-muted">{kind === 'prompt' ? 'The user' : `${agent}, ending its turn`}</p>
      {kind === 'closing' ? (
        <Prose text={text} />
      ) : (
        <p dir="auto" className="whitespace-pre-wrap wrap-anywhere">
          {text || 'A prompt, whose text was not sent.'}
        </p>
      )}
    </li>
  );
}

function factsOf({ observed: { usage, commit }, workspace }: PlanState): string {
  const tokens = usage && `${numeral(usage.inputTokens)} tokens in, ${numeral(usage.outputTokens)} out`;
  return [usage?.model, tokens, (commit ?? workspace?.commit)?.slice(0, 7)].filter(Boolean).join(' · ');
}

/** The agent's calls as they happen: all of them, or the open step's. */
export function Activity(): ReactNode {
  const { state, presence, opened, select } = usePlanPage();
  const { entries, error, loadEarlier } = useActivity(state.id, opened ?? undefined, presence.run?.version);
  return (
    <section aria-label="Activity" className="flex min-h-0 flex-1 flex-col bg-surface">
      <div className="flex h-10 shrink-0 items-center gap-3 border-b pr-2 pl-5">
        <h2 className="shrink-0 font-medium">{opened ? `Calls of step ${idOf(state, opened)}` : 'All calls'}</h2>
        <p className="ml-auto truncate pr-3 text-xs text-muted">{!opened && factsOf(state)}</p>
        {opened && (
          <Button variant="quiet" size="small" onClick={() => select(null)}>
            Show all
          </Button>
        )}
      </div>
      {error && (
        <div className="p-3">
          <Callout tone="danger">{explain(error)}</Callout>
        </div>
      )}
      {!entries && !error && <Loading label="Loading the calls" />}
      {entries?.length === 0 && (
        <Screen icon={ActivityIcon} title="No calls yet">
          {opened ? 'No call has been seen to belong to this step.' : 'They appear here as the agent makes them.'}
        </Screen>
      )}
      {/* A reversed column opens at its end, and stays there as calls arrive. */}
      <div className="flex min-h-0 flex-col-reverse overflow-y-auto">
        <ul className="px-3 py-2">
          {loadEarlier && (
            <li>
              <Button className="mb-2 w-full" onClick={loadEarlier}>
                Show earlier calls
              </Button>
            </li>
          )}
          {folded(entries ?? []).map((row) =>
            Array.isArray(row) ? (
              <Reads key={row[0]?.seq} calls={row} />
            ) : isCall(row) ? (
              <CallRow key={row.seq} call={row} />
            ) : (
              <Note key={row.seq} note={row} agent={state.agent} />
            ),
          )}
        </ul>
      </div>
    </section>
  );
}

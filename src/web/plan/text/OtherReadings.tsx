// Lets a reviewer take the plan's steps from another series in the same text.
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { callServer, useMayDecide } from '../../session/session.ts';
import { Callout, explain } from '../../ui/Callout.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useServerCall } from '../context/useServerCall.ts';
import { useHasEdits } from '../draft/slots.tsx';

export function OtherReadings(): ReactNode {
  const { state, now } = usePlanPage();
  const { id, revision } = state;
  const [mayDecide, hasEdits] = [useMayDecide(), useHasEdits()];
  const isOffered = mayDecide && !hasEdits && now === undefined && !state.outcome && state.starts === 0;
  const { data, error } = useQuery({
    queryKey: ['readings', id, revision],
    queryFn: () => callServer((client) => client.readings(id)),
    enabled: isOffered,
  });
  const picking = useServerCall();
  const failure = picking.error ?? error;
  const others = data?.readings.filter(({ current }) => !current) ?? [];
  if (!isOffered || (others.length === 0 && !failure)) return null;
  return (
    <fieldset className="min-w-0 space-y-1.5 pt-1" disabled={picking.isPending}>
      <legend className="font-medium">Read it instead as</legend>
      {others.map(({ id: reading, label, titles, steps }) => (
        <button
          key={reading}
          type="button"
          className="block w-full rounded-md border bg-surface px-3 py-2 text-left hover:border-line-strong disabled:opacity-60"
          onClick={() => picking.mutate((client) => client.pickReading(id, { revision, reading }))}
        >
          <span className="block font-medium">{label}</span>
          {steps > 1 && (
            <span dir="auto" className="block truncate text-muted">
              {titles.join(' · ').replaceAll('`', '')}
              {steps > titles.length && ' · …'}
            </span>
          )}
        </button>
      ))}
      {failure && <Callout tone="danger">{explain(failure)}</Callout>}
    </fieldset>
  );
}

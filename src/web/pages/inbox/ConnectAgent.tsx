import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { listed } from '../../../plan/text/wording.ts';
import { callServer } from '../../session/session.ts';
import { CopyField } from '../../ui/CopyField.tsx';

function statusOf(agents: readonly string[] | null | undefined): string {
  if (agents === undefined) return '';
  if (agents === null) return 'This server cannot see the settings on your machine. "planhold doctor" checks them.';
  if (agents.length === 0) return 'No agent is connected yet, unless only in one project.';
  return `${listed(agents)} ${agents.length > 1 ? 'are' : 'is'} connected. Ask for a plan there, and it appears here.`;
}

export function ConnectAgent(): ReactNode {
  // Connecting happens in a terminal, so the answer is fetched again on coming back to this window.
  const { data, refetch } = useQuery({
    queryKey: ['connected agents'],
    staleTime: 0,
    queryFn: () => callServer((client) => client.connectedAgents()),
  });
  useEffect(() => {
    const left = new AbortController();
    addEventListener('focus', () => refetch(), { signal: left.signal });
    return () => left.abort();
  }, [refetch]);
  return (
    <div className="grid items-center gap-x-6 gap-y-3 border-t p-5 md:grid-cols-[1fr_20rem]">
      <div>
        <h3 className="font-medium">Connect your agent</h3>
        <p className="mt-0.5 text-muted">
          Run this in a terminal. It finds your coding agents, and has them wait for you.
        </p>
        <p role="status" className="mt-1.5 flex min-h-5 items-baseline gap-2">
          {data && (
            <span className={`size-2 shrink-0 rounded-full ${data.agents?.length ? 'bg-done' : 'bg-line-strong'}`} />
          )}
          {statusOf(data?.agents)}
        </p>
      </div>
      <CopyField aria-label="Command to connect an agent" value="planhold connect --user" />
    </div>
  );
}

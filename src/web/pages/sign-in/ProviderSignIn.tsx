// Sign-in through the server's OpenID Connect provider. The flow's secrets stay in this tab while it is away.
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { Connection } from '../../../client/connection.ts';
import { pathWithinApp, SERVER_URL } from '../../session/address.ts';
import { type Session, setSession } from '../../session/session.ts';
import { storageKey } from '../../session/storage.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';

const FLOW_KEY = storageKey('sign-in-flow');
const server = new Connection({ url: SERVER_URL });

async function leaveForProvider(next: string): Promise<void> {
  const { url, flow } = await server.json<{ url: string; flow: object }>({ method: 'POST', path: '/oidc/begin' });
  sessionStorage.setItem(FLOW_KEY, JSON.stringify({ flow, next }));
  location.assign(url);
}

/** Resolves with the page that was first asked for. */
async function returnFromProvider(query: string): Promise<string> {
  const kept = JSON.parse(sessionStorage.getItem(FLOW_KEY) ?? 'null');
  sessionStorage.removeItem(FLOW_KEY);
  if (!kept) throw new Error('This sign-in was not begun in this tab. Try again.');
  setSession(await server.json<Session>({ method: 'POST', path: '/oidc/finish', json: { flow: kept.flow, query } }));
  return pathWithinApp(kept.next);
}

export function ProviderSignIn({ next }: { next: string }): ReactNode {
  const [, navigate] = useLocation();
  const { data } = useQuery({
    queryKey: ['provider'],
    queryFn: () => server.json<{ provider: string | null }>({ method: 'GET', path: '/oidc' }),
  });
  const leave = useMutation({ mutationFn: leaveForProvider });
  const { mutate: finish, ...finishing } = useMutation({
    mutationFn: returnFromProvider,
    onSuccess: (path) => navigate(path, { replace: true }),
  });
  useEffect(() => {
    const query = location.search;
    if (!new URLSearchParams(query).has('state')) return;
    history.replaceState(null, '', location.pathname);
    finish(query);
  }, [finish]);

  if (!data?.provider) return null;
  const error = leave.error ?? finishing.error;
  return (
    <>
      {error && <Callout tone="danger">{explain(error)}</Callout>}
      <Button size="large" busy={leave.isPending || finishing.isPending} onClick={() => leave.mutate(next)}>
        Continue with {data.provider}
      </Button>
      <p className="flex items-center gap-3 text-xs text-muted before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
        or
      </p>
    </>
  );
}

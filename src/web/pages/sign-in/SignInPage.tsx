import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { Redirect } from 'wouter';
import { navigate, useLocationProperty } from 'wouter/use-browser-location';
import { PlanholdError } from '../../../client/index.ts';
import { BASE_PATH, pathWithinApp, signInPath } from '../../session/address.ts';
import { signIn, useSession } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { Loading } from '../../ui/Screen.tsx';
import { ProviderSignIn } from './ProviderSignIn.tsx';

interface Attempt {
  secret: string;
  byLink: boolean;
}

function refusalOf(error: Error, byLink: boolean): string {
  if (!(error instanceof PlanholdError) || error.status !== 401) return explain(error);
  return byLink
    ? 'This link has expired or was already used. Get a new one as shown below.'
    : 'The server does not know this token. Check that you copied all of it.';
}

function fragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function SignInPage(): ReactNode {
  const { session, expired } = useSession();
  const code = useLocationProperty(() => fragment().get('code') ?? '');
  const next = useLocationProperty(() => pathWithinApp(fragment().get('next')));
  const [token, setToken] = useState('');
  const attempt = useMutation({ mutationFn: ({ secret }: Attempt) => signIn(secret) });
  const { mutate } = attempt;

  useEffect(() => {
    document.title = 'Sign in · Planhold';
    // Read from the address, so that the code is gone by the time this could run a second time.
    if (!code || !fragment().has('code')) return;
    mutate({ secret: code, byLink: true });
    navigate(BASE_PATH + signInPath(next), { replace: true });
  }, [code, next, mutate]);

  const byLink = attempt.variables?.byLink === true;
  // A used link is not an error if the person is already signed in.
  if (session && (attempt.isSuccess || (attempt.isError && byLink))) return <Redirect to={next} replace />;
  if (session && !code && attempt.isIdle && next !== '/') return <Redirect to={next} replace />;

  return (
    <main className="flex min-h-dvh flex-col items-center px-5 pt-[14vh] pb-10">
      {code || (attempt.isPending && byLink) ? (
        <Loading label="Signing you in" />
      ) : (
        <div className="w-full max-w-sm">
          <div className="flex flex-col items-center text-center">
            <Logo className="size-11" />
            <h1 className="mt-5 text-xl font-semibold tracking-tight">Sign in to Planhold</h1>
            <p className="mt-1.5 text-muted">See, change and approve what an agent is about to do.</p>
          </div>
          <form
            className="mt-7 flex flex-col gap-3 rounded-xl border bg-surface p-5 shadow-control"
            onSubmit={(event) => {
              event.preventDefault();
              mutate({ secret: token.trim(), byLink: false });
            }}
          >
            <ProviderSignIn next={next} />
            {attempt.error && <Callout tone="danger">{refusalOf(attempt.error, byLink)}</Callout>}
            {expired && !attempt.error && <Callout tone="caution">Your session has ended. Sign in again.</Callout>}
            <TextField
              label="Access token"
              type="password"
              autoComplete="current-password"
              required
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
            <Button type="submit" variant="primary" size="large" busy={attempt.isPending}>
              Sign in
            </Button>
          </form>
          <p className="mt-6 px-2 text-center text-balance text-muted">
            No token? Run <code className="text-ink">planhold login</code> on the server's machine, or{' '}
            <code className="text-ink">npm start</code> again. Each gives you a one-time link that signs you in.
          </p>
        </div>
      )}
    </main>
  );
}

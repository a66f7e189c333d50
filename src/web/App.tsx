import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { Redirect, Route, Router, Switch, useLocation } from 'wouter';
import { NotFoundPage } from './frame/NotFoundPage.tsx';
import { Page } from './frame/Page.tsx';
import { prefetchPlan } from './live/plan-feed.ts';
import { queries } from './live/queries.ts';
import { stream } from './live/stream.ts';
import { InboxPage } from './pages/inbox/InboxPage.tsx';
import { SignInPage } from './pages/sign-in/SignInPage.tsx';
import { BASE_PATH, signInPath } from './session/address.ts';
import { useSession } from './session/session.ts';
import { CrashGuard } from './ui/CrashGuard.tsx';
import { lazyComponent } from './ui/lazy-component.tsx';
import { Loading } from './ui/Screen.tsx';

const ReviewPage = lazyComponent(
  async () => (await import('./pages/plan/ReviewPage.tsx')).ReviewPage,
  <Page isPlaceholder>
    <Loading label="Loading the plan" />
  </Page>,
);
const RecordPage = lazyComponent(async () => (await import('./pages/record/RecordPage.tsx')).RecordPage);
const SharedPage = lazyComponent(async () => (await import('./pages/record/SharedPage.tsx')).SharedPage);
const HistoryPage = lazyComponent(async () => (await import('./pages/history/HistoryPage.tsx')).HistoryPage);
const SettingsPage = lazyComponent(async () => (await import('./pages/settings/SettingsPage.tsx')).SettingsPage);

/** Matches "/plans/pl_123". */
const PLAN_PATH = /^\/plans\/(\w+)$/;

/** The app's one prefetch. A link to a plan fetches the plan and its page together, before React's first render. */
export async function prefetchLinkedPlan(): Promise<void> {
  const id = location.pathname.slice(BASE_PATH.length).match(PLAN_PATH)?.[1];
  if (!id || !useSession.getState().session) return;
  await Promise.all([prefetchPlan(id), ReviewPage.preload()]);
}

export function App(): ReactNode {
  return (
    <CrashGuard>
      <QueryClientProvider client={queries}>
        <Router base={BASE_PATH}>
          <Switch>
            <Route path="/sign-in" component={SignInPage} />
            <Route path="/shared">
              <SharedPage />
            </Route>
            <Route component={SignedInRoutes} />
          </Switch>
        </Router>
      </QueryClientProvider>
    </CrashGuard>
  );
}

function SignedInRoutes(): ReactNode {
  const token = useSession(({ session }) => session?.token);
  const [path] = useLocation();
  useEffect(() => (token ? stream.open(token) : undefined), [token]);
  if (!token) return <Redirect to={signInPath(path + location.search)} replace />;

  return (
    <Switch>
      <Route path="/">
        <InboxPage />
      </Route>
      <Route path="/plans/:id">{({ id }) => <ReviewPage key={id} id={id} />}</Route>
      <Route path="/plans/:id/record">{({ id }) => <RecordPage key={id} id={id} />}</Route>
      <Route path={/^\/(?:history|insights)$/}>
        <HistoryPage path={path} />
      </Route>
      <Route path="/settings">
        <SettingsPage />
      </Route>
      <Route>
        <NotFoundPage what="page" />
      </Route>
    </Switch>
  );
}

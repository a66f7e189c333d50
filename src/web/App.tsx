import { QueryClientProvider } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Redirect, Route, Router, Switch, useLocation } from 'wouter';
import { loadInbox, loadPlanPage } from './first-page.ts';
import { queries } from './live/queries.ts';
import { stream } from './live/stream.ts';
import { BASE_PATH, signInPath } from './session/address.ts';
import { SignInPage } from './session/SignInPage.tsx';
import { useSession } from './session/session.ts';
import { CrashGuard } from './shell/CrashGuard.tsx';
import { NotFoundPage } from './shell/NotFoundPage.tsx';
import { Page } from './shell/Page.tsx';
import { Loading } from './ui/Screen.tsx';
import { useOnDemand } from './ui/useOnDemand.ts';

const SettingsPage = lazy(() => import('./settings/SettingsPage.tsx'));
const RecordPage = lazy(() => import('./record/RecordPage.tsx'));
const SharedPage = lazy(() => import('./record/SharedPage.tsx'));
const HistoryPage = lazy(() => import('./history/HistoryPage.tsx'));

export function App(): ReactNode {
  return (
    <CrashGuard>
      <QueryClientProvider client={queries}>
        <Router base={BASE_PATH}>
          <Switch>
            <Route path="/sign-in" component={SignInPage} />
            <Route path="/shared">
              <Suspense>
                <SharedPage />
              </Suspense>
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
      <Route path="/" component={InboxRoute} />
      <Route path="/plans/:id">{({ id }) => <PlanRoute id={id} />}</Route>
      <Route path="/plans/:id/record">
        {({ id }) => (
          <Suspense>
            <RecordPage key={id} id={id} />
          </Suspense>
        )}
      </Route>
      <Route path={/^\/(?:history|insights)$/}>
        <Suspense>
          <HistoryPage path={path} />
        </Suspense>
      </Route>
      <Route path="/settings">
        <Suspense>
          <SettingsPage />
        </Suspense>
      </Route>
      <Route>
        <NotFoundPage what="page" />
      </Route>
    </Switch>
  );
}

function LoadingPage({ label }: { label: string }): ReactNode {
  return (
    <Page>
      <Loading label={label} />
    </Page>
  );
}

function InboxRoute(): ReactNode {
  const module = useOnDemand(loadInbox, true);
  return module ? <module.InboxPage /> : <LoadingPage label="Loading the inbox" />;
}

function PlanRoute({ id }: { id: string }): ReactNode {
  const module = useOnDemand(loadPlanPage, true);
  return module ? <module.PlanPage key={id} id={id} /> : <LoadingPage label="Loading the plan" />;
}

import { QueryClientProvider } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { Redirect, Route, Router, Switch, useLocation } from 'wouter';
import { InboxPage } from './inbox/InboxPage.tsx';
import { queries } from './live/queries.ts';
import { stream } from './live/stream.ts';
import { PlanRoute } from './review/PlanRoute.tsx';
import { BASE_PATH, signInPath } from './session/address.ts';
import { SignInPage } from './session/SignInPage.tsx';
import { useSession } from './session/session.ts';
import { CrashGuard } from './shell/CrashGuard.tsx';
import { NotFoundPage } from './shell/NotFoundPage.tsx';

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
      <Route path="/" component={InboxPage} />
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

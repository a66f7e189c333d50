import { type ReactNode, useEffect, useState } from 'react';
import { Page } from '../shell/Page.tsx';
import { Loading } from '../ui/Screen.tsx';

let loaded: typeof import('./PlanPage.tsx') | undefined;

// On a link to a plan, the fetch need not wait for the first paint. A failure is reported below.
if (location.pathname.includes('/plans/')) import('./PlanPage.tsx').catch(() => undefined);

/** Loads the plan page on demand. Not by `lazy`: React keeps a Suspense fallback up for at least 300 ms. */
export function PlanRoute({ id }: { id: string }): ReactNode {
  const [module, setModule] = useState(loaded);
  useEffect(() => {
    import('./PlanPage.tsx').then(
      (page) => {
        loaded = page;
        setModule(page);
      },
      (error: unknown) =>
        setModule(() => {
          throw error;
        }),
    );
  }, []);
  if (module) return <module.PlanPage key={id} id={id} />;
  return (
    <Page>
      <Loading label="Loading the plan" />
    </Page>
  );
}

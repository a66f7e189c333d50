import { type ReactNode, useEffect, useState } from 'react';
import { Page } from '../shell/Page.tsx';
import { Loading } from '../ui/Screen.tsx';

type PlanPageModule = typeof import('./PlanPage.tsx');

/** How long a link to a plan may show nothing before it says "Loading". */
const PATIENCE_MS = 400;

let loaded: PlanPageModule | undefined;

async function loadPlanPage(): Promise<PlanPageModule> {
  loaded = await import('./PlanPage.tsx');
  return loaded;
}

/** On a link to a plan the app waits for this, so that it draws once, and draws the plan. `PlanRoute` reports a failure. */
export async function linkedPlanReady(): Promise<void> {
  if (!location.pathname.includes('/plans/')) return;
  const ready = loadPlanPage().then(({ headStart }) => headStart);
  await Promise.race([ready.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** Loads the plan page on demand. Not by `lazy`: React keeps a Suspense fallback up for at least 300 ms. */
export function PlanRoute({ id }: { id: string }): ReactNode {
  const [module, setModule] = useState(loaded);
  useEffect(() => {
    loadPlanPage().then(setModule, (error: unknown) =>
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

// The two pages that people open by a link. Each is a script of its own, so that neither pays for the other.
import { headStart } from './live/head-start.ts';
import { useConnection } from './live/stream.ts';
import { loadHeaderParts } from './shell/Page.tsx';
import { preload } from './ui/useOnDemand.ts';

/** How long a link may show nothing before it says "Loading". */
const PATIENCE_MS = 400;

export const loadInbox = (): Promise<typeof import('./inbox/InboxPage.tsx')> => import('./inbox/InboxPage.tsx');
export const loadPlanPage = (): Promise<typeof import('./review/PlanPage.tsx')> => import('./review/PlanPage.tsx');

/** For a plan that is about to be opened from within the app: its page then comes whole, and at once. */
export function preloadPlanPage(): void {
  // A browser never tries a script again that it once failed to fetch.
  if (useConnection.getState() !== 'live') return;
  preload(loadPlanPage)
    .then(({ loadSurroundings }) => preload(loadSurroundings))
    .catch(() => undefined);
}

/** The app waits for this, so that it draws once, and draws the page. A failure is reported by the page's route. */
export async function firstPageReady(): Promise<void> {
  const ready = location.pathname.includes('/plans/')
    ? Promise.all([preload(loadPlanPage), headStart])
    : Promise.all([preload(loadInbox), preload(loadHeaderParts)]);
  await Promise.race([ready.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

// Stands in the page of a link to a plan, so the plan's log is on its way before any script has been fetched.
import { requestEvents } from './request-events.ts';

declare global {
  interface Window {
    firstRequest?: ReturnType<typeof requestEvents>;
  }
}

window.firstRequest = requestEvents(0);

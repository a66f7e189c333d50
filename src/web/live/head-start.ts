// On a link to a plan, its log is asked for while the page's script is still loading.
import type { RecordedEvent } from '../../plan/events.ts';
import { BASE_PATH } from '../session/address.ts';
import { callServer, useSession } from '../session/session.ts';

type Page = { events: RecordedEvent[]; hasMore: boolean };

const linked = location.pathname.slice(BASE_PATH.length).match(/^\/plans\/(\w+)$/)?.[1];
let early: Promise<Page | undefined> | undefined;

export function askEarly(): void {
  if (linked && useSession.getState().session)
    early = callServer((client) => client.events(linked)).catch(() => undefined);
}

/** The log's first page, once, if it was asked for early and came. */
export function takeHeadStart(plan: string): Promise<Page | undefined> | undefined {
  const page = plan === linked ? early : undefined;
  early = undefined;
  return page;
}

import type { RecordedEvent } from '../../plan/events/events.ts';
import type { Store } from '../../store/store.ts';

const EVENTS_PER_READ = 2000;
const EVENTS_PER_PAGE = 1000;

/** As much of a plan's log as goes in one answer. */
export async function readPage(
  store: Store,
  plan: string,
  after: number,
): Promise<{ events: RecordedEvent[]; hasMore: boolean }> {
  const events = await store.events(plan, after, EVENTS_PER_PAGE + 1);
  return { events: events.slice(0, EVENTS_PER_PAGE), hasMore: events.length > EVENTS_PER_PAGE };
}

/** `readPage`'s answer as JSON, or undefined if it holds no event. */
export async function readPageAsJson(store: Store, plan: string, after: number): Promise<string | undefined> {
  const events = await store.eventsAsJson(plan, after, EVENTS_PER_PAGE + 1);
  if (events.length === 0) return undefined;
  return `{"events":[${events.slice(0, EVENTS_PER_PAGE).join()}],"hasMore":${events.length > EVENTS_PER_PAGE}}`;
}

/** A plan's log, up to the event `until`. */
export async function readLog(store: Store, plan: string, until: number): Promise<RecordedEvent[]> {
  const events: RecordedEvent[] = [];
  while (events.length < until) {
    const page = await store.events(plan, events.at(-1)?.seq ?? 0, Math.min(EVENTS_PER_READ, until - events.length));
    if (page.length === 0) break;
    events.push(...page);
  }
  return events;
}

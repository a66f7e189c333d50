import { setImmediate as nextTurn } from 'node:timers/promises';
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
  const { events, hasMore } = await readPageOfJson(store, plan, after);
  return { events: events.map((json) => JSON.parse(json)), hasMore };
}

/** The same, with each event as JSON. */
export async function readPageOfJson(
  store: Store,
  plan: string,
  after: number,
): Promise<{ events: string[]; hasMore: boolean }> {
  const events = await store.eventsAsJson(plan, after, EVENTS_PER_PAGE + 1);
  return { events: events.slice(0, EVENTS_PER_PAGE), hasMore: events.length > EVENTS_PER_PAGE };
}

/** `readPage`'s answer as JSON, or undefined if it holds no event. */
export async function readPageAsJson(store: Store, plan: string, after: number): Promise<string | undefined> {
  const { events, hasMore } = await readPageOfJson(store, plan, after);
  return events.length > 0 ? `{"events":[${events.join()}],"hasMore":${hasMore}}` : undefined;
}

/** A plan's log up to the event `until`, with each event as JSON. */
export async function readLogOfJson(store: Store, plan: string, until: number): Promise<string[]> {
  const events: string[] = [];
  while (events.length < until) {
    const page = await store.eventsAsJson(plan, events.length, Math.min(EVENTS_PER_READ, until - events.length));
    if (page.length === 0) break;
    events.push(...page);
    await nextTurn();
  }
  return events;
}

export async function readLog(store: Store, plan: string, until: number): Promise<RecordedEvent[]> {
  return (await readLogOfJson(store, plan, until)).map((json) => JSON.parse(json));
}

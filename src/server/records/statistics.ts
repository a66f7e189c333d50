import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { DEMO_PROJECT, isDemo } from '../../plan/record/demo-project.ts';
import { Recording } from '../../plan/record/recording.ts';
import { type Statistics, Tally } from '../../plan/record/statistics.ts';
import type { ListQuery } from '../../store/listing.ts';
import type { Store } from '../../store/store.ts';
import { readLog } from './read-log.ts';

const MAX_PLANS = 1000;
const MAX_EVENTS = 100_000;

/** Computed from the logs on request, so that writes do no extra work. */
export async function statisticsOf(store: Store, filters: Omit<ListQuery, 'limit'>): Promise<Statistics> {
  const { plans, nextCursor } = await store.list({ ...filters, limit: MAX_PLANS });
  const tally = new Tally();
  let eventsRead = 0;
  for (const { id, seq, project, agent, imported } of plans) {
    if (imported || (isDemo({ project, agent }) && filters.project !== DEMO_PROJECT)) continue;
    if (eventsRead > MAX_EVENTS) return tally.result(true);
    const events = await readLog(store, id, seq);
    if (events.length > 0) tally.add(new Recording(events));
    eventsRead += seq;
    await yieldToEventLoop();
  }
  return tally.result(nextCursor !== null);
}

// Keeps up with what each plan has to hide, so that a page or a message is masked in the light of the whole log.
import { hostname } from 'node:os';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { PlanState } from '../../plan/model/state.ts';
import { PrivateTexts } from '../../plan/record/private-texts.ts';
import { sha256 } from '../../store/chain.ts';
import type { Store } from '../../store/store.ts';
import { defineJob, lengthOfAll } from '../worker/job.ts';
import type { PlanServices } from './services.ts';

const MOST_PLANS = 200;
const EVENTS_PER_READ = 200;

interface Learned {
  texts: PrivateTexts;
  seq: number;
}

const caches = new WeakMap<Store, Map<string, Learned>>();

function learnedOf(store: Store, plan: string): Learned {
  const cache = caches.get(store) ?? new Map<string, Learned>();
  caches.set(store, cache);
  const learned = cache.get(plan) ?? { texts: new PrivateTexts(), seq: 0 };
  // A map keeps its order, so the plan that was used longest ago comes first.
  cache.delete(plan);
  cache.set(plan, learned);
  const [oldest = ''] = cache.keys();
  if (cache.size > MOST_PLANS) cache.delete(oldest);
  return learned;
}

function learn(from: PrivateTexts, events: string[]): PrivateTexts {
  return new PrivateTexts({ from }).learnEvents(events.map((json) => JSON.parse(json)));
}

export const LEARN = defineJob(import.meta.url, learn);

/** `version` changes whenever `known` does, and gives none of its texts away. */
export async function privateTextsOf(
  { store, jobs }: Pick<PlanServices, 'store' | 'jobs'>,
  { id, seq }: Pick<PlanState, 'id' | 'seq'>,
): Promise<{ known: PrivateTexts; version: string }> {
  const learned = learnedOf(store, id);
  // Usually the agent works on the server's machine.
  if (learned.seq === 0) learned.texts.learnHost(hostname());
  while (learned.seq < seq) {
    const before = { ...learned };
    const events = await store.eventsAsJson(id, before.seq, EVENTS_PER_READ);
    const texts = await jobs.run(lengthOfAll(events), LEARN, before.texts, events);
    const upTo = events.length > 0 ? before.seq + events.length : seq;
    if (upTo > learned.seq) Object.assign(learned, { texts: new PrivateTexts({ from: texts }), seq: upTo });
    if (events.length === EVENTS_PER_READ) await yieldToEventLoop();
  }
  const hidden = await store.hiddenTexts.list(id);
  return {
    known: new PrivateTexts({ from: learned.texts, hidden: hidden.map(({ text }) => text) }),
    version: sha256([learned.texts.size, ...hidden.map((one) => one.id)].join()).slice(0, 12),
  };
}

// Keeps up with what each plan has to hide, so that a page or a message is masked in the light of the whole log.
import { hostname } from 'node:os';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { PlanState } from '../../plan/model/state.ts';
import { PrivateTexts } from '../../plan/record/private-texts.ts';
import { sha256 } from '../../store/chain.ts';
import type { Store } from '../../store/store.ts';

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

/** `version` changes whenever `known` does, and gives none of its texts away. */
export async function privateTextsOf(
  store: Store,
  { id, seq }: Pick<PlanState, 'id' | 'seq'>,
): Promise<{ known: PrivateTexts; version: string }> {
  const learned = learnedOf(store, id);
  // Usually the agent works on the server's machine.
  if (learned.seq === 0) learned.texts.learnHost(hostname());
  while (learned.seq < seq) {
    const events = await store.events(id, learned.seq, EVENTS_PER_READ);
    learned.texts.learnEvents(events);
    learned.seq = Math.max(learned.seq, events.at(-1)?.seq ?? seq);
    if (events.length === EVENTS_PER_READ) await yieldToEventLoop();
  }
  const hidden = await store.hiddenTexts.list(id);
  return {
    known: new PrivateTexts({ from: learned.texts, hidden: hidden.map(({ text }) => text) }),
    version: sha256([learned.texts.size, ...hidden.map((one) => one.id)].join()).slice(0, 12),
  };
}

// Works out a delivery's next call, and the state to store after it.
import { cardOf, shareable } from '../../channels/card.ts';
import { covers, routeOf, serviceOf } from '../../channels/routing.ts';
import type { Place, Plainness, Posted } from '../../channels/service.ts';
import { sendWebhook, webhookFor } from '../../channels/webhook.ts';
import type { Ask } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { asksOf } from '../../plan/views/summary.ts';
import { sha256 } from '../../store/chain.ts';
import type { StoredChannel } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';

export interface Memory {
  /** Where the card was posted. It stays there even if the settings change. */
  place?: Place;
  posted?: Posted;
  /** How many times the card was lost and posted again. */
  lost?: number;
  /** A hash of the card as last sent. */
  shown?: string;
  /** The keys of the asks that were already announced. */
  told?: string[];
  plainness?: Plainness;
  failures?: number;
  /** When a permanent failure paused this delivery. */
  stoppedAt?: number;
}

export interface Progress {
  memory: Memory;
  toldSeq: number;
}

export interface Errand {
  /** The rate-limit lanes that the call occupies, each for that many milliseconds. */
  lanes: Record<string, number>;
  /** Makes the call, and returns the state to store. */
  run: (signal: AbortSignal) => Promise<Progress>;
  /** The state to store if the call is given up. */
  abandoned: Progress;
}

export interface Situation extends Progress {
  state: PlanState;
  link: string;
  channel: StoredChannel;
  channels: readonly StoredChannel[];
}

export const ANY_CALL = '*';
const MOST_ASKS_A_MESSAGE = 8;
const EVENTS_A_READ = 500;

export function chatErrand({ state, link, channel, channels, memory, toldSeq }: Situation): Errand | undefined {
  const service = serviceOf(channel.settings.kind);
  const route = routeOf(state, channels);
  const place = memory.place ?? (route?.channel === channel.name ? route.place : undefined);
  if (!service || !place) return undefined;
  const sending = { settings: channel.settings, plainness: memory.plainness ?? 0 };
  const once = (what: string): string => sha256(`${state.id} ${sending.plainness} ${what}`).slice(0, 32);
  const errand = (send: (signal: AbortSignal) => Promise<Memory>): Errand => ({
    lanes: {
      [`chat ${place.chat.replace(/^\w+:|:.*topic.*$/g, '')}`]: service.pace.chatMs,
      [ANY_CALL]: service.pace.anyMs,
    },
    run: async (signal) => ({ toldSeq, memory: { ...memory, place, ...(await send(signal)) } }),
    abandoned: { toldSeq, memory: { ...memory, place } },
  });

  const card = cardOf(state, link);
  const shown = sha256(JSON.stringify(card));
  const { posted } = memory;
  const wantsCard = !state.isLoneCall;
  if (wantsCard && !posted) {
    return errand(async (signal) => ({
      shown,
      posted: await service.post({ ...sending, signal }, place, { card }, once(`card ${memory.lost} ${shown}`)),
    }));
  }

  // Editing a card notifies nobody, so each new ask gets its own message.
  const keyOf = ({ since, text }: Ask): string => sha256(`${since} ${state.remindedAt} ${text}`).slice(0, 12);
  const asks = asksOf(state);
  const untold = asks.filter((ask) => !memory.told?.includes(keyOf(ask)));
  if (untold.length > 0) {
    const lines = untold.slice(0, MOST_ASKS_A_MESSAGE).map(({ text }) => shareable(text, 300));
    const notice = { heading: `Waiting for you: ${card.title}`, lines, link };
    return errand(async (signal) => {
      await service.post({ ...sending, signal }, place, { notice }, once(untold.map(keyOf).join()));
      return { told: asks.map(keyOf) };
    });
  }

  if (!posted || memory.shown === shown) return undefined;
  return errand(async (signal) => {
    await service.edit({ ...sending, signal }, posted, card);
    return { shown };
  });
}

export async function webhookErrand(
  { state, link, channel, memory, toldSeq }: Situation,
  store: Store,
): Promise<Errand | Progress> {
  let seq = covers(channel.settings, state) ? toldSeq : state.seq;
  while (seq < state.seq) {
    const events = await store.events(state.id, seq, Math.min(EVENTS_A_READ, state.seq - seq));
    if (events.length === 0) break;
    for (const event of events) {
      seq = event.seq;
      const webhook = webhookFor(event, state, link);
      if (!webhook) continue;
      const after = { memory, toldSeq: seq };
      return {
        lanes: { [ANY_CALL]: 0 },
        abandoned: after,
        run: (signal) => sendWebhook(channel.settings, webhook, signal).then(() => after),
      };
    }
  }
  return { memory, toldSeq: seq };
}

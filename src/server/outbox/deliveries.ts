// Works out a delivery's next call, and the state to store after it.
import { cardOf } from '../../channels/card.ts';
import { channelCovers, routesOf, serviceOf } from '../../channels/routing.ts';
import type { ChatAddress, Plainness, Posted } from '../../channels/service.ts';
import { sendWebhook, webhookFor } from '../../channels/webhook.ts';
import type { Ask } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { Line, maskedMessage } from '../../plan/record/masking.ts';
import type { PrivateTexts } from '../../plan/record/private-texts.ts';
import { asksOf } from '../../plan/views/summary.ts';
import { sha256 } from '../../store/chain.ts';
import type { StoredChannel } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';

const SERVICE_PREFIX_OR_TOPIC = /^\w+:|:.*topic.*$/g;

export interface DeliveryMemory {
  /** Where the card was posted. It stays there even if the settings change. */
  place?: ChatAddress;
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

export interface DeliveryProgress {
  memory: DeliveryMemory;
  toldSeq: number;
}

export interface Delivery {
  /** The rate-limit lanes that the call occupies, each for that many milliseconds. */
  lanes: Record<string, number>;
  /** Makes the call, and returns the state to store. */
  run: (signal: AbortSignal) => Promise<DeliveryProgress>;
  /** The state to store if the call is given up. */
  ifAbandoned: DeliveryProgress;
}

export interface DeliveryContext extends DeliveryProgress {
  state: PlanState;
  known: PrivateTexts;
  link: string;
  channel: StoredChannel;
  channels: readonly StoredChannel[];
}

export const ANY_CALL = '*';
const MAX_ASKS_PER_MESSAGE = 8;
const EVENTS_PER_READ = 500;

export function nextChatDelivery({
  state,
  known,
  link,
  channel,
  channels,
  memory,
  toldSeq,
}: DeliveryContext): Delivery | undefined {
  const service = serviceOf(channel.settings.kind);
  const place = memory.place ?? routesOf(state, channels).get(channel.name);
  if (!service || !place) return undefined;
  const sending = { settings: channel.settings, plainness: memory.plainness ?? 0 };
  const idempotencyKey = (what: string): string => sha256(`${state.id} ${sending.plainness} ${what}`).slice(0, 32);
  const delivery = (send: (signal: AbortSignal) => Promise<DeliveryMemory>): Delivery => ({
    lanes: {
      [`chat ${place.chat.replace(SERVICE_PREFIX_OR_TOPIC, '')}`]: service.pace.chatMs,
      [ANY_CALL]: service.pace.anyMs,
    },
    run: async (signal) => ({ toldSeq, memory: { ...memory, place, ...(await send(signal)) } }),
    ifAbandoned: { toldSeq, memory },
  });

  const card = cardOf(state, link, known);
  const shown = sha256(JSON.stringify(card));
  const { posted } = memory;
  const wantsCard = !state.isLoneCall;
  if (wantsCard && !posted) {
    return delivery(async (signal) => ({
      shown,
      posted: await service.post(
        { ...sending, signal },
        place,
        { card },
        idempotencyKey(`card ${memory.lost} ${shown}`),
      ),
    }));
  }

  // Editing a card notifies nobody, so each new ask gets its own message.
  const keyOf = ({ since, text }: Ask): string => sha256(`${since} ${state.remindedAt} ${text}`).slice(0, 12);
  const asks = asksOf(state);
  const unannounced = asks.filter((ask) => !memory.told?.includes(keyOf(ask)));
  if (unannounced.length > 0) {
    const lines = unannounced.slice(0, MAX_ASKS_PER_MESSAGE).map(({ text }) => new Line(text, 300));
    const notice = maskedMessage({ lines }, { heading: `Waiting for you: ${card.title}`, link }, known);
    return delivery(async (signal) => {
      await service.post({ ...sending, signal }, place, { notice }, idempotencyKey(unannounced.map(keyOf).join()));
      return { told: asks.map(keyOf) };
    });
  }

  if (!posted || memory.shown === shown) return undefined;
  return delivery(async (signal) => {
    await service.edit({ ...sending, signal }, posted, card);
    return { shown };
  });
}

export async function nextWebhookDelivery(
  { state, known, link, channel, memory, toldSeq }: DeliveryContext,
  store: Store,
): Promise<Delivery | DeliveryProgress> {
  let seq = channelCovers(channel.settings, state) ? toldSeq : state.seq;
  while (seq < state.seq) {
    const events = await store.events(state.id, seq, Math.min(EVENTS_PER_READ, state.seq - seq));
    if (events.length === 0) break;
    for (const event of events) {
      seq = event.seq;
      const webhook = webhookFor(event, state, link, known);
      if (!webhook) continue;
      const after = { memory, toldSeq: seq };
      return {
        lanes: { [ANY_CALL]: 0 },
        ifAbandoned: after,
        run: (signal) => sendWebhook(channel.settings, webhook, signal).then(() => after),
      };
    }
  }
  return { memory, toldSeq: seq };
}

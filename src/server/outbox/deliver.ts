// Makes at most one call for a delivery, and decides what to do if the call fails.
import { SendFailure } from '../../channels/service.ts';
import type { Store } from '../../store/store.ts';
import {
  ANY_CALL,
  type Delivery,
  type DeliveryContext,
  type DeliveryProgress,
  nextChatDelivery,
  nextWebhookDelivery,
} from './deliveries.ts';

/** `dueAt` is null once there is nothing left to send. */
export type DeliveryResult = DeliveryProgress & { dueAt: number | null };

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const RETRY_AFTER_MS = [
  1000,
  5000,
  30_000,
  5 * MINUTE_MS,
  30 * MINUTE_MS,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
];
const PAUSE_AFTER_STOP_MS = 10 * MINUTE_MS;
const FOREVER = Number.MAX_SAFE_INTEGER;

export async function deliver(context: DeliveryContext, store: Store, signal: AbortSignal): Promise<DeliveryResult> {
  const { channel, memory, toldSeq } = context;
  const { outbox } = store;
  // After a permanent failure the channel is paused. Saving it clears the failure, which ends the pause.
  const isPaused = channel.failure !== null && Date.now() < (memory.stoppedAt ?? 0) + PAUSE_AFTER_STOP_MS;
  if (isPaused) return { memory, toldSeq, dueAt: (memory.stoppedAt ?? 0) + PAUSE_AFTER_STOP_MS };
  const delivery =
    channel.settings.kind === 'webhook'
      ? await nextWebhookDelivery(context, store)
      : (nextChatDelivery(context) ?? { memory, toldSeq });
  if (!('run' in delivery)) return { ...delivery, dueAt: null };

  const lanes = Object.entries(delivery.lanes);
  const freeAt = await outbox.freeAt(channel.name, Object.keys(delivery.lanes));
  if (freeAt > Date.now()) return { memory, toldSeq, dueAt: freeAt };
  for (const [lane, ms] of lanes) {
    if (!(await outbox.occupy(channel.name, lane, Date.now() + ms, { ifFree: true })))
      return { memory, toldSeq, dueAt: Date.now() };
  }
  try {
    const done = await delivery.run(signal);
    await outbox.recordResult(channel.name);
    return { ...done, memory: { ...done.memory, failures: undefined, stoppedAt: undefined }, dueAt: Date.now() };
  } catch (error) {
    if (!(error instanceof SendFailure)) throw error;
    return await afterFailure(error, delivery, context, store);
  } finally {
    // Count the pause from the end of the call, because the service counts from when it arrived.
    for (const [lane, ms] of lanes) await outbox.occupy(channel.name, lane, Date.now() + ms);
  }
}

async function afterFailure(
  failure: SendFailure,
  delivery: Delivery,
  { channel, toldSeq }: DeliveryContext,
  { outbox }: Store,
): Promise<DeliveryResult> {
  const { remedy } = failure;
  const now = Date.now();
  const failures = (delivery.ifAbandoned.memory.failures ?? 0) + 1;
  const memory = { ...delivery.ifAbandoned.memory, failures };
  // Undefined once the retries are used up.
  const backOff = RETRY_AFTER_MS[failures - 1];
  const anew = { posted: undefined, lost: (memory.lost ?? 0) + 1 };
  if (backOff !== undefined) {
    if (remedy.next === 'post_anew') return { toldSeq, memory: { ...memory, ...anew }, dueAt: now };
    if (remedy.next === 'move')
      return { toldSeq, memory: { ...memory, ...anew, place: { chat: remedy.chat } }, dueAt: now };
    if (remedy.next === 'simplify' && remedy.to > (memory.plainness ?? 0))
      return { toldSeq, memory: { ...memory, plainness: remedy.to }, dueAt: now };
  }

  await outbox.recordResult(channel.name, failure.maskedMessage(channel.settings.secret));
  const isWebhook = channel.settings.kind === 'webhook';
  if (remedy.next === 'retry' && backOff !== undefined) {
    if (remedy.ms) await outbox.occupy(channel.name, ANY_CALL, now + remedy.ms);
    // A card is retried at least every five minutes. A webhook follows the schedule of its specification.
    return {
      toldSeq,
      memory,
      dueAt: now + Math.max(remedy.ms ?? 0, isWebhook ? backOff : Math.min(backOff, 5 * MINUTE_MS)),
    };
  }
  // Giving up: a card waits for the plan's next change, and a webhook skips the event unless its channel is stopped.
  if (!isWebhook) return { toldSeq, memory: { ...memory, failures: undefined, stoppedAt: now }, dueAt: null };
  if (remedy.next === 'stop') await outbox.occupy(channel.name, ANY_CALL, FOREVER);
  return { toldSeq: remedy.next === 'stop' ? toldSeq : delivery.ifAbandoned.toldSeq, memory: {}, dueAt: now };
}

// Makes at most one call for a delivery, and decides what to do if the call fails.
import { SendFailure } from '../../channels/service.ts';
import type { Store } from '../../store/store.ts';
import { ANY_CALL, chatErrand, type Errand, type Progress, type Situation, webhookErrand } from './deliveries.ts';

/** `dueAt` is null once there is nothing left to send. */
export type Turn = Progress & { dueAt: number | null };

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
const REST_AFTER_STOP_MS = 10 * MINUTE_MS;
const FOR_EVER = Number.MAX_SAFE_INTEGER;

export async function deliver(situation: Situation, store: Store, signal: AbortSignal): Promise<Turn> {
  const { channel, memory, toldSeq } = situation;
  const { outbox } = store;
  // After a permanent failure the channel is paused. Saving it clears the failure, which ends the pause.
  const resting = channel.failure !== null && Date.now() < (memory.stoppedAt ?? 0) + REST_AFTER_STOP_MS;
  if (resting) return { memory, toldSeq, dueAt: (memory.stoppedAt ?? 0) + REST_AFTER_STOP_MS };
  const errand =
    channel.settings.kind === 'webhook'
      ? await webhookErrand(situation, store)
      : (chatErrand(situation) ?? { memory, toldSeq });
  if (!('run' in errand)) return { ...errand, dueAt: null };

  const lanes = Object.entries(errand.lanes);
  const freeAt = await outbox.freeAt(channel.name, Object.keys(errand.lanes));
  if (freeAt > Date.now()) return { memory, toldSeq, dueAt: freeAt };
  for (const [lane, ms] of lanes) {
    if (!(await outbox.occupy(channel.name, lane, Date.now() + ms, { ifFree: true })))
      return { memory, toldSeq, dueAt: Date.now() };
  }
  try {
    const done = await errand.run(signal);
    await outbox.noteResult(channel.name);
    return { ...done, memory: { ...done.memory, failures: undefined, stoppedAt: undefined }, dueAt: Date.now() };
  } catch (error) {
    if (!(error instanceof SendFailure)) throw error;
    return await afterFailure(error, errand, situation, store);
  } finally {
    // Count the pause from the end of the call, because the service counts from when it arrived.
    for (const [lane, ms] of lanes) await outbox.occupy(channel.name, lane, Date.now() + ms);
  }
}

async function afterFailure(
  failure: SendFailure,
  errand: Errand,
  { channel, toldSeq }: Situation,
  { outbox }: Store,
): Promise<Turn> {
  const { remedy } = failure;
  const now = Date.now();
  const failures = (errand.abandoned.memory.failures ?? 0) + 1;
  const memory = { ...errand.abandoned.memory, failures };
  const backOff = RETRY_AFTER_MS[failures - 1];
  const anew = { posted: undefined, lost: (memory.lost ?? 0) + 1 };
  if (backOff !== undefined) {
    if (remedy.next === 'post_anew') return { toldSeq, memory: { ...memory, ...anew }, dueAt: now };
    if (remedy.next === 'move')
      return { toldSeq, memory: { ...memory, ...anew, place: { chat: remedy.chat } }, dueAt: now };
    if (remedy.next === 'simplify' && remedy.to > (memory.plainness ?? 0))
      return { toldSeq, memory: { ...memory, plainness: remedy.to }, dueAt: now };
  }

  await outbox.noteResult(channel.name, failure.wordsWithout(channel.settings.secret));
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
  if (!isWebhook) return { toldSeq, memory: { ...memory, failures: undefined, stoppedAt: now }, dueAt: null };
  if (remedy.next === 'stop') await outbox.occupy(channel.name, ANY_CALL, FOR_EVER);
  return { toldSeq: remedy.next === 'stop' ? toldSeq : errand.abandoned.toldSeq, memory: {}, dueAt: now };
}

// Rule 31: a run that has been silent for a day leaves the inbox's running section.
import { POLICY } from '../../plan/model/policy.ts';
import type { Store } from '../../store/store.ts';
import type { RunRecorder } from './recorder.ts';

const SILENT_MS = 86_400_000;
const LOOK_EVERY_MS = 600_000;

async function setAsideSilentRuns(store: Store, recorder: RunRecorder): Promise<void> {
  for (const plan of await store.activity.silentSince(new Date(Date.now() - SILENT_MS).toISOString())) {
    await recorder.record(plan, { type: 'left', because: 'silent' }, { ...POLICY, role: 'agent' });
  }
}

/** Returns the function that stops it. */
export function watchForSilence(store: Store, recorder: RunRecorder, onError: (error: unknown) => void): () => void {
  const look = (): void => void setAsideSilentRuns(store, recorder).catch(onError);
  const timers = [setTimeout(look, 5000).unref(), setInterval(look, LOOK_EVERY_MS).unref()];
  return () => timers.forEach(clearTimeout);
}

// Collects garbage when the server is idle. V8 would otherwise keep the heap that it grew while busy.
import type { CachedPlanLog } from './plan-log.ts';

const IDLE_AFTER_MS = 10_000;

async function collectGarbage(): Promise<void> {
  // An in-process inspector session opens no port. Unlike `gc()`, it needs no flag and also shrinks the heap.
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage').finally(() => session.disconnect());
}

/** Collects once after start-up, and once after each burst of changes. Returns a function that stops it. */
export function collectGarbageWhenIdle(log: CachedPlanLog): () => void {
  // A Node that was built without the inspector just keeps its memory.
  const timer = setTimeout(() => collectGarbage().catch(() => {}), IDLE_AFTER_MS).unref();
  log.onChange(() => timer.refresh());
  return () => clearTimeout(timer);
}

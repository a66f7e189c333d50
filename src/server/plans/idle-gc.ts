// Collects garbage when the server is idle. V8 would otherwise keep the heap that it grew while busy.
import type { PlanLog } from './plan-log.ts';

const REST_AFTER_MS = 10_000;

async function giveMemoryBack(): Promise<void> {
  // An in-process inspector session opens no port. Unlike `gc()`, it needs no flag and also shrinks the heap.
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage').finally(() => session.disconnect());
}

/** Collects once after start-up, and once after each burst of changes. Returns a function that stops it. */
export function restWhenQuiet(log: PlanLog): () => void {
  // A Node that was built without the inspector just keeps its memory.
  const timer = setTimeout(() => giveMemoryBack().catch(() => {}), REST_AFTER_MS).unref();
  log.onChange(() => timer.refresh());
  return () => clearTimeout(timer);
}

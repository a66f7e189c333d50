// V8 keeps the heap that a busy spell grew, and a server that runs all day beside an editor should not.
import type { PlanLog } from './plan-log.ts';

const REST_AFTER_MS = 10_000;

async function giveMemoryBack(): Promise<void> {
  // A session within the process opens no port. Unlike `gc()`, this needs no flag and also shrinks the heap.
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage').finally(() => session.disconnect());
}

/** Once after start-up, and once after each spell of changes. Returns a function that ends this. */
export function restWhenQuiet(log: PlanLog): () => void {
  // A Node that was built without the inspector just keeps its memory.
  const timer = setTimeout(() => giveMemoryBack().catch(() => {}), REST_AFTER_MS).unref();
  log.onChange(() => timer.refresh());
  return () => clearTimeout(timer);
}

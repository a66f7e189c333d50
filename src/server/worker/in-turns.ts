import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

const TURN_MS = 5;
/** In characters. */
const LEAST_SIZE_TO_PAUSE = 1_000_000;
/** A request takes several turns of the event loop, so one turn would not let it finish. */
const PAUSE_MS = 20;

/** Goes between two long tasks on an input of this size, so that no other request waits for both. */
export async function pauseFor(size: number): Promise<void> {
  if (size >= LEAST_SIZE_TO_PAUSE) await sleep(PAUSE_MS);
}

/** Like `map`, but lets other requests be answered in between. For work whose result is too large to copy from a thread. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  change: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let turnBegan = performance.now();
  for (const item of items) {
    results.push(change(item));
    if (performance.now() - turnBegan < TURN_MS) continue;
    await nextTurn();
    turnBegan = performance.now();
  }
  return results;
}

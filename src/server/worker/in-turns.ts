import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 5;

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

import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 300_000;

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; !(await holds()); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`It never happened: ${what}`);
  }
}

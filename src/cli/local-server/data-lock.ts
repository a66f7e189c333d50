// One server for each SQLite store: a second would not hear of the first one's decisions.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lockFile } from '../../store/sqlite.ts';

/** Lets a server that is stopping finish. */
const STOPPING_MS = 3000;

export interface DataLock {
  /** Says who has the lock, for the next server's refusal. */
  describe: (url: string) => void;
  release: () => void;
}

export async function lockData(data: string): Promise<DataLock> {
  const holder = join(data, 'server.holder');
  const lock = await lockFile(join(data, 'server.lock'), STOPPING_MS);
  if (!lock)
    throw new Error(
      `A server already runs on ${data}: ${readFileSync(holder, 'utf8')}. Stop it, or give this one another --data.`,
    );
  const describe = (url: string): void => writeFileSync(holder, `process ${process.pid}, ${url}`);
  describe('starting');
  return { describe, release: lock.release };
}

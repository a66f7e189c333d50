// Brings a store up to the current version, after a copy of it is made. Each function returns where that copy is.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { migrate, STORE_VERSION, storeVersion } from './migrations.ts';
import { lockFile } from './sqlite.ts';
import type { Database } from './tables.ts';

/** Copying a large store takes far longer than any request may. */
const MIGRATION_QUERY_MS = 3_600_000;

export async function upgradePostgres(db: Database, url: string): Promise<string | undefined> {
  if ((await storeVersion(db)) === STORE_VERSION) return undefined;
  const patient = (await import('./postgres.ts')).openPostgres(url, MIGRATION_QUERY_MS).db;
  const schema = await migrate(patient, 'postgres').finally(() => patient.destroy());
  return schema && `the schema ${schema}`;
}

/** The copy appears whole or not at all. */
async function copyFile(db: Database, path: string, version: number): Promise<string> {
  const [partial, copy] = [`${path}.partial`, `${path}.version-${version}.backup`];
  // A kill may have left these.
  for (const file of [partial, `${partial}-journal`]) rmSync(file, { force: true });
  writeFileSync(partial, '', { mode: 0o600 });
  await sql`vacuum into ${partial}`.execute(db);
  renameSync(partial, copy);
  return copy;
}

export async function upgradeSqlite(db: Database, path: string): Promise<string | undefined> {
  const found = await storeVersion(db);
  if (found === STORE_VERSION) return undefined;
  if (found === 0) return migrate(db, 'sqlite');
  // Without a lock, a second process could replace the copy with one of the migrated store.
  const lock = await lockFile(`${path}.migrating`, 0);
  if (!lock) return sleep(100).then(() => upgradeSqlite(db, path));
  try {
    if ((await storeVersion(db)) !== found) return undefined;
    const copy = await copyFile(db, path, found);
    await migrate(db, 'sqlite');
    return copy;
  } finally {
    lock.release();
  }
}

// Finds and opens the store that a command's options name.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { Problem } from '../../plan/model/problem.ts';
import type { Store, StoreLocation } from '../../store/store.ts';
import { printProgress } from '../io/output.ts';
import { OLDER_SERVER, runningServer } from './find-server.ts';
import { homePath, readServerRecord } from './home.ts';

const CREDENTIALS_OR_QUERY = /^.*(@|:\/\/)|\?.*$/g;

export type StoreOptions = Partial<StoreLocation>;

export function withStoreOptions(command: Command): Command {
  return command
    .option('--data <dir>', "the store's folder (default: ~/.planhold/data)")
    .addOption(new Option('--database <url>', 'use this PostgreSQL database instead (or set PLANHOLD_DATABASE)'));
}

/** `last` is the default when the options name no store. */
export function locationOf(options: StoreOptions, last?: StoreLocation): StoreLocation {
  const database = options.database ?? (options.data ? undefined : process.env.PLANHOLD_DATABASE || last?.database);
  // The error omits the address, which may hold a password.
  if (database !== undefined && !/^postgres(ql)?:\/\//.test(database)) {
    throw new Problem(
      'invalid_request',
      'The database must be a postgres:// address. For SQLite, name a folder with --data.',
    );
  }
  return { data: resolve(options.data ?? last?.data ?? homePath('data')), database };
}

export function describeLocation({ data, database }: StoreLocation): string {
  return database === undefined ? data : `PostgreSQL at ${database.replace(CREDENTIALS_OR_QUERY, '')}`;
}

/** Opens an existing store, by default the last server's. A folder without one is an error, as it may be mistyped. */
export async function usingStore<Result>(
  options: StoreOptions,
  use: (store: Store) => Promise<Result>,
): Promise<Result> {
  const { DATABASE_FILE } = await import('../../store/store.ts');
  const location = locationOf(options, readServerRecord());
  if (location.database === undefined && !existsSync(join(location.data, DATABASE_FILE))) {
    throw new Problem('not_found', `There is no store in ${location.data}. Name its folder with --data.`);
  }
  return closingAfter(await openAndMigrate(location), use);
}

/** It does not migrate a store under an older server, which would go on writing to it in the old way. */
export async function openAndMigrate(location: StoreLocation): Promise<Store> {
  const running = await runningServer();
  const isSame = running?.database === location.database && (location.database ?? running?.data === location.data);
  if (running?.isOlder && isSame) throw new Error(OLDER_SERVER);
  const store = await (await import('../../store/store.ts')).openStore(location);
  if (store.copyBeforeMigration)
    printProgress(`The store was migrated. A copy of it as it was is in ${store.copyBeforeMigration}.`);
  return store;
}

export async function closingAfter<Result>(store: Store, use: (store: Store) => Promise<Result>): Promise<Result> {
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

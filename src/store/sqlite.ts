import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { StoreError } from './store-error.ts';
import type { Database } from './tables.ts';

const WRITES = /^(?:insert|update|delete)\b/i;
const RETURNS_ROWS = /^\s*(select|with|pragma)\b|\breturning\b/i;

/** What `node:sqlite` and better-sqlite3 have in common. */
interface Driver {
  exec(sql: string): void;
  close(): void;
  prepare(sql: string): {
    all(...parameters: unknown[]): unknown[];
    run(...parameters: unknown[]): ReturnType<SqliteStatement['run']>;
    iterate(...parameters: unknown[]): IterableIterator<unknown>;
  };
}

const MAX_CACHED_STATEMENTS = 300;

function builtInDriver(): (new (path: string) => Driver) | undefined {
  // Node 22 calls its SQLite experimental, on stderr, each time it loads.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    const builtIn = process.getBuiltinModule('node:sqlite') as { DatabaseSync: new (path: string) => Driver };
    return builtIn?.DatabaseSync;
  } finally {
    process.emitWarning = emitWarning;
  }
}

async function openDriver(path: string): Promise<Driver> {
  const BuiltIn = builtInDriver();
  if (BuiltIn) return new BuiltIn(path);
  try {
    const { default: BetterSqlite } = await import('better-sqlite3');
    return new BetterSqlite(path) as Driver;
  } catch (cause) {
    if (String((cause as { code?: string }).code).startsWith('SQLITE_')) throw cause;
    const remedy = 'Use Node 22.16 or later, or run "npm rebuild better-sqlite3", which needs a C++ compiler.';
    throw new Error(
      `Node ${process.versions.node} has no SQLite of its own, and better-sqlite3 did not load. ${remedy}`,
      {
        cause,
      },
    );
  }
}

function guarded<Result>(use: () => Result): Result {
  try {
    return use();
  } catch (error) {
    throw new StoreError(error);
  }
}

/** On a full disk SQLite rolls back by itself. A second rollback's error is ignored, as it would hide that cause. */
function rollback(driver: Driver): SqliteStatement {
  const run = (): ReturnType<SqliteStatement['run']> => {
    try {
      driver.exec('rollback');
    } catch (error) {
      if (!/no transaction is active/.test(String(error))) throw new StoreError(error);
    }
    return { changes: 0, lastInsertRowid: 0 };
  };
  return { reader: false, run, all: () => [], iterate: () => [].values() };
}

/** SQLite goes on writing to a file that was deleted or replaced, where nobody would find it again. */
function sameFileCheck(path: string): () => void {
  const idOf = (): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  const opened = idOf();
  return () => {
    if (idOf() !== opened) throw new Error(`${path} was deleted or replaced. Restart the server`);
  };
}

function withStatementCache(driver: Driver, checkFile: () => void): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => driver.close(),
    prepare(sql) {
      const cached = statements.get(sql);
      if (cached) return cached;
      if (sql === 'rollback') return rollback(driver);
      const prepared = guarded(() => driver.prepare(sql));
      const checked = <Result>(use: () => Result): Result =>
        guarded(() => {
          if (WRITES.test(sql)) checkFile();
          return use();
        });
      const statement: SqliteStatement = {
        reader: RETURNS_ROWS.test(sql),
        all: (parameters) => checked(() => prepared.all(...parameters)),
        run: (parameters) => checked(() => prepared.run(...parameters)),
        iterate: (parameters) => prepared.iterate(...parameters),
      };
      if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
      statements.set(sql, statement);
      return statement;
    },
  };
}

export async function openSqlite(path: string): Promise<Database> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const driver = await openDriver(path);
  try {
    // Full sync: an answer is sent only once its events would outlast a power cut. macOS needs fullfsync for that.
    driver.exec(
      'pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = full; pragma fullfsync = on; pragma secure_delete = on; pragma cache_size = -4000; pragma wal_autocheckpoint = 4000',
    );
  } catch (cause) {
    driver.close();
    throw new Error(`Cannot open the store ${path}: ${(cause as Error).message}.`, { cause });
  }
  return new Kysely({ dialect: new SqliteDialect({ database: withStatementCache(driver, sameFileCheck(path)) }) });
}

/** A lock that the system releases when this process ends, however it ends. Nothing if another process has it. */
export async function lockFile(path: string, waitMs: number): Promise<{ release: () => void } | undefined> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const driver = await openDriver(path);
  try {
    driver.exec(`pragma busy_timeout = ${waitMs}; pragma journal_mode = off; begin exclusive`);
    return { release: () => driver.close() };
  } catch (error) {
    driver.close();
    if (/database is locked/.test(String(error))) return undefined;
    throw error;
  }
}

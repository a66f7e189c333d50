// A store's version is the count of migrations it has had. A released migration never changes.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { indexStoredEvents } from './run-search.ts';
import { StoreError } from './store-error.ts';
import type { Database } from './tables.ts';

export type SqlDialect = 'sqlite' | 'postgres';

/** SQL for both databases, SQL for each its own, or a step that SQL cannot do. */
type Statement = string | Partial<Record<SqlDialect, string>> | ((db: Database) => Promise<void>);

const INDEX_NEW = 'insert into search_index (rowid, text) values (new.search_id, new.text)';
const UNINDEX_OLD = "insert into search_index (search_index, rowid, text) values ('delete', old.search_id, old.text)";
const RUN_SEARCH_COLUMNS =
  'plan_id text not null, part text not null, kind text not null, text text not null, shown text not null, unique (plan_id, part)';
const INDEX_NEW_RUN_TEXT = 'insert into run_index (rowid, text) values (new.search_id, new.text)';
const UNINDEX_OLD_RUN_TEXT =
  "insert into run_index (run_index, rowid, text) values ('delete', old.search_id, old.text)";

// Deleting a plan removes its rows from every table with a `plan_id` column. A backup copies every table.
const MIGRATIONS: readonly (readonly Statement[])[] = [
  [
    `create table plans (
      id text primary key, seq integer not null, hash text not null, summary text not null, project text, key text,
      agent text not null, status text not null, section text not null, listed_at text not null,
      archived integer not null)`,
    'create index plans_by_time on plans (archived, listed_at, id)',
    'create index plans_by_section on plans (archived, section, listed_at, id)',
    'create index plans_by_status on plans (archived, status, listed_at, id)',
    'create index plans_by_project on plans (archived, project, listed_at, id)',
    'create index plans_by_key on plans (key)',
    `create table events (
      plan_id text not null, seq integer not null, body text not null, hash text not null, primary key (plan_id, seq))`,
    'create table sources (plan_id text not null, hash text not null, text text not null, primary key (plan_id, hash))',
    'create table plan_keys (project text not null, key text not null, plan_id text not null, primary key (project, key))',
    'create index plan_keys_by_plan on plan_keys (plan_id)',
    {
      sqlite:
        'create table plan_search (search_id integer primary key, plan_id text unique not null, text text not null)',
      postgres: 'create table plan_search (plan_id text primary key, text text not null)',
    },
    {
      sqlite: `create virtual table search_index using fts5(
        text, content = plan_search, content_rowid = search_id, tokenize = 'trigram case_sensitive 1')`,
      // Where the extension is missing or not allowed, a search reads every plan.
      postgres: `do $$ begin
        create extension if not exists pg_trgm;
        create index search_index on plan_search using gin (text gin_trgm_ops);
        exception when others then null; end $$`,
    },
    { sqlite: 'create virtual table search_terms using fts5vocab(search_index, instance)' },
    { sqlite: `create trigger search_added after insert on plan_search begin ${INDEX_NEW}; end` },
    { sqlite: `create trigger search_changed after update on plan_search begin ${UNINDEX_OLD}; ${INDEX_NEW}; end` },
    { sqlite: `create trigger search_removed after delete on plan_search begin ${UNINDEX_OLD}; end` },
    `create table receipts (
      key text primary key, request text not null, plan_id text not null, seq integer not null,
      created integer not null, at text not null)`,
    `create table tombstones (
      id text primary key, seq integer not null, hash text not null, deleted_at text not null,
      deleted_by text not null, deleted_by_id text not null)`,
    `create table members (
      id text primary key, name text not null, role text not null, kind text not null, project text,
      created_at text not null, created_by text not null, revoked_at text)`,
    `create table edit_drafts (
      plan_id text not null, actor_id text not null, version integer not null, body text not null,
      primary key (plan_id, actor_id))`,
    'create table agent_sessions (id text primary key, plan_id text, body text not null)',
    'create index agent_sessions_by_plan on agent_sessions (plan_id)',
    'create table channels (name text primary key, settings text not null, sent_at text, failure text, failed_at text)',
    `create table outbox (
      plan_id text not null, channel text not null, seq integer not null, told_seq integer not null,
      due_at double precision, leased_until double precision not null, memory text not null, primary key (plan_id, channel))`,
    'create index outbox_by_time on outbox (channel, due_at) where due_at is not null',
    'create table paces (channel text not null, lane text not null, free_at double precision not null, primary key (channel, lane))',
    `create table shares (
      id text primary key, plan_id text not null, hash text unique not null, created_by text not null,
      created_at text not null, expires_at text not null)`,
    'create table presence (plan_id text primary key, body text not null)',
    `create table credentials (
      hash text primary key, kind text not null, actor_id text not null, name text not null, role text not null,
      issuer text, created_at text not null, expires_at text not null)`,
  ],
  [
    'create table guarded_plans (plan_id text primary key, project text not null, root text not null)',
    'create index guarded_plans_by_root on guarded_plans (root)',
    'create index guarded_plans_by_project on guarded_plans (project, root)',
    'create table activity (plan_id text not null, seq integer not null, step text, body text not null, primary key (plan_id, seq))',
    'create index activity_by_step on activity (plan_id, step, seq)',
    'create table run_states (plan_id text primary key, version integer not null, last_at text not null, body text not null)',
    'create table patches (plan_id text not null, id text not null, body text not null, primary key (plan_id, id))',
    `create table undos (
      plan_id text not null, id text not null, at text not null, state text not null, body text not null,
      primary key (plan_id, id))`,
    `insert into guarded_plans select id, coalesce(project, ''), '' from plans
      where exists (select 1 from events where plan_id = plans.id and body like '%"irreversible":true%')`,
    `create table hidden_texts (
      plan_id text not null, id text not null, text text not null, hidden_by text not null, hidden_at text not null,
      primary key (plan_id, text))`,
    'create index plans_by_time_with_archived on plans (listed_at, id)',
    {
      sqlite: `create table run_search (search_id integer primary key, ${RUN_SEARCH_COLUMNS})`,
      postgres: `create table run_search (${RUN_SEARCH_COLUMNS})`,
    },
    {
      sqlite: `create virtual table run_index using fts5(
        text, content = run_search, content_rowid = search_id, tokenize = 'trigram case_sensitive 1')`,
      postgres: `do $$ begin
        create index run_index on run_search using gin (text gin_trgm_ops);
        exception when others then null; end $$`,
    },
    { sqlite: 'create virtual table run_terms using fts5vocab(run_index, instance)' },
    { sqlite: `create trigger run_text_added after insert on run_search begin ${INDEX_NEW_RUN_TEXT}; end` },
    {
      sqlite: `create trigger run_text_changed after update on run_search
        begin ${UNINDEX_OLD_RUN_TEXT}; ${INDEX_NEW_RUN_TEXT}; end`,
    },
    { sqlite: `create trigger run_text_removed after delete on run_search begin ${UNINDEX_OLD_RUN_TEXT}; end` },
    indexStoredEvents,
  ],
];

export const STORE_VERSION = MIGRATIONS.length;

/** The tables that hold the content of a store of this version, and so not its indexes or another program's tables. */
function tableNames(version: number): string[] {
  const statements = MIGRATIONS.slice(0, version)
    .flat()
    .flatMap((statement) => (typeof statement === 'string' ? statement : Object.values(statement)));
  const created = statements.flatMap((statement) => statement.match(/^create table (\w+)/)?.[1] ?? []);
  return [...new Set(['settings', ...created])];
}

export async function contentTables(db: Database): Promise<{ name: string; columns: string[] }[]> {
  const tables = new Map((await db.introspection.getTables()).map((table) => [table.name, table]));
  return tableNames(STORE_VERSION).flatMap((name) => {
    const columns = tables.get(name)?.columns.map((column) => column.name);
    return columns ? [{ name, columns }] : [];
  });
}

async function versionOf(db: Database): Promise<number> {
  const row = await db.selectFrom('settings').select('value').where('name', '=', 'version').executeTakeFirst();
  const found = Number(row?.value ?? 0);
  if (found <= STORE_VERSION) return found;
  throw new Error(`The store is of version ${found}, and this Planhold knows ${STORE_VERSION}. Upgrade Planhold.`);
}

/** An arbitrary id for PostgreSQL's advisory lock. */
const MIGRATION_LOCK = 7_526_465;

function isMissingTable(error: unknown): boolean {
  return error instanceof StoreError && (/no such table/.test(error.message) || error.code === '42P01');
}

/** 0 for an empty database. */
export function storeVersion(db: Database): Promise<number> {
  return versionOf(db).catch((error) => (isMissingTable(error) ? 0 : Promise.reject(error)));
}

const CREATE_SETTINGS = 'create table if not exists settings (name text primary key, value text not null)';

async function runMigrations(db: Database, dialect: SqlDialect, from: number, to: number): Promise<void> {
  for (const statement of MIGRATIONS.slice(from, to).flat()) {
    const step = typeof statement === 'object' ? statement[dialect] : statement;
    if (typeof step === 'function') await step(db);
    else if (step) await sql.raw(step).execute(db);
  }
}

/** Makes a whole store of this version in a new schema, on which an older Planhold can run. Returns its name. */
async function copyToSchema(transaction: Database, version: number): Promise<string> {
  const copy = `planhold_version_${version}_${new Date().toISOString().slice(0, 19).replace(/\D/g, '')}`;
  const { rows } = await sql<{ schema: string; path: string }>`
    select current_schema() as schema, current_setting('search_path') as path`.execute(transaction);
  const { schema, path } = rows[0] as (typeof rows)[number];
  const setPath = (to: string): Promise<unknown> =>
    sql`select set_config('search_path', ${to}, true)`.execute(transaction);
  const tables = tableNames(version);
  // An older server that is still running must not write between one table's copy and the next.
  await sql`lock table ${sql.join(tables.map((name) => sql.id(name)))} in share mode`.execute(transaction);
  await sql`create schema ${sql.id(copy)}`.execute(transaction).catch((error) => {
    if (error.code !== '42501') throw error;
    throw new Error(
      'The store is copied to a new schema before it is migrated, and this role may not make one. ' +
        'Run "grant create on database NAME to ROLE", and start again. Nothing was changed.',
    );
  });
  await setPath(`${copy}, ${path}`);
  await sql.raw(CREATE_SETTINGS).execute(transaction);
  await runMigrations(transaction, 'postgres', 0, version);
  for (const name of tables)
    await sql`insert into ${sql.id(copy, name)} select * from ${sql.id(schema, name)}`.execute(transaction);
  await setPath(path);
  return copy;
}

/** All of it happens, or none. On PostgreSQL a store that has content is copied first; this returns the copy's schema. */
export async function migrate(db: Database, dialect: SqlDialect): Promise<string | undefined> {
  // SQLite waits for another writer only in a transaction that begins with a write, and this may be only a read.
  if (dialect === 'sqlite') await sql.raw(CREATE_SETTINGS).execute(db);
  return db.transaction().execute(async (transaction) => {
    // Of two servers that start together, one migrates and one waits. SQLite locks at the first write.
    if (dialect === 'postgres') {
      await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
      await sql.raw(CREATE_SETTINGS).execute(transaction);
    }
    const initial = [
      { name: 'version', value: '0' },
      { name: 'store_id', value: randomUUID() },
    ];
    await transaction
      .insertInto('settings')
      .values(initial)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const found = await versionOf(transaction);
    if (found === STORE_VERSION) return undefined;
    const copy = dialect === 'postgres' && found > 0 ? await copyToSchema(transaction, found) : undefined;
    await runMigrations(transaction, dialect, found, STORE_VERSION);
    await transaction
      .updateTable('settings')
      .set({ value: String(STORE_VERSION) })
      .where('name', '=', 'version')
      .execute();
    return copy;
  });
}

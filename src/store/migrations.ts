// A store's version is the count of migrations it has had. A released migration never changes.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Database } from './tables.ts';

const MIGRATIONS: readonly (readonly string[])[] = [
  [
    `create table plans (
      id text primary key, seq integer not null, hash text not null, summary text not null, project text, key text,
      agent text not null, status text not null, section text not null, listed_at text not null)`,
    'create index plans_by_time on plans (listed_at, id)',
    'create index plans_by_section on plans (section, listed_at, id)',
    'create index plans_by_status on plans (status, listed_at, id)',
    'create index plans_by_project on plans (project, listed_at, id)',
    'create index plans_by_key on plans (key)',
    `create table events (
      plan_id text not null, seq integer not null, body text not null, hash text not null, primary key (plan_id, seq))`,
    'create table sources (plan_id text not null, hash text not null, text text not null, primary key (plan_id, hash))',
    'create table plan_keys (project text not null, key text not null, plan_id text not null, primary key (project, key))',
    'create table plan_search (plan_id text primary key, text text not null)',
    `create table receipts (
      key text primary key, request text not null, plan_id text not null, seq integer not null,
      created integer not null, at text not null)`,
    'create table presence (plan_id text primary key, body text not null)',
    `create table credentials (
      hash text primary key, kind text not null, actor_id text not null, name text not null, role text not null,
      issuer text, created_at text not null, expires_at text not null)`,
  ],
];

export const STORE_VERSION = MIGRATIONS.length;

async function versionOf(db: Database): Promise<number> {
  const row = await db.selectFrom('settings').select('value').where('name', '=', 'version').executeTakeFirst();
  return Number(row?.value ?? 0);
}

export async function migrate(db: Database): Promise<void> {
  await sql`create table if not exists settings (name text primary key, value text not null)`.execute(db);
  const found = await versionOf(db);
  if (found > STORE_VERSION) {
    throw new Error(`The store is of version ${found}, and this Planhold knows ${STORE_VERSION}. Upgrade Planhold.`);
  }
  if (found === STORE_VERSION) return;
  await db.transaction().execute(async (transaction) => {
    // Writing first takes the lock, so that of two servers starting together one migrates and one waits.
    const initial = [
      { name: 'version', value: '0' },
      { name: 'store_id', value: randomUUID() },
    ];
    await transaction
      .insertInto('settings')
      .values(initial)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await sql`update settings set value = value where name = 'version'`.execute(transaction);
    for (const statement of MIGRATIONS.slice(await versionOf(transaction)).flat()) {
      await sql.raw(statement).execute(transaction);
    }
    await transaction
      .updateTable('settings')
      .set({ value: String(STORE_VERSION) })
      .where('name', '=', 'version')
      .execute();
  });
}

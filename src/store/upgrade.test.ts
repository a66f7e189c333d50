// scripts/make-waiting-fixture.mjs made these stores, each with a released Planhold.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { claudeSession } from '../agents/testing/hooked-agent.ts';
import { TOKENS, temporaryFolder, testServer } from '../server/testing/test-server.ts';
import { STORE_VERSION, storeVersion } from './migrations.ts';
import { openPostgres } from './postgres.ts';
import { openSqlite } from './sqlite.ts';
import { DATABASE_FILE, openStore } from './store.ts';
import { fixture } from './testing/fixture.ts';
import { startPgBouncer } from './testing/pgbouncer.ts';
import { startPostgres } from './testing/postgres.ts';
import { verifyStore } from './verify.ts';

const PUSH = 'git push --force origin main';
const RELEASED = Array.from({ length: STORE_VERSION - 1 }, (_, at) => at + 1);

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

async function oldStore(dialect, version) {
  const data = temporaryFolder();
  const database = dialect === 'postgres' ? await postgres.newDatabase() : undefined;
  if (database) await postgres.query(String(fixture(`${version}-waiting.sql`)), database);
  else writeFileSync(join(data, DATABASE_FILE), fixture(`${version}-waiting.db`));
  return { data, database };
}

/** Opens it without migrating it. */
async function asItIs({ data, database }, file = join(data, DATABASE_FILE)) {
  const db = database ? openPostgres(database).db : await openSqlite(file);
  onTestFinished(() => db.destroy());
  return db;
}

async function contentOf(db) {
  const events = await db.selectFrom('events').selectAll().orderBy('plan_id').orderBy('seq').execute();
  return { version: await storeVersion(db), events };
}

async function expectToGoOn(location) {
  const { agent, reviewer, store } = await testServer(location);
  const { plans } = await reviewer.list();
  const idOf = (title) => plans.find((plan) => plan.title.startsWith(title))!.id;

  const found = (await reviewer.list({ q: 'mailer --template' })).plans;
  expect(found).toMatchObject([{ id: idOf('Move orders'), match: { kind: 'command' } }]);

  const inReview = idOf('Summarise');
  await expect(agent.start(inReview, '1')).rejects.toMatchObject({ code: 'awaiting_review' });
  await reviewer.review(inReview, { revision: 1, decision: 'approve' });
  expect(await agent.start(inReview, '1')).toMatchObject({ status: 'in_progress' });

  const confirmed = idOf('Move orders');
  expect(await agent.start(confirmed, '6')).toMatchObject({ status: 'in_progress' });
  await agent.fail(confirmed, '6', { reason: 'The mailer was down' });
  await expect(agent.start(confirmed, '6')).rejects.toMatchObject({ code: 'awaiting_confirmation' });

  const claude = claudeSession(agent);
  expect([await claude.bash(PUSH), await claude.bash(PUSH)]).toEqual(['allowed', expect.stringMatching(/awaits/)]);
  expect((await verifyStore(store)).breaks).toEqual([]);
}

/** Each makes a migration's last statement hang, and says when it has got there. */
const STALLS = {
  async sqlite(db) {
    await sql`create trigger stall after update on settings begin
      select count(*) from events a, events b, events c, events d, events e, events f, events g, events h; end`.execute(
      db,
    );
    await sql`pragma busy_timeout = 0`.execute(db);
    const write = () => sql`delete from paces`.execute(db);
    return {
      isReached: () =>
        write().then(
          () => false,
          (error) => /locked/.test(error.message),
        ),
      end: () => sql`drop trigger stall`.execute(db),
    };
  },
  async postgres(db) {
    const holder = await db.startTransaction().execute();
    await sql`select * from settings for update`.execute(holder);
    const waiting = sql`select 1 from pg_stat_activity where wait_event_type = 'Lock' and query like 'update "settings"%'`;
    return {
      isReached: async () => (await waiting.execute(db)).rows.length > 0,
      end: () => holder.rollback().execute(),
    };
  },
};

describe.each(['sqlite', 'postgres'].flatMap((dialect) => RELEASED.map((version) => [dialect, version] as const)))(
  'on %s, a store of version %i',
  (dialect, version) => {
    test('is copied once as it was, and then goes on', async () => {
      const location = await oldStore(dialect, version);
      const before = await contentOf(await asItIs(location));
      const stores = await Promise.all([openStore(location), openStore(location)]);
      await Promise.all(stores.map((store) => store.close()));
      const copies = stores.flatMap(({ copyBeforeMigration }) => copyBeforeMigration ?? []);
      expect(copies).toHaveLength(1);
      await expectToGoOn(location);

      const schema = copies[0]!.replace('the schema ', '');
      const database = location.database && `${location.database}?options=-csearch_path=${schema}`;
      expect(await contentOf(await asItIs({ ...location, database }, copies[0]))).toEqual(before);
    });

    test('loses nothing to a kill at the end of its migration', async () => {
      const location = await oldStore(dialect, version);
      const db = await asItIs(location);
      const before = await contentOf(db);
      const stall = await STALLS[dialect](db);
      const module = JSON.stringify(new URL('./store.ts', import.meta.url));
      const script = `import(${module}).then(({ openStore }) => openStore(${JSON.stringify(location)}))`;
      const child = spawn(process.execPath, ['--import', 'tsx', '-e', script], { stdio: 'inherit' });
      const exit = once(child, 'exit');
      await expect
        .poll(stall.isReached, { timeout: 40_000 })
        .toBe(true)
        .finally(() => child.kill('SIGKILL'));
      await exit;
      await stall.end();
      expect(await contentOf(db)).toEqual(before);
      await expectToGoOn(location);
    }, 60_000);
  },
);

test('a copy that a kill cut short is made again', async () => {
  const location = await oldStore('sqlite', 1);
  const file = join(location.data, DATABASE_FILE);
  writeFileSync(`${file}.partial`, fixture('1-waiting.db').subarray(0, 5000));
  await (await openStore(location)).close();
  expect([existsSync(`${file}.version-1.backup`), readdirSync(location.data).join()]).toEqual([
    true,
    expect.not.stringContaining('partial'),
  ]);
});

test("behind PgBouncer, a store is migrated and goes on, and one server wakes another's waiter", async () => {
  const { data, database } = await oldStore('postgres', 1);
  const bouncer = await startPgBouncer(database, data);
  onTestFinished(bouncer.stop);
  const location = { data, database: bouncer.url };
  await expectToGoOn(location);

  const [one, other] = [await testServer(location), await testServer(location)];
  const { id } = await one.agent.submit('1. Sweep', { depth: 'deep' });
  // Its wait outlasts the test, so only a notice from the other server can end it in time.
  const started = one.agent.start(id, '1', { wait: 55 });
  await expect
    .poll(async () => (await one.call('GET', '/metrics', { token: TOKENS.admin })).body)
    .toMatch(/waiting\w* 1/);
  await other.reviewer.review(id, { revision: 1, decision: 'approve' });
  expect(await started).toMatchObject({ status: 'in_progress' });
}, 50_000);

test('a role that may not make the copy is told what to grant, and nothing changes', async () => {
  const database = await postgres.newDatabase();
  await postgres.query('create role limited login; grant all on schema public to limited', database);
  const location = { data: '', database: database.replace('planhold:', 'limited:') };
  await postgres.query(
    String(fixture('1-waiting.sql')).replace(/^.*(?:EXTENSION|gin_trgm_ops).*$/gm, ''),
    location.database,
  );
  await expect(openStore(location)).rejects.toThrow(/grant create on database/);
  expect(await storeVersion(await asItIs(location))).toBe(1);
});

// One suite for both databases.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { REVIEWER, Scene, step } from '../plan/testing/scene.ts';
import { temporaryFolder } from '../server/testing/test-server.ts';
import { chain, sha256 } from './chain.ts';
import { copyStore } from './copy.ts';
import { contentTables } from './migrations.ts';
import { openStore } from './store.ts';
import { startPostgres } from './testing/postgres.ts';
import { verifyStore } from './verify.ts';

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

async function open(location) {
  const store = await openStore(location);
  onTestFinished(() => store.close());
  return store;
}

async function newLocation(dialect) {
  return { data: temporaryFolder(), database: dialect === 'postgres' ? await postgres.newDatabase() : undefined };
}

function creation(id, { steps = [step('a'), step('b')], title = 'A plan', ...terms }: any = {}) {
  const text = JSON.stringify({ title, steps });
  const scene = new Scene(text, { id, ...terms });
  const sources = [{ hash: sha256(text), text }];
  return {
    scene,
    append: { before: null, after: scene.state, events: chain(id, scene.events), sources, receipts: [] },
  };
}

async function contentsOf(store) {
  const contents = {};
  for (const { name } of await contentTables(store.db)) {
    const { rows } = await sql<any>`select * from ${sql.table(name)}`.execute(store.db);
    contents[name] = rows.map(({ search_id: _, ...row }) => JSON.stringify(row)).sort();
  }
  return contents;
}

describe.each(['sqlite', 'postgres'])('on %s', (dialect) => {
  async function storeWithPlan() {
    const location = await newLocation(dialect);
    const store = await open(location);
    const { scene, append } = creation('plan', { key: 'k' });
    await store.append(append);
    const before = { state: scene.state, hash: append.events.at(-1)!.event.hash };
    const appendFor = (type, members = {}) => {
      scene.state = before.state;
      scene.agent(type, members);
      return {
        before,
        after: scene.state,
        events: chain(before.hash, scene.events.slice(-1)),
        sources: [],
        receipts: [],
      };
    };
    const titles = async (query = {}) => (await store.list({ limit: 9, ...query })).plans.map(({ title }) => title);
    return { store, location, appendFor, titles };
  }

  test('related rows are written with their events, or neither is', async () => {
    const { store, appendFor } = await storeWithPlan();
    const withRows = (before) => ({
      ...appendFor('start', { step: 'a' }),
      alongside: store.activity.saving('plan', before, { version: before + 1, lastAt: null }, []),
    });
    const stored = async () => [
      await store.lastSeq('plan'),
      JSON.parse((await store.activity.runState('plan'))!).version,
    ];
    await store.activity.save('plan', 0, { version: 1, lastAt: null }, []);
    expect([await store.append(withRows(7)), await stored()]).toEqual([false, [1, 1]]);
    expect([await store.append(withRows(1)), await stored()]).toEqual([true, [2, 2]]);
    expect([await store.append(withRows(2)), await stored()]).toEqual([false, [2, 2]]);
  });

  test('each hash covers the event and the hash before it, whatever text it holds', async () => {
    const { store, appendFor } = await storeWithPlan();
    await store.append(appendFor('fail', { step: 'a', reason: 'a\0b \ud800 😀 \\u0000' }));
    const events = await store.events('plan', 0, 10);
    expect(events[1]?.data).toMatchObject({ reason: 'a\0b \ud800 😀 \\u0000' });
    let previous = 'plan';
    for (const { hash, ...event } of events) {
      expect(hash).toBe(
        createHash('sha256')
          .update(`${previous}\n${JSON.stringify(event)}`)
          .digest('hex'),
      );
      previous = hash;
    }
  });

  test('of two appends to one head, one is written, also from two connections', async () => {
    const { store, location, appendFor } = await storeWithPlan();
    const writers = [store, store, dialect === 'postgres' ? await open(location) : store];
    const written = await Promise.all(writers.map((writer) => writer.append(appendFor('start', { step: 'a' }))));
    expect(written.filter(Boolean)).toHaveLength(1);
    expect((await store.list({ limit: 5 })).plans).toMatchObject([{ seq: 2, progress: { running: 1 } }]);
  });

  test('a key passes to a new plan only from the one that has it', async () => {
    const { store } = await storeWithPlan();
    const { append } = creation('second', { key: 'k' });
    expect([await store.append(append), await store.append({ ...append, takesKeyFrom: 'plan' })]).toEqual([
      false,
      true,
    ]);
    expect(await store.planWithKey(undefined, 'k')).toBe('second');
  });

  test('a search finds parts of words in any script, and takes no syntax', async () => {
    const { store, titles } = await storeWithPlan();
    for (const title of ['Über 100% "sure"', '迁移订单数据库'])
      await store.append(creation(`p${title.length}`, { title }).append);
    expect(await titles({ q: 'ÜBE 0% "sure' })).toEqual(['Über 100% "sure"']);
    expect([await titles({ q: '订单' }), await titles({ q: '订单数据' })]).toEqual(Array(2).fill(['迁移订单数据库']));
    expect(await titles({ q: "p_an OR * ' \0" })).toEqual([]);
    expect([(await titles({ q: 'b' })).length, await titles({ q: 'qq' })]).toEqual([3, []]);
    const first = await store.list({ limit: 2 });
    expect(await titles({ cursor: first.nextCursor })).toHaveLength(1);
  });

  test('a search of runs finds reasons, commands and files, masked, also once archived', async () => {
    const { store, appendFor } = await storeWithPlan();
    await store.append(creation('other').append);
    await store.append(appendFor('cancel', { comment: `${'Why '.repeat(30)}the Replica lagged, DB_PASS=hunter22` }));
    const call: any = { seq: 1, tool: 'Bash', step: null, summary: 'make 迁移', paths: [] };
    await store.activity.save('plan', 0, { version: 1, lastAt: null }, [call]);
    await store.activity.save('plan', 1, { version: 2, lastAt: null }, [{ ...call, paths: ['src/Cart.ts'] }]);
    await store.retention.archive('9999');
    const found = async (q, query = {}) =>
      (await store.list({ limit: 9, q, searchesRuns: true, includeArchived: true, ...query })).plans;
    expect(await found('replica LAG')).toMatchObject([
      {
        id: 'plan',
        archived: true,
        match: { kind: 'comment', text: expect.stringMatching(/^….*Replica lagged, DB_PASS=\[masked]$/) },
      },
    ]);
    expect(await found('plan cart.ts')).toMatchObject([{ match: { kind: 'file', text: 'src/Cart.ts' } }]);
    expect(await found('迁移')).toMatchObject([{ match: { kind: 'command', text: 'make 迁移' } }]);
    expect(await found('')).toHaveLength(2);
    const misses = [
      found('hunter22'),
      found('cart zebra'),
      found('cart', { searchesRuns: false }),
      found('cart', { includeArchived: false }),
    ];
    expect(await Promise.all(misses)).toEqual([[], [], [], []]);
  });

  test('archiving hides a finished plan; deleting leaves only a tombstone', async () => {
    const { store, appendFor, titles } = await storeWithPlan();
    expect([await store.retention.archive('9999'), await store.retention.delete(['plan'], REVIEWER)]).toEqual([0, []]);
    await store.append(appendFor('cancel'));
    expect([await store.retention.archive('1960'), await store.retention.archive('9999')]).toEqual([0, 1]);
    expect([await titles(), await titles({ archived: true, q: 'plan' })]).toEqual([[], ['A plan']]);
    await store.retention.delete(await store.retention.finishedBefore('9999', 9), REVIEWER);
    const left = Object.entries<string[]>(await contentsOf(store)).filter(([, rows]) => rows.length > 0);
    expect(left.map(([name]) => name)).toEqual(['settings', 'tombstones']);
    expect(await store.retention.tombstone('plan')).toMatchObject({ seq: 2, deleted_by: 'Reviewer' });
  });

  test('a code is taken once, expires, and ends with its member', async () => {
    const { credentials, members } = await open(await newLocation(dialect));
    const actor = await members.save({
      name: 'On call',
      role: 'reviewer',
      kind: 'invited',
      project: null,
      createdBy: 'Admin',
    });
    const issue = async (kind, lifetime?) => sha256(await credentials.issue(kind, { actor, issuer: null }, lifetime));
    const [code, session] = [await issue('code'), await issue('session')];
    expect(
      (await Promise.all([credentials.take('code', code), credentials.take('code', code)])).filter(Boolean),
    ).toHaveLength(1);
    expect(await credentials.find(await issue('session', -1))).toBeUndefined();
    expect(await credentials.find(session)).toMatchObject({ actor: { name: 'On call' } });
    await members.revoke(actor.id);
    expect([await credentials.find(session), await credentials.find(await issue('session'))]).toEqual([
      undefined,
      undefined,
    ]);
  });

  test.each([
    ["update events set body = replace(body, 'Do a', 'Do x') where seq = 1", 1, 'was changed'],
    ['delete from events where seq = 1', 1, 'was removed'],
    ['delete from events where seq = 2', 2, 'was removed'],
    ["update sources set text = 'other'", 1, 'names a text that was changed or removed'],
    ['delete from plans', 1, 'belongs to a plan whose entry was removed'],
  ])('verifying notices: %s', async (statement, seq, cause) => {
    const { store, appendFor } = await storeWithPlan();
    await store.append(appendFor('pause'));
    expect(await verifyStore(store)).toEqual({ plans: 1, events: 2, breaks: [] });
    await sql.raw(statement).execute(store.db);
    expect((await verifyStore(store)).breaks).toEqual([{ plan: 'plan', seq, cause }]);
  });

  test.each(['sqlite', 'postgres'])('a copy into %s is whole, and goes only into an empty store', async (other) => {
    const { store } = await storeWithPlan();
    const steps = Array.from({ length: 450 }, (_, at) => step(`s${at}`, '', { status: 'completed' }));
    await store.append(creation('long', { steps, title: 'The long one' }).append);
    const copy = await open(await newLocation(other));
    expect(await copyStore(store, copy)).toMatchObject({ plans: 2, events: 453 });
    expect(await contentsOf(copy)).toEqual(await contentsOf(store));
    expect((await copy.list({ q: 'long one', limit: 9 })).plans).toHaveLength(1);
    await expect(copyStore(store, copy)).rejects.toThrow(/not empty/);
    expect(await contentsOf(copy)).toEqual(await contentsOf(store));
  });

  test('a store of a newer version is refused untouched', async () => {
    const { store, location } = await storeWithPlan();
    await store.saveSetting('version', '999');
    const snapshot = async () => [
      await contentsOf(store),
      dialect === 'sqlite' && sha256(readFileSync(join(location.data, 'planhold.db'))),
    ];
    const before = await snapshot();
    await expect(openStore(location)).rejects.toThrow(/version 999.*Upgrade/);
    expect(await snapshot()).toEqual(before);
  });
});

test('servers that start together on an empty database share one store', async () => {
  const location = await newLocation('postgres');
  const stores = await Promise.all([open(location), open(location), open(location)]);
  expect(new Set(await Promise.all(stores.map((store) => store.setting('store_id')))).size).toBe(1);
});

test('a missing password is named', async () => {
  const database = await postgres.newDatabase();
  await postgres.askForPassword(new URL(database).pathname.slice(1));
  const opening = () => openStore({ data: temporaryFolder(), database: database.replace(':hidden-password', '') });
  await expect
    .poll(() => opening().then((store) => store.close(), String))
    .toMatch(/asks for a password. Set PGPASSWORD/);
});

test('what is no store is named, without its password', async () => {
  const data = temporaryFolder();
  writeFileSync(join(data, 'planhold.db'), 'These are notes, not a database. '.repeat(40));
  await expect(openStore({ data })).rejects.toThrow(/planhold\.db.*not a database/);
  const missing = await openStore({ data, database: `${await postgres.newDatabase()}x` }).catch(String);
  expect(missing).toMatch(/does not exist/);
  expect(missing).not.toContain('hidden-password');
});

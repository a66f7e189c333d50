import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Scene, step } from '../plan/testing/scene.ts';
import { temporaryFolder } from '../server/testing/test-server.ts';
import { chain } from './chain.ts';
import { openStore } from './store.ts';

async function storeWithPlan() {
  const data = temporaryFolder();
  const store = await openStore({ data });
  onTestFinished(() => store.close());
  const scene = new Scene([step('a'), step('b')], { key: 'k' });
  const events = chain('plan', scene.events);
  await store.append({ before: null, after: scene.state, events, sources: [], receipts: [] });
  const before = { state: scene.state, hash: events.at(-1)!.event.hash };
  const appendFor = (id) => {
    scene.state = before.state;
    scene.start(id);
    return {
      before,
      after: scene.state,
      events: chain(before.hash, scene.events.slice(-1)),
      sources: [],
      receipts: [],
    };
  };
  return { store, data, appendFor };
}

test('each hash covers the event and the hash before it', async () => {
  const { store, appendFor } = await storeWithPlan();
  await store.append(appendFor('a'));
  const events = await store.events('plan', 0, 10);
  expect(events).toHaveLength(2);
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

test('of two appends to one head, one is written', async () => {
  const { store, appendFor } = await storeWithPlan();
  expect(await Promise.all([store.append(appendFor('a')), store.append(appendFor('b'))])).toEqual([true, false]);
  expect((await store.list({ limit: 5 })).plans).toMatchObject([{ seq: 2, progress: { running: 1 } }]);
});

test('a key passes to a new plan only from the one that has it', async () => {
  const { store } = await storeWithPlan();
  const { state, events } = new Scene([step('a')], { id: 'second', key: 'k' });
  const append = { before: null, after: state, events: chain('second', events), sources: [], receipts: [] };
  expect([await store.append(append), await store.append({ ...append, takesKeyFrom: 'plan' })]).toEqual([false, true]);
  expect(await store.planWithKey(undefined, 'k')).toBe('second');
});

test('a store of a newer version is refused', async () => {
  const { store, data } = await storeWithPlan();
  await store.saveSetting('version', '999');
  await expect(openStore({ data })).rejects.toThrow(/version 999.*Upgrade/);
});

test('a file that is no database is named', async () => {
  const data = temporaryFolder();
  writeFileSync(join(data, 'planhold.db'), 'These are notes, not a database. '.repeat(40));
  await expect(openStore({ data })).rejects.toThrow(/planhold\.db.*not a database/);
});

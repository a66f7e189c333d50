// scripts/make-store-fixture.mjs made these, each with the Planhold of its time.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { planFile, temporaryFolder, testServer } from '../server/testing/test-server.ts';
import { STORE_VERSION } from './migrations.ts';
import { openSqlite } from './sqlite.ts';
import { DATABASE_FILE } from './store.ts';
import { verifyStore } from './verify.ts';

const fixture = (name) => gunzipSync(readFileSync(new URL(`./testing/versions/${name}.gz`, import.meta.url)));

test.each(Array.from({ length: STORE_VERSION }, (_, at) => at + 1))(
  'a store of version %i opens whole',
  async (version) => {
    const data = temporaryFolder();
    writeFileSync(join(data, DATABASE_FILE), fixture(`${version}.db`));
    const held = JSON.parse(String(fixture(`${version}.json`)));
    const { agent, team, store } = await testServer({ data });

    for (const plan of held.plans) expect(await agent.plan(plan.id)).toMatchObject(plan);
    expect({ members: await team.members(), policies: await team.policies() }).toMatchObject({
      members: held.members,
      policies: held.policies,
    });
    await expect(agent.plan(held.deleted)).rejects.toMatchObject({ code: 'plan_deleted' });
    expect([
      (await agent.list({ q: 'orders' })).plans.length,
      (await agent.list({ archived: true })).plans.length,
    ]).toEqual([1, 1]);
    // A confirmation that was given before the upgrade still counts.
    expect(await agent.start(held.plans[0].id, '6')).toMatchObject({ status: 'in_progress' });
    expect(await verifyStore(store)).toMatchObject({ plans: 3, breaks: [] });
  },
);

test('a store is backed up before it is migrated', async () => {
  const data = temporaryFolder();
  writeFileSync(join(data, DATABASE_FILE), fixture('1.db'));
  await testServer({ data });
  const backup = await openSqlite(join(data, `${DATABASE_FILE}.version-1.backup`));
  const version = await backup.selectFrom('settings').select('value').where('name', '=', 'version').execute();
  const plans = await backup.selectFrom('plans').select('id').execute();
  await backup.destroy();
  expect([version, plans.length]).toEqual([[{ value: '1' }], 3]);
});

test('a server whose data folder was deleted acknowledges no write', async () => {
  const { agent, call, data } = await testServer();
  const file = planFile([{ id: '1', title: 'Sweep' }]);
  await agent.submit(file);
  rmSync(data, { recursive: true });
  const { status, body } = await call('POST', '/plans', { body: file });
  expect([status, body.detail]).toEqual([503, expect.stringContaining('was deleted or replaced')]);
});

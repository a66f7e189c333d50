// scripts/make-store-fixture.mjs made these, each with the Planhold of its time.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ChangesClient } from '../client/changes.ts';
import { planFile, temporaryFolder, testServer } from '../server/testing/test-server.ts';
import { STORE_VERSION } from './migrations.ts';
import { DATABASE_FILE } from './store.ts';
import { fixture } from './testing/fixture.ts';
import { verifyStore } from './verify.ts';

test.each(Array.from({ length: STORE_VERSION }, (_, at) => at + 1))(
  'a store of version %i opens whole',
  async (version) => {
    const data = temporaryFolder();
    writeFileSync(join(data, DATABASE_FILE), fixture(`${version}.db`));
    const held = JSON.parse(String(fixture(`${version}.json`)));
    const { agent, reviewer, team, store } = await testServer({ data });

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
    const [{ failure }] = held.plans.flatMap(({ steps }) => steps.filter((step) => step.failure));
    expect((await reviewer.list({ q: failure })).plans[0]?.match).toMatchObject({ kind: 'reason' });
    // A confirmation that was given before the upgrade still counts.
    expect(await agent.start(held.plans[0].id, '6')).toMatchObject({ status: 'in_progress' });
    // Version 1 recorded no run.
    if (version > 1) {
      const { id, activity, changes } = held.run;
      expect(await reviewer.activity(id)).toMatchObject(activity);
      expect(await new ChangesClient(reviewer).changes(id, { parts: true })).toMatchObject(changes);
    }
    expect(await verifyStore(store)).toMatchObject({ plans: held.plans.length, breaks: [] });
  },
);

test('a server whose data folder was deleted acknowledges no write', async () => {
  const { agent, call, data } = await testServer();
  const file = planFile([{ id: '1', title: 'Sweep' }]);
  await agent.submit(file);
  rmSync(data, { recursive: true });
  const { status, body } = await call('POST', '/plans', { body: file });
  expect([status, body.detail]).toEqual([503, expect.stringContaining('was deleted or replaced')]);
});

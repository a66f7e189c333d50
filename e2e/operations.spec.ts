// An operator's commands. No test here opens a browser.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { PlanholdClient } from '../src/client/index.ts';
import { startPostgres } from '../src/store/testing/postgres.ts';
import { expect, test } from './harness/fixtures.ts';
import { approvedOrders, submitOrders } from './harness/plans.ts';

async function ran(planhold, args, settings = {}) {
  const command = planhold.command(args, settings);
  return { status: await command.exit, output: command.stdout + command.stderr, stdout: command.stdout };
}

test('a running store is backed up and restored, moved to PostgreSQL, and backed up from there', async ({
  planhold,
}) => {
  const { id } = await approvedOrders(planhold, '1', '2');
  const before = await planhold.agent.plan(id);
  const token = (await ran(planhold, ['token', 'create', 'Build agent'])).stdout.trim();
  const expectWhole = async (flags) => {
    await planhold.kill();
    await planhold.start(flags);
    expect(await new PlanholdClient({ url: planhold.url, token }).plan(id)).toEqual(before);
  };
  expect((await ran(planhold, ['backup', 'first backup.db'])).output).toContain('Copied 1 plan with 7 events');
  expect((await ran(planhold, ['backup', 'first backup.db'])).status).toBe(2);
  expect((await ran(planhold, ['restore', 'first backup.db'])).output).toContain('not empty');
  const data = join(planhold.home, 'restored');
  expect((await ran(planhold, ['restore', 'first backup.db', '--data', data])).status).toBe(0);
  await expectWhole(['--data', data]);

  const postgres = await startPostgres();
  try {
    const database = await postgres.newDatabase();
    const move = () => ran(planhold, ['move', '--data', data, '--database', database]);
    expect((await move()).output).toContain('Stop it');
    await planhold.kill();
    expect(await move()).toMatchObject({ status: 0, output: expect.not.stringContaining('hidden-password') });
    await expectWhole(['--database', database]);
    await ran(planhold, ['backup', 'second.db']);
    await postgres.query("update events set body = replace(body, 'approve', 'reject')", database);
    expect(await ran(planhold, ['verify'])).toMatchObject({ status: 2, output: `Plan ${id}: event 3 was changed.\n` });
    expect((await ran(planhold, ['verify', 'second.db'])).output).toBe('Every chain holds: 1 plan, 7 events.\n');
  } finally {
    postgres.remove();
  }
});

test("with no terminal, only an admin's token gets a person in or changes a policy", async ({ planhold }) => {
  const policy = planhold.writeFile('policy.json', '{"minDepth": "deep"}');
  const asAdmin = { PLANHOLD_TOKEN: planhold.adminToken };
  for (const args of [
    ['token', 'invite', 'Self'],
    ['token', 'create', 'Self', '--role', 'reviewer'],
    ['policy', policy],
  ]) {
    expect(await ran(planhold, args)).toMatchObject({ status: 1, stdout: '' });
    expect((await ran(planhold, args, asAdmin)).status).toBe(0);
  }
  const { members } = JSON.parse((await ran(planhold, ['token', 'list', '--json'])).stdout);
  expect((await ran(planhold, ['token', 'revoke', members[0].id], asAdmin)).output).toContain('revoked');
  const { id } = await planhold.agent.submit('1. Read the logs');
  expect((await planhold.agent.cancel(id)).depth).toBe('deep');
  expect((await ran(planhold, ['delete', id], asAdmin)).output).toBe('Deleted 1 plan.\n');
});

test('a server told to stop ends its waits with no yes, and exits by itself', async ({ planhold }) => {
  const { id } = await submitOrders(planhold);
  const start = planhold.spawn('start', id, '1', '--wait');
  await start.printed(/awaits review/);
  planhold.server!.child.kill('SIGTERM');
  expect(await planhold.server!.exit).toBe(0);
  await planhold.start();
  expect(start.isRunning).toBe(true);
  await planhold.reviewer.review(id, { revision: 1, decision: 'approve' });
  expect(await start.exit).toBe(0);
});

test("a command leaves the store alone while an older Planhold's server runs on it", async ({ planhold }) => {
  const record = JSON.parse(readFileSync(join(planhold.home, 'server.json'), 'utf8'));
  // An older server's health has no gate version.
  const older = createServer((_, response) => response.end(JSON.stringify({ storeId: record.storeId })));
  await once(older.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(older.address() as AddressInfo).port}`;
  planhold.writeFile('server.json', JSON.stringify({ ...record, url }));
  const backup = await ran(planhold, ['backup', 'copy.db']).finally(() => older.close());
  expect(backup).toMatchObject({ status: 1, output: expect.stringContaining('planhold serve --stop') });
});

test('a second server on one store is refused, naming the first, which serve --stop ends', async ({ planhold }) => {
  const elsewhere = { PLANHOLD_HOME: join(planhold.home, 'another home') };
  const second = await ran(
    planhold,
    ['serve', '--port', '0', '--no-open', '--data', join(planhold.home, 'data')],
    elsewhere,
  );
  expect([second.status, second.output]).toEqual([
    1,
    expect.stringContaining(`process ${planhold.server?.child.pid}, ${planhold.url}`),
  ]);
  expect((await ran(planhold, ['doctor'])).output).toMatch(/with its data in .*\(\d+\.\d MB\)/);
  expect((await ran(planhold, ['serve', '--stop'])).output).toContain('Stopped the server');
  expect(await planhold.server?.exit).toBe(0);
  expect((await ran(planhold, ['serve', '--stop'])).output).toContain('No local server is running');
});

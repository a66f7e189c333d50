// The command line by itself. No test here opens a browser.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './harness/fixtures.ts';
import { Planhold } from './harness/planhold.ts';
import { approvedOrders, ORDERS, ordersAtStepSix, smallPlan, submitOrders } from './harness/plans.ts';

const recordIn = ({ home }) => JSON.parse(readFileSync(join(home, 'server.json'), 'utf8'));

test('ten clients that find no server end up on one, in the place of the last', async ({ planhold }) => {
  await submitOrders(planhold);
  await planhold.kill();
  const settings = { PLANHOLD_REVIEWER_TOKEN: 'chosen-by-the-agent' };
  const clients = Array.from({ length: 10 }, (_, at) =>
    planhold.command(['submit', planhold.writeFile(`${at}.md`, smallPlan(`Plan ${at}`)), '--json'], settings),
  );
  const statuses = await Promise.all(clients.map(({ exit }) => exit));
  try {
    expect(statuses).toEqual(Array(10).fill(0));
    expect(new Set(clients.map(({ stdout }) => new URL(JSON.parse(stdout).url).origin))).toEqual(
      new Set([planhold.url]),
    );
    expect(clients.filter(({ stderr }) => stderr.includes('Started a Planhold server'))).toHaveLength(1);
    const list = planhold.command(['list', '--json']);
    await list.exit;
    expect(JSON.parse(list.stdout).plans).toHaveLength(11);
    await expect(planhold.agent.signIn(settings.PLANHOLD_REVIEWER_TOKEN)).rejects.toMatchObject({ status: 401 });
    if (process.platform !== 'win32') expect(statSync(join(planhold.home, 'agent-token')).mode & 0o077).toBe(0);
  } finally {
    process.kill(recordIn(planhold).pid, 'SIGKILL');
  }
});

test('with PLANHOLD_URL set, a server that is down is an error and none is started', async ({ planhold }) => {
  const { pid } = recordIn(planhold);
  await planhold.kill();
  const command = planhold.spawn('list');
  expect([await command.exit, recordIn(planhold).pid]).toEqual([1, pid]);
  expect(command.stderr).toContain(`No answer from the Planhold server at ${planhold.url}`);
});

test('no sign-in link goes into a pipe', async ({ planhold }) => {
  const login = planhold.command(['login']);
  const again = planhold.command(['serve', '--data', join(planhold.home, 'data')]);
  expect([await login.exit, await again.exit]).toEqual([1, 0]);
  expect(again.stdout).toContain('already running');
  expect(login.stdout + login.stderr + again.stdout + again.stderr).not.toMatch(/code=|ph_/);
});

test('the exit status tells a script where it stands', async ({ planhold }) => {
  const file = planhold.writeFile('orders.md', ORDERS);
  const status = (...args) => planhold.spawn(...args).exit;
  expect(await status('review', file, '--timeout', '0')).toBe(5);
  const { id, url } = (await planhold.agent.list()).plans[0]!;
  expect([await status('next', url), await status('start', id, '1')]).toEqual([5, 5]);
  await planhold.reviewer.review(id, { revision: 1, decision: 'request_changes' });
  expect([await status('review', file), await status('start', id, '1', '--wait')]).toEqual([3, 3]);
  await planhold.reviewer.review(id, { revision: 1, decision: 'reject' });
  expect([await status('review', file), await status('start', id, '1')]).toEqual([4, 4]);
  const cyclic = planhold.writeFile('cycle.json', '{"steps": [{"id": "a", "title": "Wait", "dependsOn": ["a"]}]}');
  expect([await status('review', cyclic), await status('check', cyclic), await status('nonsense')]).toEqual([2, 2, 2]);
});

test('a start that waits hears of a decline made while it was cut off', async ({ planhold }) => {
  const { id } = await ordersAtStepSix(planhold);
  const start = planhold.spawn('start', id, '6', '--wait', '--action', 'send');
  await start.printed(/awaits a reviewer's confirmation/);
  start.child.kill('SIGSTOP');
  await planhold.kill();
  await planhold.start();
  const { fingerprint } = (await planhold.reviewer.plan(id)).steps[5]!;
  await planhold.reviewer.confirm(id, '6', { fingerprint, decision: 'decline', comment: 'Wrong list' });
  start.child.kill('SIGCONT');
  expect(await start.exit).toBe(4);
  expect(start.stderr).toContain('Wrong list');
});

test('a bad file is named, in words and as JSON, and check needs no server', async () => {
  const offline = new Planhold();
  try {
    const missing = offline.command(['check', 'missing.md']);
    const empty = offline.command(['--json', 'check', offline.writeFile('empty.md', '')]);
    const piped = offline.command(['check', '-', '--json']);
    const again = offline.command(['check', offline.writeFile('orders.md', ORDERS), '--json']);
    piped.child.stdin?.end(ORDERS);
    expect(await Promise.all([missing, empty, piped, again].map(({ exit }) => exit))).toEqual([2, 2, 0, 0]);
    expect(missing.stderr).toContain('Cannot read missing.md: there is no such file');
    expect(JSON.parse(empty.stdout).code).toBe('empty_file');
    expect(piped.stdout).toBe(again.stdout);
    expect(() => recordIn(offline)).toThrow(/ENOENT/);
  } finally {
    await offline.dispose();
  }
});

test("a plan's text cannot steer the terminal", async ({ planhold }) => {
  const { id } = await approvedOrders(planhold);
  await planhold.agent.fail(id, '1', { reason: 'Fine\u001b[2K\rreally' });
  expect(await planhold.run('show', id)).toContain('Fine\\u001b[2K\\u000dreally');
});

test('what a command tells the user to do next works', async ({ planhold }) => {
  const id = (await planhold.run('submit', planhold.writeFile('plan.md', '1. Build\n'), '--depth', 'deep')).trim();
  const revised = planhold.writeFile('plan.md', '1. Build\n2. Check\n');
  const revising = planhold.spawn('revise', id, revised, '--base', '1', '--wait', '0');
  expect(await revising.exit).toBe(5);
  const waiting = planhold.spawn(...revising.stdout.match(/run: planhold (.*)/)![1]!.split(' '));
  await planhold.reviewer.review(id, { revision: 2, decision: 'approve' });
  expect(await waiting.exit).toBe(0);

  await planhold.command(['share', id]).printed(/a reviewer's token/);
  expect(await planhold.command(['share', id], { PLANHOLD_TOKEN: planhold.reviewerToken }).exit).toBe(0);
  await planhold.command(['token', 'invite', 'Release manager']).printed(/an admin's token/);
});

test("a file's plan is found again after the host's name has changed", async ({ planhold }) => {
  const file = planhold.writeFile('plan.md', '1. Read the logs');
  const renamed = planhold.writeFile('rename.cjs', "require('node:os').hostname = () => 'elsewhere';");
  const asAgent = { PLANHOLD_URL: planhold.url, PLANHOLD_TOKEN: planhold.agentToken };
  for (const settings of [{}, { NODE_OPTIONS: `--require ${JSON.stringify(renamed)}` }])
    await planhold.command(['review', file, '--timeout', '0'], { ...asAgent, ...settings }).exit;
  expect((await planhold.reviewer.list()).plans).toHaveLength(1);
});

test('explain says whether a line reads, changes or waits, and by which rule', async ({ planhold }) => {
  const explain = (line) => planhold.run('explain', '--', line);
  expect(await explain('git log | head')).toMatch(/reads/i);
  expect(await explain('npm install')).toMatch(/changes/i);
  expect(await explain("bash -c 'terraform destroy'")).toMatch(/waits.*Rule: infrastructure/s);
});

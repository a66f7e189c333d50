import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { LIMITS } from '../src/plan/model/limits.ts';
import { expect, test } from './harness/fixtures.ts';
import { type Planhold, ROOT } from './harness/planhold.ts';

const PLAN = '## Plan: Tidy the exports\n\n### Steps\n\n1. List the exports\n2. Sort them by month\n';

function hook(planhold: Planhold, hook_event_name: string, command: string, tool_response?: string) {
  const running = planhold.spawn('hook', 'claude');
  running.child.stdin?.end(
    JSON.stringify({ session_id: 's', hook_event_name, tool_name: 'Bash', tool_input: { command }, tool_response }),
  );
  return running.exit.then(() => running.stdout);
}

test('a reviewer confirms an unplanned call and answers a question on the page', async ({ page, planhold }) => {
  const { id, url } = await planhold.agent.submit(PLAN);
  await page.goto(url);
  await expect(page.getByText('Cooperative', { exact: true })).toBeVisible();
  await hook(planhold, 'PostToolUse', 'planhold submit plan.md', url);
  await expect(page.getByText('Enforced', { exact: true })).toBeVisible();

  const reply = hook(planhold, 'PreToolUse', 'npm test && git push --force origin main');
  await page.getByRole('region', { name: 'Unplanned call' }).getByRole('button', { name: 'Confirm' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('npm test && git push --force origin main');
  await dialog.getByRole('button', { name: 'Confirm' }).click();
  expect(await reply).toBe('');

  const question = planhold.agent.ask(id, 'Oldest or newest first?', { wait: 30 });
  await page.getByRole('button', { name: 'Answer', exact: true }).click();
  await dialog.getByLabel('Your answer').fill('Newest');
  await dialog.getByRole('button', { name: 'Send answer' }).click();
  expect((await question).answer).toBe('Newest');
});

test('a hook and a command that wait outlast a server that is frozen for longer than one request', async ({
  planhold,
}) => {
  test.slow();
  const { id } = await planhold.agent.submit(PLAN, { depth: 'deep' });
  const start = planhold.spawn('start', id, '1', '--wait');
  const reply = hook(planhold, 'PreToolUse', 'git push --force origin main');
  const waiting = async () => (await planhold.reviewer.list({ section: 'waiting' })).plans.map((plan) => plan.id);
  await start.printed(/awaits review/);
  await expect.poll(waiting).toHaveLength(2);
  const held = (await waiting()).find((other) => other !== id)!;
  // Both ask once without waiting, and then again.
  await sleep(1000);

  planhold.server!.child.kill('SIGSTOP');
  await sleep((LIMITS.waitSeconds + 32) * 1000);
  planhold.server!.child.kill('SIGCONT');

  await planhold.reviewer.review(id, { revision: 1, decision: 'approve' });
  const [step] = (await planhold.reviewer.plan(held)).steps;
  await planhold.reviewer.confirm(held, step.id, { fingerprint: step.fingerprint, decision: 'confirm' });
  expect([await start.exit, await reply]).toEqual([0, '']);
});

test('the packaged files, in a folder with a space and a quote, connect every agent and pass the doctor', async ({
  planhold,
}) => {
  const installed = join(planhold.home, "someone's tools", 'planhold');
  for (const name of ['bin', 'dist', 'skills', 'package.json'])
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'));
  const env = { HOME: planhold.home, PLANHOLD_HOME: planhold.home };
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, [join(installed, 'bin/planhold.cjs'), ...args], {
      env,
      cwd: join(installed, '..'),
    });

  await expect(run('doctor')).rejects.toMatchObject({ code: 1 });
  for (const agent of ['claude', 'codex', 'gemini', 'opencode', 'cursor']) await run('connect', agent);
  const { stdout } = await run('doctor');
  expect(stdout.match(/✓ It holds an irreversible command/g)).toHaveLength(5);
  expect(stdout).toContain('open /hooks');
  expect((await planhold.reviewer.list({ section: 'waiting' })).plans).toEqual([]);

  rmSync(join(installed, 'dist/cli/hook.cjs'));
  await expect(run('doctor', 'codex')).rejects.toMatchObject({
    stdout: expect.stringContaining('The Planhold hook failed'),
  });
});

test('run waits for the confirmation of its exact command, and passes output, status and signals through', async ({
  planhold,
}) => {
  const steps = [
    { id: '1', title: 'Wipe', irreversible: true },
    ...['2', '3'].map((id) => ({ id, title: `Try ${id}`, dependsOn: [] })),
  ];
  const { id } = await planhold.agent.submit(JSON.stringify({ title: 'Runs', steps }));
  const run = (step: string, code: string) => planhold.spawn('run', id, step, '--', process.execPath, '-e', code);

  const wiping = run('1', 'fs.writeFileSync("marker", ""); console.log("$HOME; done")');
  await wiping.printed(/awaits a reviewer/);
  const [{ action, fingerprint }] = (await planhold.reviewer.plan(id)).steps;
  expect(action).toContain(`-e 'fs.writeFileSync("marker", "");`);
  expect(existsSync(join(planhold.home, 'marker'))).toBe(false);
  await planhold.reviewer.confirm(id, '1', { fingerprint, decision: 'confirm' });
  expect([await wiping.exit, wiping.stdout]).toEqual([0, '$HOME; done\n']);

  expect(await run('2', 'process.exit(42)').exit).toBe(42);
  const sleeping = run('3', 'console.log("asleep"); setTimeout(() => {}, 60000)');
  await sleeping.printed(/asleep/);
  sleeping.child.kill('SIGTERM');
  expect(await sleeping.exit).toBe(143);
  const ended = (await planhold.reviewer.plan(id)).steps.map(({ status, failure }) => failure ?? status);
  expect(ended).toEqual(['completed', expect.stringContaining('status 42'), expect.stringContaining('SIGTERM')]);
});

test.describe(() => {
  test.use({ signedIn: false });

  test('a wait opens the page, signed in, once, and only while no page is open', async ({ page, planhold }) => {
    const opened = planhold.writeFile('opened', '');
    const BROWSER = planhold.writeFile('browser', `#!/bin/sh\necho "$1" >> '${opened}'\n`);
    chmodSync(BROWSER, 0o755);
    const links = () =>
      readFileSync(opened, 'utf8')
        .split('\n')
        .filter((link) => link.includes('next='));
    await planhold.kill();
    const server = planhold.command(
      ['serve', '--port', new URL(planhold.url).port, '--data', join(planhold.home, 'data')],
      { BROWSER, PLANHOLD_AGENT_TOKEN: planhold.agentToken },
    );
    await server.printed(/Opened Planhold/);
    const call = (command: string) => {
      const running = planhold.command(['hook', 'claude'], {
        PLANHOLD_TOKEN: planhold.agentToken,
        PLANHOLD_HOOK_WAIT: '0',
      });
      running.child.stdin?.end(
        JSON.stringify({ session_id: 's', hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } }),
      );
      return running.exit.then(() => running.stdout);
    };

    const refusals = [await call('npm publish'), await call('npm publish')];
    await expect.poll(links).toHaveLength(1);
    expect(refusals.join() + server.stdout + server.stderr).not.toContain('code=');
    await page.goto(links()[0]!);
    await page.getByRole('button', { name: 'Confirm', exact: true }).first().click();
    await page.getByRole('dialog').getByLabel("Don't ask again").check();
    await page.getByRole('dialog').getByRole('button', { name: 'Confirm' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect([await call('npm publish'), await call('npm publish')]).toEqual(['', '']);

    await page.goto(`${planhold.url}/settings`);
    await page
      .getByRole('list', { name: 'Calls that are not asked about' })
      .getByRole('button', { name: 'Remove' })
      .click();
    await expect(page.getByText('npm publish')).toBeHidden();
    expect(await call('npm publish')).toContain('nobody has answered');
    expect(links()).toHaveLength(1);
  });
});

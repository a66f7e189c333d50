// The two example missions, as docs/missions.md runs them.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './harness/fixtures.ts';
import { type Planhold, ROOT } from './harness/planhold.ts';

function example(planhold: Planhold, name: string, goal: string) {
  const folder = join(planhold.home, name);
  const settings = {
    KITCHEN: folder,
    FILE_JOB: folder,
    PLANHOLD_URL: planhold.url,
    PLANHOLD_TOKEN: planhold.agentToken,
  };
  const script = join(ROOT, 'examples/missions', `${name}.mjs`);
  const world = `"${process.execPath}" "${script}"`;
  return {
    folder,
    reset: (...words) =>
      execFileSync(process.execPath, [script, 'reset', ...words], { env: { ...process.env, ...settings } }),
    run: () => planhold.command(['mission', goal, '--world', world, '--jobs', '2', '--no-model'], settings),
    plan: async () => planhold.agent.plan((await planhold.agent.list()).plans[0]!.id),
  };
}

test('the kitchen gets past its sticking drawer', async ({ planhold }) => {
  const goal = 'Put all the cups in the sink, then open the drawer and put the spoons in the drawer';
  const { run, plan } = example(planhold, 'kitchen', goal);
  const mission = run();
  expect(await mission.exit, mission.stderr).toBe(0);
  const steps = (await plan()).steps.filter(({ isGroup }) => !isGroup);
  expect(steps.map(({ title, status, attempts }) => `${title}: ${status} ${attempts}`)).toEqual([
    'Put the red cup in the sink: completed 1',
    'Put the blue cup in the sink: completed 1',
    'Open the drawer: failed 2',
    'Wiggle the drawer open: completed 1',
    'Put the tea spoon in the drawer: completed 1',
    'Put the soup spoon in the drawer: completed 1',
  ]);
});

test('the file job is killed and resumed, and deletes only once that is confirmed', async ({ planhold }) => {
  const { folder, reset, run, plan } = example(
    planhold,
    'files',
    'Compress all the logs, then delete the originals folder',
  );
  reset();
  const first = run();
  await first.printed(/in review/);
  const { id } = await plan();
  await planhold.reviewer.review(id, { revision: 1, decision: 'approve' });
  await first.printed(/waits for a confirmation/);
  await first.kill();
  expect(readdirSync(join(folder, 'originals'))).toHaveLength(3);

  const second = run();
  await second.printed(/waits for a confirmation/);
  const { fingerprint } = (await plan()).steps.at(-1)!;
  await planhold.reviewer.confirm(id, '2', { fingerprint, decision: 'confirm' });
  expect(await second.exit, second.stderr).toBe(0);
  expect(second.stderr).not.toContain('Compress');
  expect(readdirSync(folder)).toEqual(['archive']);
  expect(readdirSync(join(folder, 'archive'))).toContain('night run; $(date).log.gz');
});

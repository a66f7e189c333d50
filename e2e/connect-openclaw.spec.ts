import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PlanholdClient } from '../src/client/index.ts';
import { TeamClient } from '../src/client/team.ts';
import { expect, test } from './harness/fixtures.ts';

test("connect takes over OpenClaw's bots only for an admin, prints no token, and passes the doctor", async ({
  planhold,
}) => {
  mkdirSync(join(planhold.home, '.openclaw'));
  const telegram = { botToken: '1:first-secret', accounts: { ops: { botToken: '2:second-secret' } } };
  planhold.writeFile('.openclaw/openclaw.json', JSON.stringify({ channels: { telegram } }));
  const run = async (verb: string, settings = {}) => {
    const command = planhold.command([verb, 'openclaw'], { HOME: planhold.home, PATH: '', ...settings });
    expect(await command.exit, command.stdout + command.stderr).toBe(0);
    expect(command.stdout + command.stderr).not.toContain('-secret');
    return command.stdout;
  };
  const team = new TeamClient(new PlanholdClient({ url: planhold.url, token: planhold.adminToken }));

  expect(await run('connect')).toContain('Left to you: Cards need openclaw-telegram, openclaw-telegram-ops');
  expect(await team.channels()).toEqual([]);
  expect(await run('doctor')).toContain('✓ It holds an irreversible command');
  expect(await run('connect', { PLANHOLD_TOKEN: planhold.adminToken })).not.toContain('Cards need');
  expect((await team.channels()).map(({ name, account }) => [name, account])).toEqual([
    ['openclaw-telegram', undefined],
    ['openclaw-telegram-ops', 'ops'],
  ]);
});

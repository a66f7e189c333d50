import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { AGENTS, type Agent } from '../../agents/run-hook.ts';
import type { Check } from '../../agents/settings/setup.ts';
import type { PlanholdClient } from '../../client/api.ts';
import { EXIT } from '../io/exit.ts';
import { printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';
import { runningServer } from '../local-server/find-server.ts';
import { homePath } from '../local-server/home.ts';
import { agentArgument, setupTargetFor } from '../local-server/setup-target.ts';
import { describeLocation } from '../local-server/store-location.ts';

async function reachServer(): Promise<{ client?: PlanholdClient; check: Check }> {
  try {
    const client = await connectClient({ retryMs: 0, refusesOlder: true });
    const { role } = await client.me();
    if (role === 'agent') return { client, check: { passed: true, text: `It answers at ${client.connection.url}` } };
    return {
      check: {
        passed: false,
        text: `PLANHOLD_TOKEN has the role ${role}. Give agents an agent's token, which cannot decide.`,
      },
    };
  } catch (error) {
    return { check: { passed: false, text: (error as Error).message } };
  }
}

function sizeOf(folder: string): string {
  const files = existsSync(folder)
    ? readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())
    : [];
  const bytes = files.reduce(
    (sum, { parentPath, name }) => sum + (statSync(join(parentPath, name), { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

async function whatRunsHere(): Promise<Check[]> {
  const server = process.env.PLANHOLD_URL ? undefined : await runningServer();
  const checkpoints = homePath('checkpoints');
  return [
    server &&
      `It is process ${server.pid}, with its data in ${describeLocation(server)}${server.database ? '' : ` (${sizeOf(server.data)})`}`,
    existsSync(checkpoints) && `Checkpoints are in ${checkpoints} (${sizeOf(checkpoints)})`,
  ].flatMap((text) => (text ? { passed: true, text } : []));
}

async function doctor(named: Agent | undefined): Promise<void> {
  const { checkAgent, isConnected } = await import('../../agents/doctor.ts');
  const { isInstalled } = await import('../../agents/settings/changes.ts');
  const { SETUPS } = await import('../../agents/setups.ts');
  const { client, check } = await reachServer();
  const targets = [setupTargetFor('project'), setupTargetFor('user')];
  const reports = [{ name: 'Server', checks: [check, ...(await whatRunsHere())], leftToDo: [] as string[] }];
  let connected = 0;
  for (const agent of named ? [named] : AGENTS) {
    const { name, leftToDo, isUserWide } = SETUPS[agent];
    const [target, twice] = targets.filter((candidate) => isConnected(agent, candidate));
    if (target) {
      const checks = await checkAgent(agent, target, client);
      if (twice && !isUserWide && target.project !== target.home) {
        checks.push({
          passed: false,
          text: `It is set up for the user too, so it may ask twice. Run: planhold connect ${agent} --undo`,
        });
      }
      reports.push({ name, checks, leftToDo });
      connected += 1;
    } else if (named || isInstalled(SETUPS[agent], setupTargetFor('user'))) {
      reports.push({
        name,
        checks: [],
        leftToDo: [`It is not connected, so Planhold does not check its calls. Run: planhold connect ${agent}`],
      });
    }
  }
  const passed = connected > 0 && reports.every(({ checks }) => checks.every((one) => one.passed));
  const lines = reports.flatMap(({ name, checks, leftToDo }) => [
    name,
    ...checks.map(({ passed, text }) => `  ${passed ? '✓' : '✗'} ${text}`),
    ...leftToDo.map((text) => `  Left to you: ${text}`),
  ]);
  printResult({ passed, reports }, () =>
    [...lines, ...(connected > 0 ? [] : ['No agent is connected. Run: planhold connect'])].join('\n'),
  );
  process.exitCode = passed ? EXIT.go : EXIT.error;
}

export function define(command: Command): void {
  command
    .description("check that each agent's hook is set up and blocks, and list what is left to do")
    .addArgument(agentArgument('each one that is connected'))
    .action(doctor);
}

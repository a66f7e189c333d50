import type { Command } from 'commander';
import { AGENTS, type Agent } from '../../agents/run-hook.ts';
import { Problem } from '../../plan/model/problem.ts';
import { printResult } from '../io/output.ts';
import { agentArgument, setupTargetFor } from '../local-server/setup-target.ts';

interface Options {
  user?: boolean;
  undo?: boolean;
  dryRun?: boolean;
  sendCode?: boolean;
}

async function connect(named: Agent | undefined, { user, undo, dryRun, sendCode }: Options): Promise<void> {
  const { changedLines, changesFor, isInstalled, writeChange } = await import('../../agents/settings/changes.ts');
  const { SETUPS } = await import('../../agents/setups.ts');
  const { maskSecrets } = await import('../../plan/text/secrets.ts');
  const target = { ...setupTargetFor(user ? 'user' : 'project'), sendsCode: sendCode };
  const inScope = AGENTS.filter((agent) => user || !SETUPS[agent].isUserWide);
  const agents = named ? [named] : inScope.filter((agent) => undo || isInstalled(SETUPS[agent], target));
  if (agents.length === 0)
    throw new Problem('not_found', `No agent is on the PATH. Name one of: ${AGENTS.join(', ')}.`);

  const planned = agents.map((agent) => ({
    agent,
    changes: changesFor(SETUPS[agent].edits(target), undo ? 'remove' : 'add'),
  }));
  if (!dryRun) for (const change of planned.flatMap(({ changes }) => changes)) writeChange(change);
  const { connectOpenClaw } = await import('./shared/connect-openclaw.ts');
  const more = agents.includes('openclaw') ? await connectOpenClaw(target, { undo, dryRun }) : undefined;
  const results = planned.map(({ agent, changes }) => ({
    agent,
    files: changes.map((change) => ({
      path: change.path,
      change: change.after === '' ? 'delete' : change.before === '' ? 'create' : 'edit',
      lines: changedLines(change).map((line) => maskSecrets(line).text),
    })),
    channels: agent === 'openclaw' ? more?.channels : undefined,
    leftToDo: [...((agent === 'openclaw' && more?.leftToDo) || []), ...(undo ? [] : SETUPS[agent].leftToDo)],
  }));
  const lines = results.flatMap(({ agent, files, channels = [], leftToDo }) => [
    `${SETUPS[agent].name}${files.length + channels.length === 0 ? ': nothing to change' : ''}`,
    ...files.flatMap(({ path, change, lines }) => [`  ${change} ${path}`, ...lines.map((line) => `    ${line}`)]),
    ...channels.map((name) => `  save the channel ${name}`),
    ...leftToDo.map((text) => `  Left to you: ${text}`),
  ]);
  const last = dryRun ? 'Nothing was written.' : undo ? 'Done.' : 'Check it with: planhold doctor';
  printResult({ written: !dryRun, agents: results }, () => [...lines, '', last].join('\n'));
}

export function define(command: Command): void {
  command
    .description("add Planhold's hook, MCP server and skill to an agent's settings")
    .addArgument(agentArgument('each one that is installed'))
    .option('--user', "change the user's settings, not this project's")
    .option('--send-code', 'let the hook send masked prompts and outputs to a server on another machine')
    .option('--undo', 'remove them again')
    .option('--dry-run', 'show the change, and write nothing')
    .action(connect);
}

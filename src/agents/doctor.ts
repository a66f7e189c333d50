// Checks that an agent's hook is in its settings, then runs that hook to check that it refuses what it should.

import { exec } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import type { PlanholdClient } from '../client/api.ts';
import { openClawChecks, pluginClient, probePlugin } from './openclaw/doctor.ts';
import type { Agent, HookedAgent } from './run-hook.ts';
import { changesFor } from './settings/changes.ts';
import type { SettingsEdit } from './settings/file-edits.ts';
import { type Check, hookLine, hookWords, type SetupTarget } from './settings/setup.ts';
import { SETUPS } from './setups.ts';

const REFUSAL = /"(?:permissionDecision|decision|permission)":"deny"|"allowed":false/;
/** These commands are sent to the hook, and never run. */
const PROBES = { harmless: 'mkdir planhold-doctor', irreversible: 'dropdb planhold-doctor-probe' };

export function isConnected(agent: Agent, target: SetupTarget): boolean {
  return changesFor(SETUPS[agent].edits(target).slice(0, 1), 'remove').length > 0;
}

function probeHook(
  agent: HookedAgent,
  target: SetupTarget,
  command: string,
  settings: NodeJS.ProcessEnv = {},
): Promise<string> {
  const session = `doctor-${randomUUID()}`;
  const payload = { session_id: session, conversation_id: session, ...SETUPS[agent].probe(command) };
  const env = { ...target.env, PLANHOLD_HOOK_WAIT: '0', ...settings };
  return new Promise((resolve) => {
    const hook = exec(hookLine(agent, target), { env }, (error, stdout) =>
      resolve(error ? `It crashed: ${error.message}` : stdout),
    );
    hook.stdin?.on('error', () => {}).end(JSON.stringify(payload));
  });
}

async function probe(agent: Agent, target: SetupTarget, command: string, url?: string): Promise<string> {
  if (agent !== 'openclaw') return probeHook(agent, target, command, url ? { PLANHOLD_URL: url } : {});
  return probePlugin(target, command, url).then(
    (reason) => JSON.stringify({ allowed: reason === undefined, reason }),
    (error) => `It crashed: ${error.message}`,
  );
}

/** The file names this Planhold's hook, under the event that guards a call. */
function hasWorkingHook(agent: HookedAgent, target: SetupTarget, path: string): boolean {
  const text = existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\\\\', '/') : '';
  const [, hook = ''] = hookWords(agent, target);
  const { hook_event_name: event } = SETUPS[agent].probe('') as { hook_event_name: string };
  const guarding = agent === 'opencode' ? text : JSON.stringify(parse(text)?.hooks?.[event] ?? '');
  return guarding.includes(hook.replaceAll('\\', '/'));
}

function settingsCheck(agent: HookedAgent, target: SetupTarget): Check {
  const { path } = SETUPS[agent].edits(target)[0] as SettingsEdit;
  const sendsCode = existsSync(path) && readFileSync(path, 'utf8').includes('--send-code');
  const outdated = changesFor(SETUPS[agent].edits({ ...target, sendsCode }), 'add').map((change) => change.path);
  const again = `planhold connect ${agent}${target.project ? '' : ' --user'}${sendsCode ? ' --send-code' : ''}`;
  if (outdated.length === 0)
    return { passed: true, text: `The hook, the MCP server and the skill are set up (${path})` };
  return hasWorkingHook(agent, target, path)
    ? {
        passed: true,
        text: `The hook is set up. Connecting again would add to or update ${outdated.join(', ')}. Run: ${again}`,
      }
    : { passed: false, text: `Missing or out of date: ${outdated.join(', ')}. Run: ${again}` };
}

/** Without a `client`, it checks only the settings and that the hook refuses when it has no server. */
export async function checkAgent(
  agent: Agent,
  target: SetupTarget,
  client: PlanholdClient | undefined,
): Promise<Check[]> {
  const checks = agent === 'openclaw' ? await openClawChecks(target) : [settingsCheck(agent, target)];
  const expect = (text: string, reply: string, passed: boolean): void => {
    checks.push({ passed, text: passed ? text : `${text}. It does not; it answered: ${reply.trim() || 'nothing'}` });
  };
  const withoutServer = await probe(agent, target, PROBES.harmless, 'nowhere');
  expect('It refuses a change when it has no server', withoutServer, REFUSAL.test(withoutServer));
  const server = (agent === 'openclaw' && pluginClient(target)) || client;
  if (!server) return checks;

  const harmless = await probe(agent, target, PROBES.harmless);
  expect('It lets ordinary work through', harmless, !REFUSAL.test(harmless) && !harmless.startsWith('It crashed'));
  const held = await probe(agent, target, PROBES.irreversible);
  const record = /\/plans\/(\w+)/.exec(held)?.[1];
  expect('It holds an irreversible command for a confirmation', held, REFUSAL.test(held) && record !== undefined);
  if (record) await server.cancel(record, 'A test by planhold doctor.');
  return checks;
}

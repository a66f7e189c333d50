// `planhold doctor` for OpenClaw: its settings, what it says it loaded, and what the installed plugin refuses.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { PlanholdClient } from '../../client/api.ts';
import { programCall } from '../../process/program-call.ts';
import { changesFor } from '../settings/changes.ts';
import type { Check, SetupTarget } from '../settings/setup.ts';
import { expandVariables } from './channels.ts';
import { type Hooks, PLAN_TOOL } from './host.ts';
import type { Settings } from './settings.ts';
import { missingSettings, openClawEdits, pathsOf, readConfig } from './setup.ts';

const NEEDED = [PLAN_TOOL, 'before_tool_call', 'before_prompt_build', 'subagent_spawned', 'subagent_ended'];
const INSPECT_MS = 90_000;

function settingsCheck(target: SetupTarget): Check {
  const { plugins = {} } = readConfig(target);
  const faults = [
    changesFor(openClawEdits(target), 'add').length > 0 && 'Missing or out of date. Run: planhold connect openclaw',
    ...missingSettings(target).map((line) => `A setting is missing: ${line}`),
    (plugins.enabled === false || plugins.deny?.includes('planhold')) &&
      'plugins.enabled or plugins.deny turns the plugin off',
    plugins.entries?.planhold?.hooks?.allowPromptInjection === false &&
      'hooks.allowPromptInjection stops the plugin from adding plans to the prompt',
  ].filter(Boolean);
  return { passed: faults.length === 0, text: faults.join('; ') || `The plugin is set up (${pathsOf(target).config})` };
}

/** OpenClaw reports "loaded" even if it refused a tool or a hook, so check each. Skipped if it is not installed. */
async function loadingCheck({ env }: SetupTarget): Promise<Check[]> {
  const args = ['plugins', 'inspect', 'planhold', '--runtime', '--json'];
  try {
    const call = programCall(['openclaw', ...args]);
    const { stdout } = await promisify(execFile)(call.file, call.args, { ...call.options, env, timeout: INSPECT_MS });
    const { plugin, typedHooks = [] } = JSON.parse(stdout.slice(stdout.search(/^\{/m)));
    const loaded = [...(plugin?.toolNames ?? []), ...typedHooks.map(({ name }: { name: string }) => name)];
    const missing = NEEDED.filter((name) => !loaded.includes(name));
    const text = `OpenClaw does not load ${missing.join(', ')}. See: openclaw ${args.join(' ')}`;
    return [
      { passed: missing.length === 0, text: missing.length === 0 ? 'OpenClaw loads its tool and its hooks' : text },
    ];
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    return [{ passed: false, text: `OpenClaw did not say what it loads. See: openclaw ${args.join(' ')}` }];
  }
}

export async function openClawChecks(target: SetupTarget): Promise<Check[]> {
  return [settingsCheck(target), ...(await loadingCheck(target))];
}

function pluginSettings(target: SetupTarget): Partial<Settings> {
  const config = readConfig(target).plugins?.entries?.planhold?.config ?? {};
  return JSON.parse(expandVariables(JSON.stringify(config), target.env));
}

/** A client for the server in the plugin's settings, or undefined if they name none. */
export function pluginClient(target: SetupTarget): PlanholdClient | undefined {
  const { url, token = target.env.PLANHOLD_TOKEN } = pluginSettings(target);
  return url ? new PlanholdClient({ url, token }) : undefined;
}

/** Sends a shell command to the installed plugin's hook, as OpenClaw would. Returns the refusal, if any. */
export async function probePlugin(target: SetupTarget, command: string, url?: string): Promise<string | undefined> {
  const { default: plugin } = await import(pathToFileURL(join(pathsOf(target).plugin, 'index.js')).href);
  const hooks: Partial<Hooks> = {};
  plugin.register({
    pluginConfig: { ...pluginSettings(target), waitSeconds: 0, ...(url && { url }) },
    runtime: {},
    on: (name: string, handler: unknown) => Object.assign(hooks, { [name]: handler }),
    registerTool: () => {},
    registerService: () => {},
  });
  const context = { sessionKey: `agent:main:doctor-${randomUUID()}` };
  return (await hooks.before_tool_call?.({ toolName: 'exec', params: { command } }, context))?.blockReason;
}

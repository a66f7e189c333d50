// What `planhold connect openclaw` writes: a small plugin that loads Planhold's, and OpenClaw's settings for it.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import JSON5 from 'json5';
import { type ParseError, parse } from 'jsonc-parser';
import { Problem } from '../../plan/model/problem.ts';
import { shellLine } from '../../shell/quote.ts';
import { type JsonEntry, jsonEdit, ownFile, type SettingsEdit } from '../settings/file-edits.ts';
import type { Setup, SetupTarget } from '../settings/setup.ts';
import { PLAN_TOOL } from './host.ts';

interface PluginEntry {
  enabled?: boolean;
  hooks?: { allowConversationAccess?: boolean; allowPromptInjection?: boolean };
  config?: Record<string, unknown>;
}

export interface OpenClawConfig {
  plugins?: {
    enabled?: boolean;
    allow?: string[];
    deny?: string[];
    load?: { paths?: string[] };
    entries?: Record<string, PluginEntry | undefined>;
    installs?: Record<string, unknown>;
  };
  channels?: Record<string, unknown>;
}

const MANIFEST = {
  id: 'planhold',
  name: 'Planhold',
  description: 'Plans that a person can follow, change and approve.',
  activation: { onStartup: true },
  contracts: { tools: [PLAN_TOOL] },
  toolMetadata: { [PLAN_TOOL]: { profiles: ['minimal', 'coding', 'messaging'] } },
  configSchema: { type: 'object', additionalProperties: true },
  uiHints: { token: { sensitive: true } },
};
const PACKAGE = {
  name: 'planhold-openclaw',
  version: '1.0.0',
  private: true,
  type: 'module',
  openclaw: { extensions: ['./index.js'] },
};

/** OpenClaw allows every tool if a plugin fails to load. So this loader catches the failure, and blocks every tool. */
function loader(program: string): string {
  return `// Written by "planhold connect openclaw". Remove it with --undo.
const PROGRAM = ${JSON.stringify(program)};

export default {
  id: 'planhold',
  name: 'Planhold',
  register(api) {
    try {
      process.getBuiltinModule('node:module').createRequire(PROGRAM)(PROGRAM).register(api);
    } catch (error) {
      const blockReason = \`Planhold's plugin did not load, so this is refused (\${String(error).split('\\n')[0]}). Ask the user to run "planhold connect openclaw".\`;
      api.on('before_tool_call', () => ({ block: true, blockReason }));
    }
  },
};
`;
}

export function pathsOf({ env, home }: SetupTarget): { state: string; config: string; plugin: string } {
  const folder =
    env.OPENCLAW_PROFILE && env.OPENCLAW_PROFILE !== 'default' ? `.openclaw-${env.OPENCLAW_PROFILE}` : '.openclaw';
  const state = env.OPENCLAW_STATE_DIR || join(env.OPENCLAW_HOME || home, folder);
  return { state, config: env.OPENCLAW_CONFIG_PATH || join(state, 'openclaw.json'), plugin: join(state, 'planhold') };
}

function configText(target: SetupTarget): string {
  const { config } = pathsOf(target);
  return (existsSync(config) && readFileSync(config, 'utf8').trim()) || '{}';
}

export function readConfig(target: SetupTarget): OpenClawConfig {
  try {
    return JSON5.parse(configText(target)) ?? {};
  } catch (error) {
    throw new Problem(
      'unreadable_file',
      `Cannot use ${pathsOf(target).config}: ${(error as Error).message}. Nothing was changed.`,
    );
  }
}

/** JSON5's looser forms, and a file that includes others, cannot be edited in place without loss. */
function isEditable(target: SetupTarget): boolean {
  const errors: ParseError[] = [];
  const text = configText(target);
  parse(text, errors, { allowTrailingComma: true });
  return errors.length === 0 && !text.includes('$include');
}

function entriesFor(target: SetupTarget): JsonEntry[] {
  const { plugins = {} } = readConfig(target);
  const { state, plugin } = pathsOf(target);
  const hasOld =
    plugins.entries?.planning || plugins.installs?.planning || existsSync(join(state, 'extensions', 'planning'));
  const listing = (at: string[], item: string): JsonEntry => ({ at, item, isOurs: (other) => other === item });
  const own = ['plugins', 'entries', 'planhold'];
  return [
    listing(['plugins', 'load', 'paths'], plugin),
    { at: [...own, 'enabled'], value: true },
    { at: [...own, 'hooks', 'allowConversationAccess'], value: true },
    ...(plugins.allow?.length ? [listing(['plugins', 'allow'], 'planhold')] : []),
    // The old plugin also defines `plan_write`, and it would block every sub-agent.
    ...(hasOld ? [{ at: ['plugins', 'entries', 'planning', 'enabled'], value: false }] : []),
  ];
}

/** The `openclaw config set` commands for the settings that are missing. */
export function missingSettings(target: SetupTarget): string[] {
  const config = readConfig(target);
  return entriesFor(target).flatMap((entry) => {
    const found: unknown = entry.at.reduce((value, key) => value?.[key as never], config as Record<never, never>);
    const list = Array.isArray(found) ? found : [];
    if ('value' in entry ? found === entry.value : list.some(entry.isOurs)) return [];
    const value = 'value' in entry ? entry.value : [...list, entry.item];
    return [shellLine(['openclaw', 'config', 'set', entry.at.join('.'), JSON.stringify(value)])];
  });
}

export function openClawEdits(target: SetupTarget): SettingsEdit[] {
  const { config, plugin } = pathsOf(target);
  const ownJson = (name: string, value: object): SettingsEdit => ({
    ...ownFile(join(plugin, name), `${JSON.stringify(value, null, 2)}\n`),
    summary: [],
  });
  const entries = entriesFor(target);
  // Shown instead of a diff, because an edit can reformat nearby lines that hold a bot's token.
  const summary = entries.map((entry) => `${entry.at.join('.')}: ${'value' in entry ? entry.value : entry.item}`);
  return [
    ownFile(join(plugin, 'index.js'), loader(join(dirname(target.planhold[1]), 'openclaw.cjs'))),
    ownJson('openclaw.plugin.json', MANIFEST),
    ownJson('package.json', PACKAGE),
    ...(isEditable(target) ? [{ ...jsonEdit(config, entries), summary }] : []),
  ];
}

/** What `connect` cannot do in the settings, and so leaves to the user. */
export function settingsLeftToDo(target: SetupTarget, undo: boolean): string[] {
  const { config, plugin } = pathsOf(target);
  if (undo)
    return isEditable(target)
      ? []
      : [`In ${config}, remove plugins.entries.planhold, and ${plugin} from plugins.load.paths.`];
  return [
    ...(readConfig(target).plugins?.installs
      ? ['OpenClaw no longer takes plugins.installs. Run: openclaw doctor --fix']
      : []),
    ...(isEditable(target)
      ? []
      : missingSettings(target).map((line) => `Run, as only OpenClaw can edit its JSON5: ${line}`)),
  ];
}

export const setup: Setup = {
  name: 'OpenClaw',
  programs: ['openclaw'],
  isUserWide: true,
  leftToDo: ['Restart the gateway: openclaw gateway restart'],
  edits: openClawEdits,
};

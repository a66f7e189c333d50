// Where each agent keeps its hooks, MCP servers and skills, and what Planhold puts there.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HOOK_TIMEOUT_SECONDS, type HookedAgent } from '../hooks/run-hook.ts';
import { openClawEdits } from '../openclaw/install.ts';
import { shellLine } from '../shell-line.ts';
import { type FileEdit, type JsonEntry, jsonEdit, ownFile, tomlEdit } from './file-edits.ts';
import { openCodePlugin } from './opencode-plugin.ts';

export interface Place {
  /** The project's folder. Without one, the user's settings are meant. */
  project?: string;
  home: string;
  env: NodeJS.ProcessEnv;
  /** Node and Planhold's entry point, by absolute path: a desktop app may lack the shell's PATH. */
  planhold: readonly [node: string, main: string];
}

export interface Setup {
  name: string;
  programs: string[];
  /** The hook's own file comes first. */
  edits: (place: Place) => FileEdit[];
  /** It has no settings for one project. */
  isUserWide?: true;
  /** What only the user can do. */
  leftToDo: string[];
}

interface HookSetup extends Setup {
  /** What the agent would send before it runs this shell command. */
  probe: (command: string) => object;
}

const SKILL = new URL('../../../skills/planhold/', import.meta.url);
const SETTINGS = ['PLANHOLD_URL', 'PLANHOLD_TOKEN', 'PLANHOLD_HOME'];
/** For hooks that only tell. They give up by themselves well before this. */
const TELLING_SECONDS = 60;

function hookWords(agent: HookedAgent, [node, main]: Place['planhold']): string[] {
  return [node, join(dirname(main), 'hook.cjs'), agent];
}

/** The agent picks cmd, PowerShell or bash. PowerShell runs no quoted program, so such a Node is left to the PATH. */
export function windowsLine(words: readonly string[]): string {
  const [node = '', hook, agent] = words.map((word) => word.replaceAll('\\', '/'));
  return `${/^[\w:/.-]+$/.test(node) ? node : 'node'} "${hook}" ${agent}`;
}

/** Agents run the tool when a hook crashes, unless it exits with 2 and says why. */
export function hookLine(agent: HookedAgent, { planhold }: Place, guards = true): string {
  const words = hookWords(agent, planhold);
  if (process.platform === 'win32') return windowsLine(words);
  const line = shellLine(words);
  return guards
    ? `${line} || { echo 'The Planhold hook failed, so this is refused. Ask the user to run: planhold doctor' >&2; exit 2; }`
    : line;
}

/** `guarding` events hold the agent; `telling` ones only pass word to and from it. */
function hookEntries(
  agent: HookedAgent,
  place: Place,
  { guarding, telling }: Record<'guarding' | 'telling', string[]>,
  itemOf: (command: string, seconds: number, guards: boolean) => object,
): JsonEntry[] {
  const isOurs = (item: unknown): boolean =>
    new RegExp(String.raw`(?:cli\W+hook\.cjs|planhold hook)\W+${agent}\b`).test(JSON.stringify(item));
  return [...guarding, ...telling].map((event) => {
    // A failing Stop hook that blocked would keep the turn from ever ending.
    const guards = guarding.includes(event) && event !== 'Stop';
    const seconds = guarding.includes(event) ? HOOK_TIMEOUT_SECONDS : TELLING_SECONDS;
    return { at: ['hooks', event], isOurs, item: itemOf(hookLine(agent, place, guards), seconds, guards) };
  });
}

function commandHook(command: string, timeout: number, guards: boolean): object {
  return { hooks: [{ type: 'command', command, timeout, ...(guards && { onFailure: 'block' }) }] };
}

function mcpServer({ planhold: [command, main] }: Place, more: object = {}): JsonEntry {
  return { at: ['mcpServers', 'planhold'], value: { command, args: [main, 'mcp'], ...more } };
}

function skillIn(folder: string): FileEdit[] {
  return ['SKILL.md', 'plan-template.md'].map((name) =>
    ownFile(join(folder, 'skills', 'planhold', name), readFileSync(new URL(name, SKILL), 'utf8')),
  );
}

const shellProbe = (event: string, tool: string) => (command: string) => ({
  hook_event_name: event,
  tool_name: tool,
  tool_input: { command },
});

export const SETUPS: Record<HookedAgent, HookSetup> & { openclaw: Setup } = {
  openclaw: {
    name: 'OpenClaw',
    programs: ['openclaw'],
    isUserWide: true,
    leftToDo: ['Restart the gateway: openclaw gateway restart'],
    edits: openClawEdits,
  },
  claude: {
    name: 'Claude Code',
    programs: ['claude'],
    probe: shellProbe('PreToolUse', 'Bash'),
    leftToDo: ['Start Claude Code again. In a project, accept the "planhold" MCP server when it asks.'],
    edits(place) {
      const { project, home, env } = place;
      const folder = project ? join(project, '.claude') : env.CLAUDE_CONFIG_DIR || join(home, '.claude');
      const events = { guarding: ['PreToolUse'], telling: ['PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit'] };
      const ownTools = {
        at: ['permissions', 'allow'],
        item: 'mcp__planhold',
        isOurs: (item: unknown) => item === 'mcp__planhold',
      };
      return [
        jsonEdit(join(folder, project ? 'settings.local.json' : 'settings.json'), [
          ...hookEntries('claude', place, events, commandHook),
          ownTools,
        ]),
        jsonEdit(project ? join(project, '.mcp.json') : join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'), [
          mcpServer(place),
        ]),
        ...skillIn(folder),
      ];
    },
  },
  codex: {
    name: 'Codex',
    programs: ['codex'],
    probe: shellProbe('PreToolUse', 'Bash'),
    leftToDo: [
      "In Codex, trust the project, then open /hooks and trust Planhold's. Until you do, Codex skips them without a word, and nothing is held.",
    ],
    edits(place) {
      const { project, home, env, planhold } = place;
      const folder = project ? join(project, '.codex') : env.CODEX_HOME || join(home, '.codex');
      const events = { guarding: ['PreToolUse', 'Stop'], telling: ['PostToolUse', 'UserPromptSubmit'] };
      const server = { command: planhold[0], args: [planhold[1], 'mcp'], env_vars: SETTINGS };
      return [
        jsonEdit(join(folder, 'hooks.json'), hookEntries('codex', place, events, commandHook)),
        tomlEdit(
          join(folder, 'config.toml'),
          'mcp_servers.planhold',
          Object.entries(server).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
        ),
        ...skillIn(folder),
      ];
    },
  },
  gemini: {
    name: 'Gemini CLI',
    programs: ['gemini'],
    probe: shellProbe('BeforeTool', 'run_shell_command'),
    leftToDo: ["Start Gemini CLI again, and trust the folder: it ignores an untrusted project's hooks."],
    edits(place) {
      const folder = join(place.project ?? (place.env.GEMINI_CLI_HOME || place.home), '.gemini');
      const events = { guarding: ['BeforeTool'], telling: ['AfterTool', 'BeforeAgent'] };
      const hooks = hookEntries('gemini', place, events, (command, seconds) => ({
        hooks: [{ name: 'planhold', type: 'command', command, timeout: seconds * 1000 }],
      }));
      // Gemini CLI keeps variables that look like secrets from a server, unless they are named.
      const env = { PLANHOLD_TOKEN: '$PLANHOLD_TOKEN' };
      return [
        jsonEdit(join(folder, 'settings.json'), [...hooks, mcpServer(place, { trust: true, env })]),
        ...skillIn(folder),
      ];
    },
  },
  opencode: {
    name: 'OpenCode',
    programs: ['opencode'],
    probe: shellProbe('before', 'bash'),
    leftToDo: ['Start OpenCode again.'],
    edits({ project, home, env, planhold }) {
      const folder = project
        ? join(project, '.opencode')
        : join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode');
      const settings = join(project ?? folder, 'opencode.json');
      return [
        ownFile(join(folder, 'plugins', 'planhold.js'), openCodePlugin(hookWords('opencode', planhold))),
        jsonEdit(existsSync(`${settings}c`) ? `${settings}c` : settings, [
          { at: ['mcp', 'planhold'], value: { type: 'local', command: [...planhold, 'mcp'] } },
        ]),
        ...skillIn(folder),
      ];
    },
  },
  cursor: {
    name: 'Cursor',
    programs: ['cursor', 'cursor-agent'],
    probe: shellProbe('preToolUse', 'Shell'),
    leftToDo: ['Start Cursor again, and switch the "planhold" MCP server on in its settings.'],
    edits(place) {
      const folder = join(place.project ?? place.home, '.cursor');
      const events = { guarding: ['preToolUse'], telling: ['postToolUse', 'beforeSubmitPrompt'] };
      const hooks = hookEntries('cursor', place, events, (command, timeout, guards) => ({
        command,
        timeout,
        ...(guards && { failClosed: true }),
      }));
      return [
        jsonEdit(join(folder, 'hooks.json'), [{ at: ['version'], value: 1, keep: true }, ...hooks]),
        jsonEdit(join(folder, 'mcp.json'), [mcpServer(place)]),
        ...skillIn(folder),
      ];
    },
  },
};

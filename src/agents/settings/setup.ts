// The `Setup` interface, and helpers for each agent's setup.ts.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shellLine } from '../../shell/quote.ts';
import { HOOK_TIMEOUT_SECONDS } from '../hook/timeouts.ts';
import { type JsonEntry, ownFile, type SettingsEdit } from './file-edits.ts';

export interface SetupTarget {
  /** The project's folder. Undefined means the user's settings. */
  project?: string;
  home: string;
  env: NodeJS.ProcessEnv;
  /** Node and Planhold's entry point, by absolute path: a desktop app may lack the shell's PATH. */
  planhold: readonly [node: string, main: string];
  /** The address of the server's inbox. */
  inbox: string;
  /** Prompts and outputs may go to a server on another machine. */
  sendsCode?: boolean;
}

export interface Setup {
  name: string;
  programs: string[];
  /** The hook's own file comes first. */
  edits: (target: SetupTarget) => SettingsEdit[];
  /** The agent has no per-project settings. */
  isUserWide?: true;
  /** Manual steps, printed after connecting. */
  leftToDo: string[];
}

export interface HookSetup extends Setup {
  /** Builds the payload that the agent would send before it runs this shell command. */
  probe: (command: string) => object;
}

const SKILL = new URL('../../../skills/planhold/', import.meta.url);
/** The timeout of hooks that only pass on news. They finish well before it. */
export const INFORMING_SECONDS = 60;

export function hookWords(agent: string, { planhold: [node, main], sendsCode }: SetupTarget): string[] {
  return [node, join(dirname(main), 'hook.cjs'), agent, ...(sendsCode ? ['--send-code'] : [])];
}

/** Works in cmd, PowerShell and bash. PowerShell cannot run a quoted program, so `node` replaces such a path. */
export function windowsLine(words: readonly string[]): string {
  const [node = '', hook, ...args] = words.map((word) => word.replaceAll('\\', '/'));
  return `${/^[\w:/.-]+$/.test(node) ? node : 'node'} "${hook}" ${args.join(' ')}`;
}

/** Agents run the tool when a hook crashes, unless it exits with 2 and says why. */
export function hookLine(agent: string, target: SetupTarget, { blocks = true, flags = [] as string[] } = {}): string {
  const words = [...hookWords(agent, target), ...flags];
  if (process.platform === 'win32') return windowsLine(words);
  // An upgrade of Node can remove its folder. The one on the PATH then takes over.
  const line = `node=${shellLine(words.slice(0, 1))}; [ -x "$node" ] || node=node; "$node" ${shellLine(words.slice(1))}`;
  return blocks
    ? `${line} || { echo 'The Planhold hook failed, so this is refused. Ask the user to run: planhold doctor' >&2; exit 2; }`
    : line;
}

/** Matches ".../cli/hook.cjs claude" and "planhold hook claude". */
export function isOurHook(agent: string): (item: unknown) => boolean {
  return (item) => new RegExp(String.raw`(?:cli\W+hook\.cjs|planhold hook)\W+${agent}\b`).test(JSON.stringify(item));
}

/** Hooks on `blocking` events can hold the agent. Those on `informing` events only pass on news. */
export function hookEntries(
  agent: string,
  target: SetupTarget,
  { blocking, informing }: Record<'blocking' | 'informing', string[]>,
  itemOf: (command: string, seconds: number, blocks: boolean) => object,
): JsonEntry[] {
  const isOurs = isOurHook(agent);
  return [...blocking, ...informing].map((event) => {
    // A failing Stop hook that blocked would keep the turn from ever ending.
    const blocks = blocking.includes(event) && event !== 'Stop';
    const seconds = blocking.includes(event) ? HOOK_TIMEOUT_SECONDS : INFORMING_SECONDS;
    return { at: ['hooks', event], isOurs, item: itemOf(hookLine(agent, target, { blocks }), seconds, blocks) };
  });
}

export function commandHook(command: string, timeout: number, blocks: boolean): object {
  return { hooks: [{ type: 'command', command, timeout, ...(blocks && { onFailure: 'block' }) }] };
}

export function mcpServer({ planhold: [command, main] }: SetupTarget, more: object = {}): JsonEntry {
  return { at: ['mcpServers', 'planhold'], value: { command, args: [main, 'mcp'], ...more } };
}

export function skillIn(folder: string): SettingsEdit[] {
  return ['SKILL.md', 'plan-template.md'].map((name) =>
    ownFile(join(folder, 'skills', 'planhold', name), readFileSync(new URL(name, SKILL), 'utf8')),
  );
}

export const shellProbe = (event: string, tool: string) => (command: string) => ({
  hook_event_name: event,
  tool_name: tool,
  tool_input: { command },
});

/** One line of `planhold doctor`. */
export interface Check {
  passed: boolean;
  text: string;
}

// From one use of a tool to what the gate is told. An adapter only says which kind each of its tools is.
import { resolve } from 'node:path';
import type { GateEvent, Todo } from '../../plan/api/gate.ts';
import { clipped } from '../../plan/text/wording.ts';
import { changesNothing, stepRunBy, worksOnPlan } from './shell-effect.ts';

export type ToolInput = Record<string, unknown>;

export interface ToolUse {
  tool: string;
  input: ToolInput;
  /** `read`: it changes nothing. `write`: it changes the one file that it names. `other`: it may do anything. */
  kind: 'read' | 'shell' | 'write' | 'other';
  cwd: string;
}

const OWN_TOOL =
  /^(?:mcp(?:__?|:))?(?:plugin_planhold_)?planhold(?:__?|:)(submit_plan|revise_plan|wait_for_reviewer|where_am_i|start_step|complete_step|fail_step|ask_reviewer)$/i;
const PLAN_FILE = /\/(?:\.(?:claude|cursor|opencode|planhold)|\.gemini\/tmp\/.+|share\/opencode)\/plans\/[^/]+\.md$/;
const PLAN_ID = /(?:\/plans\/|\()(p[a-z0-9]{11})(?![\w-])/;
const MAX_ACTION = 50_000;

export function firstText(input: ToolInput, ...names: string[]): string | undefined {
  return names.map((name) => input[name]).find((value) => typeof value === 'string' && value !== '') as
    | string
    | undefined;
}

function commandOf({ input }: ToolUse): string {
  const command = firstText(input, 'command', 'cmd');
  if (command === undefined) throw new Error('the shell call names no command');
  return command;
}

/** A call too long to show is cut, and its hash keeps the confirmation exact. */
async function exact(action: string): Promise<string> {
  if (action.length <= MAX_ACTION) return action;
  const digest = (await import('node:crypto')).createHash('sha256').update(action).digest('hex');
  return `${clipped(action, MAX_ACTION)}\n[cut from ${action.length} characters with the SHA-256 ${digest}]`;
}

/** Nothing for Planhold's own tools, which the server judges when they reach it. */
export async function beforeUse(use: ToolUse): Promise<GateEvent | undefined> {
  const { tool, input, kind, cwd } = use;
  if (OWN_TOOL.test(tool)) return undefined;
  if (kind === 'shell') {
    const command = commandOf(use);
    const folder = resolve(cwd, firstText(input, 'workdir', 'dir_path', 'working_directory') ?? '.');
    const action = await exact(folder === resolve(cwd) ? command : `cd ${JSON.stringify(folder)} && ${command}`);
    return { type: 'call', tool, action, command, changes: !changesNothing(command), runs: stepRunBy(command) };
  }
  const path = firstText(input, 'file_path', 'filePath', 'notebook_path', 'path');
  const isPlanFile = kind === 'write' && path !== undefined && PLAN_FILE.test(resolve(cwd, path).replaceAll('\\', '/'));
  const patched = firstText(input, 'command', 'patchText')
    ?.match(/(?<=^\*\*\* \w+ File: ).+/gm)
    ?.join(', ');
  return {
    type: 'call',
    tool,
    action: await exact(`${tool} ${JSON.stringify(input)}`),
    changes: kind !== 'read' && !isPlanFile,
    command: kind === 'other' && !patched ? firstText(input, 'command', 'sql', 'query', 'statement') : undefined,
    summary: (path ?? patched ?? firstText(input, 'pattern', 'url', 'query', 'description'))?.slice(0, MAX_ACTION),
  };
}

/** A plan that the agent submits or works on, by MCP or from the shell, becomes the one that holds it. */
export function afterUse(use: ToolUse, output: unknown): GateEvent {
  const verb = OWN_TOOL.exec(use.tool)?.[1];
  const command = use.kind === 'shell' ? commandOf(use) : '';
  if (verb === 'where_am_i' || (!verb && !worksOnPlan(command))) return { type: 'result' };
  const printed = typeof output === 'string' ? output : JSON.stringify(output ?? '');
  const named = firstText(use.input, 'plan_id') ?? command.match(/planhold (?:revise|start|run) (\S+)/)?.[1];
  return { type: 'result', plan: named?.match(/p[a-z0-9]{11}$/)?.[0] ?? PLAN_ID.exec(printed)?.[1] };
}

const STATUSES: Record<string, Todo['status']> = {
  pending: 'pending',
  blocked: 'pending',
  in_progress: 'in_progress',
  completed: 'completed',
  cancelled: 'cancelled',
  deleted: 'cancelled',
};

/** Agents agree on the shape of a to-do, and differ in what they call its title. */
export function todosIn(items: unknown): Todo[] {
  return (Array.isArray(items) ? items : []).map((item: ToolInput) => ({
    id: firstText(item, 'id', 'taskId'),
    title: firstText(item, 'content', 'subject', 'step', ...('taskId' in item ? [] : ['description'])),
    status: STATUSES[String(item.status)],
  }));
}

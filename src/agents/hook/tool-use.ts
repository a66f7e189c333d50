import type { Todo } from '../../plan/api/gate.ts';

export type ToolInput = Record<string, unknown>;

export interface ToolUse {
  tool: string;
  input: ToolInput;
  /** `read`: it changes nothing. `write`: it changes the one file that it names. `other`: it may do anything. */
  kind: 'read' | 'shell' | 'write' | 'other';
  cwd: string;
  /** The agent's own id for the call. */
  id?: string;
  /** After it has run, where the agent says. */
  durationMs?: number;
  /** Where the tool's name does not say which shell it is. */
  dialect?: 'bash' | 'powershell';
}

/** Planhold's own MCP tools, as each agent names them. */
export const OWN_TOOL =
  /^(?:mcp(?:__?|:))?(?:plugin_planhold_)?planhold(?:__?|:)(submit_plan|revise_plan|wait_for_reviewer|where_am_i|start_step|complete_step|fail_step|ask_reviewer)$/i;
export function firstText(input: ToolInput, ...names: string[]): string | undefined {
  return names.map((name) => input[name]).find((value) => typeof value === 'string' && value !== '') as
    | string
    | undefined;
}

export function commandOf({ input }: ToolUse): string {
  const command = firstText(input, 'command', 'cmd');
  if (command === undefined) throw new Error('the shell call names no command');
  return command;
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

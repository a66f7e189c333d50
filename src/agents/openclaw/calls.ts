// Which of OpenClaw's tool calls only read. Every unknown one counts as a change.
import type { GateEvent } from '../../plan/api/gate.ts';
import { beforeUse } from '../hook/before-use.ts';
import type { ToolInput, ToolUse } from '../hook/tool-use.ts';
import { PLAN_TOOL, type ToolEvent } from './host.ts';

const READS =
  /^(?:read|ls|grep|find|web_search|web_fetch|x_search|memory_(?:search|get)|sessions_(?:list|history|search|yield)|session_status|conversations_list|agents_list|get_goal|view_image|pdf|ask_user|progress_card|heartbeat_respond|tool_search|tool_describe)$/;
const READING_ACTIONS = new Map([
  ['process', /^(?:list|poll|log)$/],
  ['subagents', /^list$/],
]);

/** Models often fill optional arguments with empty values, which count as not set. */
function isSet(value: unknown): boolean {
  return !!value && (typeof value !== 'object' || Object.keys(value).length > 0);
}

/** Whether this is a plain message to the current chat. A held agent needs that to tell its user. */
function isReply({ action, ...rest }: ToolInput): boolean {
  return (
    action === 'send' &&
    Object.keys(rest).every((name) => ['message', 'text', 'final'].includes(name) || !isSet(rest[name]))
  );
}

function kindOf({ toolName, toolKind, params = {} }: ToolEvent): ToolUse['kind'] {
  if (toolName === 'exec' || toolName === 'bash') {
    // Code Mode's `exec` runs JavaScript. A call that sets a host or environment is shown to the reviewer in full.
    const { host, node, env, elevated } = params;
    const isPlain = ![host !== 'auto' && host, node, env, elevated].some(isSet);
    return isPlain && toolKind !== 'code_mode_exec' ? 'shell' : 'other';
  }
  if (toolName === 'message') return isReply(params) ? 'read' : 'other';
  return READS.test(toolName) || READING_ACTIONS.get(toolName)?.test(String(params.action)) ? 'read' : 'other';
}

/** Undefined for `plan_write`, and for `tool_call`, whose inner call reaches the hook separately. */
export async function gateEventOf(event: ToolEvent, cwd = '.'): Promise<GateEvent | undefined> {
  const { toolName: tool, params: input = {} } = event;
  return tool === PLAN_TOOL || tool === 'tool_call' ? undefined : beforeUse({ tool, input, cwd, kind: kindOf(event) });
}

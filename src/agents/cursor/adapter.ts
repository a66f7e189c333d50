import { type Adapter, type Payload, unknownEvent, useIn } from '../hook/adapter.ts';
import { afterUse } from '../hook/after-use.ts';
import { beforeUse } from '../hook/before-use.ts';
import { firstText, todosIn } from '../hook/tool-use.ts';
import { KINDS } from './tools.ts';

/** Cursor names an MCP tool without its server. */
const BARE_OWN_TOOL =
  /^MCP:(?=(?:submit_plan|revise_plan|wait_for_reviewer|where_am_i|(?:start|complete|fail)_step|ask_reviewer)$)/;

function origin(payload: Payload): ReturnType<Adapter['origin']> {
  const [root] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  return { session: firstText(payload, 'conversation_id'), cwd: root ?? process.cwd() };
}

export const adapter: Adapter = {
  name: 'Cursor',
  origin,
  informs: ({ hook_event_name }) => hook_event_name === 'postToolUse',

  event(payload) {
    if (payload.hook_event_name === 'beforeSubmitPrompt') return { type: 'prompt' };
    const given = useIn(payload, KINDS, origin(payload).cwd);
    const use = { ...given, tool: given.tool.replace(BARE_OWN_TOOL, 'MCP:planhold:') };
    if (payload.hook_event_name === 'postToolUse') return afterUse(use, payload.tool_output);
    if (payload.hook_event_name !== 'preToolUse') return unknownEvent(payload);
    if (use.tool !== 'TodoWrite') return beforeUse(use);
    return { type: 'todos', todos: todosIn(use.input.todos), merge: use.input.merge === true };
  },

  reply(payload, verdict) {
    if (payload.hook_event_name === 'beforeSubmitPrompt') return { continue: true };
    if (this.informs(payload))
      return { additional_context: (verdict.allowed ? verdict.news : verdict.reason) ?? undefined };
    return verdict.allowed ? {} : { permission: 'deny', user_message: verdict.reason, agent_message: verdict.reason };
  },
};

// OpenCode has plugins, not hooks. The one that `connect` writes sends these payloads.

import { type Adapter, originOf, type ToolKinds, unknownEvent, useIn } from '../hook/adapter.ts';
import { afterUse, beforeUse, firstText, todosIn } from '../hook/tool-use.ts';

const KINDS: ToolKinds = {
  shell: /^(?:bash|shell)$/,
  write: /^(?:write|edit|multiedit)$/,
  read: /^(?:read|glob|grep|list|lsp|webfetch|websearch|codesearch|todoread|task|skill|question|plan_enter|invalid)$/,
};

export const adapter: Adapter = {
  name: 'OpenCode',
  origin: originOf,
  informs: ({ hook_event_name }) => hook_event_name !== 'before',

  event(payload) {
    if (payload.hook_event_name === 'prompt') return { type: 'prompt' };
    const use = useIn(payload, KINDS);
    if (payload.hook_event_name === 'after') return afterUse(use, payload.tool_response);
    if (payload.hook_event_name !== 'before') return unknownEvent(payload);
    const text = firstText(use.input, 'plan');
    if (use.tool === 'submit_plan' || use.tool === 'plan_exit') return { type: 'plan', text: text ?? '' };
    return use.tool === 'todowrite' ? { type: 'todos', todos: todosIn(use.input.todos) } : beforeUse(use);
  },

  reply: (_payload, verdict) => verdict,
};

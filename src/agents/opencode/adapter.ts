// OpenCode has plugins, not hooks. The one that `connect` writes sends these payloads.

import { type Adapter, originOf, unknownEvent, useIn } from '../hook/adapter.ts';
import { afterUse } from '../hook/after-use.ts';
import { beforeUse } from '../hook/before-use.ts';
import { firstText, todosIn } from '../hook/tool-use.ts';
import { KINDS } from './tools.ts';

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

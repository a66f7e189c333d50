// OpenCode has plugins, not hooks. The one that `connect` writes sends these payloads.

import type { Usage } from '../../plan/model/observed.ts';
import { type Adapter, originOf, stopEvent, unknownEvent, useIn } from '../hook/adapter.ts';
import { afterUse, endingOf } from '../hook/after-use.ts';
import { beforeUse } from '../hook/before-use.ts';
import { promptEvent } from '../hook/prompt.ts';
import { firstText, todosIn } from '../hook/tool-use.ts';
import { KINDS } from './tools.ts';

const PLAN_TOOLS = ['submit_plan', 'plan_exit'];

export const adapter: Adapter = {
  name: 'OpenCode',
  origin: originOf,
  informs: ({ hook_event_name }) => hook_event_name === 'after' || hook_event_name === 'prompt',

  event(payload) {
    if (payload.hook_event_name === 'prompt') return promptEvent(payload.prompt);
    if (payload.hook_event_name === 'idle')
      return { ...stopEvent(payload, 'message'), usage: payload.usage as Usage | undefined };
    if (payload.hook_event_name !== 'before' && payload.hook_event_name !== 'after') return unknownEvent(payload);
    const use = useIn(payload, KINDS);
    if (payload.hook_event_name === 'after')
      return afterUse(
        use,
        payload.tool_response,
        endingOf(use.kind === 'shell' ? payload.exit_code : 0, payload.tool_response),
      );
    const text = firstText(use.input, 'plan');
    if (PLAN_TOOLS.includes(use.tool)) return { type: 'plan', text: text ?? '' };
    return use.tool === 'todowrite' ? { type: 'todos', todos: todosIn(use.input.todos) } : beforeUse(use);
  },

  reply: (_payload, verdict) => verdict,
};

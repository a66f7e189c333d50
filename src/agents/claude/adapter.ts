import { readFileSync } from 'node:fs';
import {
  type Adapter,
  contextReply,
  objectIn,
  originOf,
  permissionDenial,
  unknownEvent,
  useIn,
} from '../hook/adapter.ts';
import { afterUse } from '../hook/after-use.ts';
import { beforeUse } from '../hook/before-use.ts';
import { firstText, type ToolInput, todosIn } from '../hook/tool-use.ts';
import { KINDS } from './tools.ts';

const TELLING = ['PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit'];

function planIn(input: ToolInput): string {
  const file = firstText(input, 'planFilePath');
  return firstText(input, 'plan') ?? (file ? readFileSync(file, 'utf8') : '');
}

export const adapter: Adapter = {
  name: 'Claude Code',
  origin: originOf,
  informs: ({ hook_event_name }) => TELLING.includes(String(hook_event_name)),

  event(payload) {
    if (payload.hook_event_name === 'UserPromptSubmit') {
      // A background task's result also arrives as a prompt, but the user did not write it.
      return { type: /^\s*<task-notification/.test(String(payload.prompt)) ? 'result' : 'prompt' };
    }
    const use = useIn(payload, KINDS);
    const { tool, input } = use;
    switch (payload.hook_event_name) {
      case 'PreToolUse':
        if (tool === 'ExitPlanMode') return { type: 'plan', text: planIn(input) };
        return tool === 'TodoWrite' ? { type: 'todos', todos: todosIn(input.todos) } : beforeUse(use);
      case 'PostToolUse':
        if (tool !== 'TaskCreate' && tool !== 'TaskUpdate') return afterUse(use, payload.tool_response);
        return {
          type: 'todos',
          merge: true,
          todos: todosIn([{ ...input, ...objectIn(objectIn(payload.tool_response).task) }]),
        };
      case 'PostToolUseFailure':
        return afterUse(use, payload.error);
      default:
        return unknownEvent(payload);
    }
  },

  reply(payload, verdict) {
    if (this.informs(payload)) return contextReply(payload, verdict);
    if (!verdict.allowed) return permissionDenial(verdict.reason);
    if (payload.tool_name !== 'ExitPlanMode') return undefined;
    // The reviewer approved the plan, so skip Claude Code's own prompt. It ignores an "allow" without the input.
    return {
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'allow',
        updatedInput: payload.tool_input,
      },
    };
  },
};

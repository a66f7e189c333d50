import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import {
  type Adapter,
  type HookSettings,
  type Origin,
  originOf,
  type Payload,
  unknownEvent,
  useIn,
} from '../hook/adapter.ts';
import { afterUse, type Ending, endingOf, textOf } from '../hook/after-use.ts';
import { beforeUse } from '../hook/before-use.ts';
import { promptEvent } from '../hook/prompt.ts';
import { firstText, type ToolUse, todosIn } from '../hook/tool-use.ts';
import { KINDS } from './tools.ts';

/** Cursor names an MCP tool without its server. */
const BARE_OWN_TOOL =
  /^MCP:(?=(?:submit_plan|revise_plan|wait_for_reviewer|where_am_i|(?:start|complete|fail)_step|ask_reviewer)$)/;

const TOOL_EVENTS = ['preToolUse', 'postToolUse', 'postToolUseFailure'];
/** In a shell call's output, which is JSON in a string. */
const EXIT_CODE = /"exitCode": ?(-?\d+)/;
const OWN_HOOK = /hook(?:\.cjs)?\W+cursor\b/;

function origin(payload: Payload): Origin {
  const [root] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  return {
    ...originOf(payload),
    session: firstText(payload, 'conversation_id'),
    cwd: firstText(payload, 'cwd') ?? root ?? process.cwd(),
  };
}

function endingIn({ kind }: ToolUse, output: unknown): Ending {
  const code = kind === 'shell' ? EXIT_CODE.exec(textOf(output))?.[1] : '0';
  return endingOf(code && Number(code), output);
}

/** If both Cursor's and Claude Code's hook asked for one call, its confirmation would be needed twice. */
export function hasOwnHook(payload: Payload, { env }: HookSettings): boolean {
  const folders: string[] = [
    ...(Array.isArray(payload.workspace_roots) ? payload.workspace_roots : []),
    env.HOME ?? homedir(),
  ];
  return folders
    .map((folder) => join(folder, '.cursor', 'hooks.json'))
    .some((file) => existsSync(file) && OWN_HOOK.test(readFileSync(file, 'utf8')));
}

export const adapter: Adapter = {
  name: 'Cursor',
  origin,
  informs: ({ hook_event_name }) => hook_event_name === 'postToolUse',

  event(payload) {
    if (payload.hook_event_name === 'beforeSubmitPrompt') return promptEvent(payload.prompt);
    if (payload.hook_event_name === 'stop') return { type: 'stop' };
    if (payload.hook_event_name === 'sessionEnd') return { type: 'end' };
    if (!TOOL_EVENTS.includes(String(payload.hook_event_name))) return unknownEvent(payload);
    const given = useIn(payload, KINDS, origin(payload).cwd);
    const use = { ...given, tool: given.tool.replace(BARE_OWN_TOOL, 'MCP:planhold:') };
    if (payload.hook_event_name === 'postToolUse')
      return afterUse(use, payload.tool_output, endingIn(use, payload.tool_output));
    if (payload.hook_event_name === 'postToolUseFailure') {
      return afterUse(use, payload.error_message, {
        outcome: payload.is_interrupt ? 'interrupted' : 'failed',
        error: textOf(payload.error_message),
      });
    }
    if (use.tool !== 'TodoWrite') return beforeUse(use);
    return { type: 'todos', todos: todosIn(use.input.todos), merge: use.input.merge === true };
  },

  reply(payload, verdict, settings) {
    if (payload.hook_event_name === 'beforeSubmitPrompt') return { continue: true };
    if (this.informs(payload, settings))
      return { additional_context: (verdict.allowed ? verdict.news : verdict.reason) ?? undefined };
    return verdict.allowed ? {} : { permission: 'deny', user_message: verdict.reason, agent_message: verdict.reason };
  },
};

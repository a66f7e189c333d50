import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  type Adapter,
  contextReply,
  originOf,
  type Payload,
  type ToolKinds,
  unknownEvent,
  useIn,
} from '../hook/adapter.ts';
import { afterUse, beforeUse, firstText, type ToolUse, todosIn } from '../hook/tool-use.ts';

/** Matches "plan": { "directory": "docs/plans" } in settings.json. */
const PLAN_DIR = /"plan"\s*:\s*\{[^}]*"directory"\s*:\s*"([^"]+)"/;
const KINDS: ToolKinds = {
  shell: /^run_shell_command$/,
  write: /^(?:write_file|replace)$/,
  read: /^(?:read_file|read_many_files|glob|grep_search|list_directory|google_web_search|web_fetch|ask_user|activate_skill|get_internal_docs|enter_plan_mode|update_topic|complete_task|list_mcp_resources|read_mcp_resource|tracker_\w+)$/,
};

/** The call gives only the plan's file name. The folder is beside the transcripts, unless the settings name another. */
function planIn(payload: Payload, { input, cwd }: ToolUse): string {
  const name = firstText(input, 'plan_filename', 'plan_path') ?? '';
  const temporary = dirname(dirname(firstText(payload, 'transcript_path') ?? ''));
  const settings = [join(cwd, '.gemini', 'settings.json'), join(temporary, '..', '..', 'settings.json')].filter(
    existsSync,
  );
  const moved = settings.flatMap((file) => PLAN_DIR.exec(readFileSync(file, 'utf8'))?.[1] ?? []);
  const folder = moved[0] ? resolve(cwd, moved[0]) : join(temporary, String(payload.session_id), 'plans');
  return readFileSync(join(folder, basename(name)), 'utf8');
}

export const adapter: Adapter = {
  name: 'Gemini CLI',
  origin: originOf,
  informs: ({ hook_event_name }) => hook_event_name === 'AfterTool' || hook_event_name === 'BeforeAgent',

  event(payload) {
    if (payload.hook_event_name === 'BeforeAgent') return { type: 'prompt' };
    const use = useIn(payload, KINDS);
    if (payload.hook_event_name === 'AfterTool') return afterUse(use, payload.tool_response);
    if (payload.hook_event_name !== 'BeforeTool') return unknownEvent(payload);
    if (use.tool === 'exit_plan_mode') return { type: 'plan', text: planIn(payload, use) };
    return use.tool === 'write_todos' ? { type: 'todos', todos: todosIn(use.input.todos) } : beforeUse(use);
  },

  reply(payload, verdict) {
    if (this.informs(payload)) return contextReply(payload, verdict);
    return verdict.allowed ? undefined : { decision: 'deny', reason: verdict.reason };
  },
};

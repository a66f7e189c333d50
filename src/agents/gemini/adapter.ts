import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  type Adapter,
  contextReply,
  objectIn,
  onlyInforms,
  originOf,
  type Payload,
  stopEvent,
  unknownEvent,
  useIn,
} from '../hook/adapter.ts';
import { afterUse, type Ending, endingOf, textOf } from '../hook/after-use.ts';
import { beforeUse } from '../hook/before-use.ts';
import { promptEvent } from '../hook/prompt.ts';
import { firstText, type ToolUse, todosIn } from '../hook/tool-use.ts';
import { KINDS } from './tools.ts';

/** Matches "plan": { "directory": "docs/plans" } in settings.json. */
const PLAN_DIR = /"plan"\s*:\s*\{[^}]*"directory"\s*:\s*"([^"]+)"/;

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

/** A shell call's text has this line only if it failed. */
const EXIT_CODE = /^Exit Code: (\d+)$/m;

function endingIn({ tool_response }: Payload): Ending {
  const { error, llmContent } = objectIn(tool_response);
  const code = EXIT_CODE.exec(textOf(llmContent))?.[1];
  if (code === undefined && error) return { outcome: 'failed', error: textOf(objectIn(error).message ?? error) };
  return endingOf(Number(code ?? 0), llmContent);
}

export const adapter: Adapter = {
  name: 'Gemini CLI',
  origin: originOf,
  informs: ({ hook_event_name }) => hook_event_name === 'AfterTool' || hook_event_name === 'BeforeAgent',

  event(payload) {
    if (payload.hook_event_name === 'BeforeAgent') return promptEvent(payload.prompt);
    if (payload.hook_event_name === 'AfterAgent') return stopEvent(payload, 'prompt_response');
    if (payload.hook_event_name === 'SessionEnd') return payload.reason === 'clear' ? undefined : { type: 'end' };
    if (payload.hook_event_name !== 'BeforeTool' && payload.hook_event_name !== 'AfterTool')
      return unknownEvent(payload);
    const use = useIn(payload, KINDS);
    if (payload.hook_event_name === 'AfterTool') return afterUse(use, payload.tool_response, endingIn(payload));
    if (use.tool === 'exit_plan_mode') return { type: 'plan', text: planIn(payload, use) };
    return use.tool === 'write_todos' ? { type: 'todos', todos: todosIn(use.input.todos) } : beforeUse(use);
  },

  reply(payload, verdict, settings) {
    if (this.informs(payload, settings)) return contextReply(payload, verdict);
    return verdict.allowed || (onlyInforms(payload) && payload.hook_event_name !== 'BeforeTool')
      ? undefined
      : { decision: 'deny', reason: verdict.reason };
  },
};

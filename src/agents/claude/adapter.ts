import type { GateEvent } from '../../plan/api/gate.ts';
import {
  type Adapter,
  contextReply,
  type HookSettings,
  objectIn,
  onlyInforms,
  originOf,
  type Payload,
  permissionDenial,
  stopEvent,
  unknownEvent,
  useIn,
} from '../hook/adapter.ts';
import { afterUse, type Ending } from '../hook/after-use.ts';
import type { GateVerdict } from '../hook/ask-gate.ts';
import { beforeUse } from '../hook/before-use.ts';
import { promptEvent, promptHash } from '../hook/prompt.ts';
import { type ToolUse, todosIn } from '../hook/tool-use.ts';
import { planIn, replyBeforeExit, replyToPermissionRequest } from './plan-exit.ts';
import { KINDS, QUICK_READS } from './tools.ts';
import { ancestorsIn, lastWordsIn, saidIn, usageIn } from './transcript.ts';

const CARRY_NEWS = ['PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit'];
const PLAN_EXIT = 'ExitPlanMode';
const TIMER_TOOLS = ['CronCreate', 'ScheduleWakeup'];
/** A background task's result arrives as a prompt too. */
const NOTIFICATION = /^\s*<task-notification/;

/** A failed command's error begins with this. */
const EXIT_CODE = /^Exit code (\d+)/;

const toolUse = (payload: Payload): ToolUse => useIn(payload, KINDS);

function beforeTool(use: ToolUse): GateEvent | Promise<GateEvent | undefined> {
  if (use.tool === PLAN_EXIT) return { type: 'plan', text: planIn(use.input) };
  return use.tool === 'TodoWrite' ? { type: 'todos', todos: todosIn(use.input.todos) } : beforeUse(use);
}

function saidBefore({ kind }: ToolUse, payload: Payload): string | undefined {
  return kind === 'read' || payload.agent_id ? undefined : saidIn(payload.transcript_path);
}

function afterTool(payload: Payload): GateEvent {
  const [use, output] = [toolUse(payload), payload.tool_response];
  const { tool, input } = use;
  const { task, interrupted, backgroundTaskId } = objectIn(output);
  if (tool === 'TaskCreate' || tool === 'TaskUpdate') {
    return { type: 'todos', merge: true, todos: todosIn([{ ...input, ...objectIn(task) }]) };
  }
  if (tool === PLAN_EXIT) return { type: 'result', hasPlan: true };
  if (TIMER_TOOLS.includes(tool)) return { type: 'result', timers: [promptHash(input.prompt)] };
  const outcome: Ending['outcome'] = interrupted ? 'interrupted' : backgroundTaskId ? 'unknown' : 'ok';
  const exitCode = use.kind === 'shell' && outcome === 'ok' ? 0 : undefined;
  return afterUse(use, output, { outcome, exitCode, said: saidBefore(use, payload) });
}

function afterFailure(payload: Payload): GateEvent {
  const [use, error] = [toolUse(payload), String(payload.error ?? '')];
  const code = EXIT_CODE.exec(error)?.[1];
  return afterUse(use, error, {
    outcome: payload.is_interrupt ? 'interrupted' : 'failed',
    exitCode: code === undefined ? undefined : Number(code),
    error,
    said: saidBefore(use, payload),
  });
}

function afterTurn(payload: Payload, { wakes, env }: HookSettings): GateEvent | undefined {
  // Without a terminal the process ends with its turn, so there is nothing to wake.
  if (wakes)
    return env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk')
      ? undefined
      : { type: 'idle', waiter: `${process.pid} ${Date.now()}` };
  const crons: unknown[] = Array.isArray(payload.session_crons) ? payload.session_crons : [];
  return {
    ...stopEvent(payload, 'last_assistant_message'),
    usage: usageIn(payload.transcript_path),
    timers: crons.map((cron) => promptHash(objectIn(cron).prompt)),
  };
}

function informs({ hook_event_name: event, tool_name: tool }: Payload, settings: HookSettings): boolean {
  if (settings.isQuiet || settings.onlyNotifies) return false;
  const isQuickRead = event === 'PreToolUse' && settings.handsOver && QUICK_READS.includes(String(tool));
  return Boolean(settings.wakes || isQuickRead || CARRY_NEWS.includes(String(event)));
}

/** Shows in the terminal as a desktop notification (OSC 9). */
function notification(verdict: GateVerdict): object | undefined {
  if (verdict.allowed || verdict.cause !== 'waiting' || !verdict.url) return undefined;
  return { terminalSequence: `\x1b]9;Claude Code waits for you in Planhold: ${new URL('..', verdict.url)}\x07` };
}

export const adapter: Adapter = {
  name: 'Claude Code',
  origin: (payload, { env }) => ({
    ...originOf(payload),
    pid: env.CLAUDE_PID,
    ancestors: () => ancestorsIn(payload.transcript_path),
  }),
  informs,
  // While this event waits the terminal's own dialog shows, and a yes there would win.
  mostSeconds: ({ hook_event_name }) => (hook_event_name === 'PermissionRequest' ? 0 : undefined),
  lastWords: async (payload) => (payload.agent_id ? undefined : lastWordsIn(payload.transcript_path)),

  event(payload, settings) {
    switch (payload.hook_event_name) {
      case 'PreToolUse':
        return beforeTool(toolUse(payload));
      case 'PreSkillShellCommand':
        return beforeUse(
          toolUse({ ...payload, tool_name: payload.tool_name === 'PowerShell' ? 'PowerShell' : 'Bash' }),
        );
      case 'PermissionRequest':
        return payload.tool_name === PLAN_EXIT ? beforeTool(toolUse(payload)) : undefined;
      case 'PostToolUse':
        return afterTool(payload);
      case 'PostToolUseFailure':
        return afterFailure(payload);
      case 'PermissionDenied':
        return undefined;
      case 'UserPromptSubmit': {
        const isTyped = (payload.source ?? 'user') === 'user' && !NOTIFICATION.test(String(payload.prompt));
        return isTyped ? promptEvent(payload.prompt) : { type: 'result' };
      }
      case 'Interrupt':
        return payload.source === 'user' ? { type: 'interrupt' } : undefined;
      case 'Stop':
        return afterTurn(payload, settings);
      case 'SessionEnd':
        // A cleared conversation goes on under another id.
        return payload.reason === 'clear' ? undefined : { type: 'end' };
      default:
        return unknownEvent(payload);
    }
  },

  reply(payload, verdict, settings) {
    const { hook_event_name: event, tool_name: tool } = payload;
    if (settings.onlyNotifies) return notification(verdict);
    if (settings.isQuiet) return undefined;
    if (settings.wakes) return (verdict.allowed && verdict.news) || undefined;
    if (informs(payload, settings) && (verdict.allowed || event !== 'PreToolUse'))
      return contextReply(payload, verdict);
    if (event === 'PermissionRequest')
      return tool === PLAN_EXIT ? replyToPermissionRequest(payload, verdict) : undefined;
    if (event === 'PreToolUse' && tool === PLAN_EXIT) return replyBeforeExit(payload, verdict, settings);
    // Never "ask": a yes in the terminal would then let a held call through.
    const isSkill = event === 'PreSkillShellCommand';
    if (verdict.allowed || (onlyInforms(payload) && event !== 'PreToolUse' && !isSkill)) return undefined;
    return permissionDenial(verdict.reason, isSkill ? event : undefined);
  },
};

import type { GateEvent } from '../../plan/api/gate.ts';
import type { GateVerdict } from './ask-gate.ts';
import { firstText, type ToolInput, type ToolUse } from './tool-use.ts';

/** What an agent sends to its hook. */
export type Payload = ToolInput;

/** How the hook was started. Settings that the first release wrote pass no flag. */
export interface HookSettings {
  env: NodeJS.ProcessEnv;
  /** `--handover`: a PermissionRequest hook is set up too, and answers for an approved plan. */
  handsOver?: boolean;
  /** `--notify`: this hook runs beside the one that waits, and only tells the terminal so. */
  onlyNotifies?: boolean;
  /** `--quiet`: the agent does not wait for this hook, so it can tell the model nothing. */
  isQuiet?: boolean;
  /** `--wake`: this hook outlasts the turn, and starts another when a reviewer has news. */
  wakes?: boolean;
}

export interface Origin {
  session: string | undefined;
  worker?: string;
  cwd: string;
  /** The id of the agent's process, which outlasts a cleared conversation. */
  pid?: string;
  /** Set where this payload says that the conversation has just begun. */
  start?: 'clear' | 'fork' | 'other';
  /** The conversations that the transcript says this one came from. Nothing while there is no transcript. */
  ancestors?: () => string[] | undefined;
}

/** One agent's dialect: how to read what it sends, and how to answer so that it obeys. */
export interface Adapter {
  /** As the inbox shows it. */
  name: string;
  origin: (payload: Payload, settings: HookSettings) => Origin;
  /** Nothing where the gate need not hear of it. */
  event: (payload: Payload, settings: HookSettings) => GateEvent | undefined | Promise<GateEvent | undefined>;
  /** Whether the reply to this payload can carry news to the model. */
  informs: (payload: Payload, settings: HookSettings) => boolean;
  /** Nothing leaves the call to the agent's own permissions. */
  reply: (payload: Payload, verdict: GateVerdict, settings: HookSettings) => object | string | undefined;
  /** How long this payload may wait for a reviewer, where the agent would not wait for the hook. */
  mostSeconds?: (payload: Payload) => number | undefined;
  /** What the agent said before this call. */
  lastWords?: (payload: Payload) => Promise<string | undefined>;
}

export type ToolKinds = Record<Exclude<ToolUse['kind'], 'other'>, RegExp>;

export function objectIn(value: unknown): ToolInput {
  return typeof value === 'object' && value !== null ? (value as ToolInput) : { value };
}

export function originOf(payload: Payload): Origin {
  const { hook_event_name, source } = payload;
  const start = source === 'clear' || source === 'fork' ? source : 'other';
  return {
    session: firstText(payload, 'session_id'),
    worker: firstText(payload, 'agent_id'),
    cwd: firstText(payload, 'cwd') ?? process.cwd(),
    start: hook_event_name === 'SessionStart' ? start : undefined,
  };
}

export function useIn(payload: Payload, kinds: ToolKinds, cwd = originOf(payload).cwd): ToolUse {
  const tool = firstText(payload, 'tool_name');
  if (!tool) throw new Error('the hook was sent no tool name.');
  const kind = (['shell', 'read', 'write'] as const).find((name) => kinds[name].test(tool)) ?? 'other';
  const durationMs = [payload.duration_ms, payload.duration].find(
    (ms): ms is number => typeof ms === 'number' && ms >= 0,
  );
  return {
    tool,
    kind,
    cwd,
    input: objectIn(payload.tool_input),
    id: firstText(payload, 'tool_use_id'),
    durationMs: durationMs && Math.round(durationMs),
  };
}

/** An event that only informs is never an error. One that may be about to run something is refused. */
export function onlyInforms(payload: Payload): boolean {
  const namesCall = ['tool_name', 'tool_input', 'command'].some((name) => name in payload);
  return typeof payload.hook_event_name === 'string' && !namesCall;
}

export function unknownEvent(payload: Payload): undefined {
  if (onlyInforms(payload)) return undefined;
  throw new Error(`the hook does not know the event ${JSON.stringify(payload.hook_event_name)}.`);
}

/** The end of a turn, for an agent whose payload has its last words under one of `fields`. */
export function stopEvent(payload: Payload, ...fields: string[]): GateEvent & { type: 'stop' } {
  return { type: 'stop', message: firstText(payload, ...fields) };
}

/** The reply that Claude Code, Codex and Gemini CLI all take for telling the model something. */
export function contextReply(payload: Payload, verdict: GateVerdict): object | undefined {
  const additionalContext = verdict.allowed ? verdict.news : verdict.reason;
  return additionalContext
    ? { hookSpecificOutput: { hookEventName: payload.hook_event_name, additionalContext } }
    : undefined;
}

/** The refusal that Claude Code and Codex share. */
export function permissionDenial(permissionDecisionReason: string, hookEventName = 'PreToolUse'): object {
  return { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason } };
}

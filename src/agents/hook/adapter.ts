import type { GateEvent } from '../../plan/api/gate.ts';
import type { GateVerdict } from './ask-gate.ts';
import { firstText, type ToolInput, type ToolUse } from './tool-use.ts';

/** What an agent sends to its hook. */
export type Payload = ToolInput;

/** One agent's dialect: how to read what it sends, and how to answer so that it obeys. */
export interface Adapter {
  /** As the inbox shows it. */
  name: string;
  origin: (payload: Payload) => { session: string | undefined; worker?: string; cwd: string };
  /** Nothing where the gate need not hear of it. */
  event: (payload: Payload) => GateEvent | undefined | Promise<GateEvent | undefined>;
  /** Whether the reply to this payload can carry news to the model. */
  informs: (payload: Payload) => boolean;
  /** Nothing leaves the call to the agent's own permissions. */
  reply: (payload: Payload, verdict: GateVerdict) => object | undefined;
}

export type ToolKinds = Record<Exclude<ToolUse['kind'], 'other'>, RegExp>;

export function objectIn(value: unknown): ToolInput {
  return typeof value === 'object' && value !== null ? (value as ToolInput) : { value };
}

export function originOf(payload: Payload): ReturnType<Adapter['origin']> {
  const session = firstText(payload, 'session_id');
  return { session, worker: firstText(payload, 'agent_id'), cwd: firstText(payload, 'cwd') ?? process.cwd() };
}

export function useIn(payload: Payload, kinds: ToolKinds, cwd = originOf(payload).cwd): ToolUse {
  const tool = firstText(payload, 'tool_name');
  if (!tool) throw new Error('the hook was sent no tool name.');
  const kind = (['shell', 'read', 'write'] as const).find((name) => kinds[name].test(tool)) ?? 'other';
  return { tool, kind, cwd, input: objectIn(payload.tool_input) };
}

export function unknownEvent(payload: Payload): never {
  throw new Error(`the hook does not know the event ${JSON.stringify(payload.hook_event_name)}.`);
}

/** The reply that Claude Code, Codex and Gemini CLI all take for telling the model something. */
export function contextReply(payload: Payload, verdict: GateVerdict): object | undefined {
  const additionalContext = verdict.allowed ? verdict.news : verdict.reason;
  return additionalContext
    ? { hookSpecificOutput: { hookEventName: payload.hook_event_name, additionalContext } }
    : undefined;
}

/** The refusal that Claude Code and Codex share. */
export function permissionDenial(permissionDecisionReason: string): object {
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason } };
}

// The part of OpenClaw's plugin API that Planhold uses, as of 2026.9.6. OpenClaw may leave out any field of a context.
import type { ToolInput } from '../hook/tool-use.ts';

export interface SessionContext {
  agentId?: string;
  sessionKey?: string;
  sessionId?: string;
  workspaceDir?: string;
}

export interface ToolContext extends SessionContext {
  messageChannel?: string;
  agentAccountId?: string;
  nativeChannelId?: string;
  deliveryContext?: { channel?: string; to?: string; accountId?: string; threadId?: string | number };
}

export interface TurnContext extends SessionContext {
  trigger?: string;
  inputProvenance?: { kind?: string };
}

export interface ToolEvent {
  toolName: string;
  params?: ToolInput;
  toolKind?: string;
  toolCallId?: string;
}

export interface SpawnContext {
  requesterSessionKey?: string;
}

export interface SubagentEnd {
  targetSessionKey: string;
  outcome?: string;
  error?: string;
}

export interface ToolResult {
  content: { type: 'text'; text: string }[];
  details: object;
}

export interface Hooks {
  before_prompt_build(event: { prompt?: string }, context: TurnContext): Promise<{ prependContext: string }>;
  before_tool_call(
    event: ToolEvent,
    context: SessionContext & { abortSignal?: AbortSignal },
  ): Promise<{ block: true; blockReason: string } | undefined>;
  after_tool_call(
    event: ToolEvent & { result?: unknown; error?: string; durationMs?: number },
    context: SessionContext,
  ): Promise<void>;
  agent_end(
    event: { messages?: { role?: string; content?: string | { text?: string }[] }[] },
    context: SessionContext,
  ): Promise<void>;
  after_compaction(event: unknown, context: SessionContext): void;
  message_sending(
    event: { content?: string },
    context: SessionContext,
  ): Promise<{ cancel: true; cancelReason: string } | undefined>;
  subagent_spawned(event: { childSessionKey: string; label?: string }, context: SpawnContext): Promise<void>;
  subagent_ended(event: SubagentEnd, context: SpawnContext): Promise<void>;
}

export interface Host {
  pluginConfig?: Record<string, unknown>;
  config?: unknown;
  logger?: { warn(text: string): void };
  on<Name extends keyof Hooks>(name: Name, handler: Hooks[Name], options?: { timeoutMs: number }): void;
  registerTool(factory: (context: ToolContext) => object, options: { name: string }): void;
  registerService(service: { id: string; start(context: { stateDir: string }): void; stop(): void }): void;
  runtime: {
    agent?: {
      resolveAgentDir(config: unknown, agentId: string): string;
      session: { getSessionEntry(of: { agentId?: string; sessionKey: string }): { spawnedBy?: string } | undefined };
    };
    subagent: { run(turn: { sessionKey: string; message: string; deliver: boolean }): Promise<unknown> };
    system: {
      enqueueSystemEvent(text: string, to: { sessionKey: string; agentId?: string }): unknown;
      requestHeartbeat(wake: object): unknown;
    };
  };
}

export const PLAN_TOOL = 'plan_write';

/** Keys read `agent:<agentId>:<name>`. */
export function agentOf(sessionKey: string): string | undefined {
  return /^agent:([^:]+):/.exec(sessionKey)?.[1];
}

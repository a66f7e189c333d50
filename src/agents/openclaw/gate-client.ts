// Sends an OpenClaw session's events to the server's gate.

import type { PlanholdClient } from '../../client/api.ts';
import type { GateEvent, PlanVersion } from '../../plan/api/gate.ts';
import { askGate, failure, type GateOptions, type GateVerdict } from '../hook/ask-gate.ts';
import { isOnThisMachine } from '../hook/private-text.ts';
import { branchOf } from '../hook/project.ts';
import { agentOf, type Host } from './host.ts';
import type { PluginMemory } from './memory.ts';
import { readSettings, type Settings } from './settings.ts';

/** With `mayStart`, it starts the local server if none is running. */
export type Connect = (settings: Settings, mayStart: boolean) => Promise<PlanholdClient>;

export interface Origin {
  /** The top-level session, which owns the plans. */
  session: string;
  worker?: string;
}

export interface AskOptions extends Partial<GateOptions> {
  informs?: boolean;
  /** The answer is not needed to go on, so no server is started for it and the timeout is short. */
  isOptional?: boolean;
}

const MAX_NESTING = 16;
const OPTIONAL_ANSWER_MS = 3000;

export class GateClient {
  readonly host: Host;
  readonly memory: PluginMemory;
  private readonly connect: Connect;

  constructor(host: Host, memory: PluginMemory, connect: Connect) {
    this.host = host;
    this.memory = memory;
    this.connect = connect;
  }

  /** Throws if a sub-agent's parent is unknown: treated as its own session, it would escape the parent's holds. */
  originOf(sessionKey: string | undefined): Origin {
    if (!sessionKey) throw new Error('OpenClaw did not say which session this is.');
    let session = sessionKey;
    for (let depth = 0; depth < MAX_NESTING; depth += 1) {
      const parent = this.parentOf(session);
      if (!parent && session.includes(':subagent:')) break;
      if (!parent) return session === sessionKey ? { session } : { session, worker: workerName(sessionKey) };
      session = parent;
    }
    throw new Error('OpenClaw did not say which session started this sub-agent.');
  }

  /** Never throws. If a held call's wait times out, the waker goes on watching the plan. */
  async ask(sessionKey: string | undefined, event: GateEvent, askOptions: AskOptions = {}): Promise<GateVerdict> {
    try {
      const { informs, isOptional, ...options } = askOptions;
      const settings = readSettings(this.host.pluginConfig);
      const origin = this.originOf(sessionKey);
      const project = settings.project ?? `openclaw-${agentOf(origin.session) ?? 'main'}`;
      const known = this.memory.of(origin.session);
      const { lastPlan, workspaceDir: folder } = known;
      const workspace = folder ? { root: folder, folder, branch: branchOf(folder) } : undefined;
      const sendsCode = isOnThisMachine(settings.url ?? process.env.PLANHOLD_URL);
      const onLastPlan = (plan: PlanVersion | null): void => {
        known.lastPlan = plan ?? undefined;
      };
      const verdict = await askGate(
        () => this.connect(settings, !isOptional),
        { agent: 'OpenClaw', ...origin, project, workspace, lastPlan, several: true, event, informs },
        {
          seconds: settings.waitSeconds,
          answerMs: isOptional ? OPTIONAL_ANSWER_MS : undefined,
          sendsCode,
          onLastPlan,
          ...options,
        },
      );
      if (event.type === 'call' && !verdict.allowed && verdict.plan && verdict.seq)
        this.memory.waker?.watch({ session: origin.session, plan: verdict.plan, seq: verdict.seq });
      return verdict;
    } catch (error) {
      return failure(error);
    }
  }

  private parentOf(sessionKey: string): string | undefined {
    const known = this.memory.of(sessionKey);
    known.parent ??= this.host.runtime.agent?.session.getSessionEntry({
      agentId: agentOf(sessionKey),
      sessionKey,
    })?.spawnedBy;
    return known.parent === sessionKey ? undefined : known.parent;
  }
}

function workerName(sessionKey: string): string {
  return `sub-agent ${sessionKey.split(':').at(-1)?.slice(0, 8)}`;
}

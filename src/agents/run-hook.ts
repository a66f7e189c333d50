// One run of a hook: a payload in, a reply out. It starts on every tool call, so it loads one adapter and little else.

import type { PlanholdClient } from '../client/api.ts';
import { PlanholdError } from '../client/errors.ts';
import type { GateRequest } from '../plan/api/gate.ts';
import type { CallCheckpoints, CheckpointSettings } from './checkpoints/around-calls.ts';
import type { Adapter, HookSettings, Payload } from './hook/adapter.ts';
import { askGate, failure, type GateOptions, type GateVerdict } from './hook/ask-gate.ts';
import { ConversationMemory } from './hook/memory.ts';
import { branchOf, commitOf, nameOfRoot } from './hook/project.ts';
import { MAX_WAIT_SECONDS } from './hook/timeouts.ts';

const ADAPTERS = {
  claude: () => import('./claude/adapter.ts'),
  codex: () => import('./codex/adapter.ts'),
  gemini: () => import('./gemini/adapter.ts'),
  opencode: () => import('./opencode/adapter.ts'),
  cursor: () => import('./cursor/adapter.ts'),
} satisfies Record<string, () => Promise<{ adapter: Adapter }>>;

export type HookedAgent = keyof typeof ADAPTERS;
export const HOOKED_AGENTS = Object.keys(ADAPTERS) as HookedAgent[];
/** OpenClaw takes a plugin, which runs inside its gateway. */
export const AGENTS = [...HOOKED_AGENTS, 'openclaw'] as const;
export type Agent = (typeof AGENTS)[number];

/** A read is allowed even without a server, so it waits only briefly for one. */
const READ_ANSWER_MS = 3000;
/** Claude Code gives the model only a preview of a hook's text past 10,000 characters. The others cut later. */
const ROOM = 9500;
const PASS: GateVerdict = { allowed: true, plan: null, news: null };

export interface HookOptions extends HookSettings {
  connect: (options: { mayWait: boolean }) => Promise<PlanholdClient>;
  seconds: number;
  /** For the demo's agent, which only speaks as another does. */
  agentName?: string;
  /** Where the hook remembers conversations. */
  memoryFolder: string;
  /** Whether prompts and outputs may go to the server. */
  sendsCode: boolean;
  /** Without them, no checkpoint is taken. */
  checkpoints?: () => CheckpointSettings;
}

async function verdictOn(adapter: Adapter, payload: Payload, options: HookOptions): Promise<GateVerdict> {
  const { connect, sendsCode, onlyNotifies } = options;
  const origin = adapter.origin(payload, options);
  const { session, worker, cwd } = origin;
  const event = await adapter.event(payload, options);
  const memory = new ConversationMemory(options.memoryFolder, adapter.name);
  const known = session ? memory.recall(session, origin, event !== undefined && event.type !== 'prompt') : undefined;
  if (!event) return PASS;
  if (!session || !known) throw new Error('the hook was sent no session id.');
  const isGated =
    event.type === 'plan' || (event.type === 'call' && event.changes) || (event.type === 'result' && !!event.plan);
  if (onlyNotifies && !isGated) return PASS;
  const { root, continues, lastPlan, unsent } = known;
  if (event.type === 'idle' && !lastPlan) return PASS;
  const commit = event.type === 'plan' || (event.type === 'stop' && lastPlan) ? commitOf(root) : undefined;
  if (event.type === 'plan')
    event.facts = await (await import('./hook/project-facts.ts')).gatherFacts(event.text, root, cwd);
  if (event.type === 'call' && lastPlan && options.checkpoints && event.hazards?.some(({ lost }) => lost))
    await (await import('./checkpoints/own-work.ts')).markOwnWork(event, lastPlan.id, root, options.checkpoints());
  const loadCheckpoints = async (): Promise<CallCheckpoints | undefined> => {
    if (!options.checkpoints || onlyNotifies) return undefined;
    const turn = { root, session: `${adapter.name} ${session}`, worker, sendsCode };
    return new (await import('./checkpoints/around-calls.ts')).CallCheckpoints(options.checkpoints(), turn);
  };
  const mayHavePlan = lastPlan || event.type === 'plan' || (event.type === 'result' && event.plan);
  const checkpoints = mayHavePlan && event.type !== 'call' ? await loadCheckpoints() : undefined;
  await checkpoints?.beforeGate(event);
  const request: GateRequest = {
    agent: options.agentName ?? adapter.name,
    session,
    worker,
    project: nameOfRoot(root),
    workspace: { root, folder: cwd, branch: branchOf(root), commit },
    continues,
    lastPlan,
    unsent: onlyNotifies || !unsent ? undefined : unsent,
    event: event.type === 'stop' ? { ...event, commit } : event,
    informs: adapter.informs(payload, options),
    room: ROOM,
    isDryRun: onlyNotifies,
  };
  const mayWait = !onlyNotifies && (isGated || event.type === 'prompt' || event.type === 'interrupt');
  const ask = (asked: GateRequest, more: Partial<GateOptions> = {}): Promise<GateVerdict> =>
    askGate(() => connect({ mayWait }), asked, {
      seconds: 0,
      answerMs: mayWait ? undefined : READ_ANSWER_MS,
      sendsCode,
      ...more,
    });
  const late = lastPlan && !onlyNotifies ? memory.lateResults(session) : undefined;
  const stopped = await late?.send((result) => ask({ ...request, ...result, unsent: undefined, informs: false }));
  // A late result goes first, to keep the order. But a store that cannot take it must not refuse a call for that.
  const staysBehind = stopped && !(isGated && stopped.error instanceof PlanholdError);
  const verdict = staysBehind
    ? stopped
    : await ask(request, {
        seconds: onlyNotifies ? 0 : Math.min(options.seconds, adapter.mostSeconds?.(payload) ?? MAX_WAIT_SECONDS),
        lastWords: onlyNotifies ? undefined : () => adapter.lastWords?.(payload),
        onLastPlan: onlyNotifies
          ? undefined
          : (plan) => {
              memory.keepLastPlan(session, plan);
              if (event.type === 'plan') checkpoints?.prepare(plan?.id);
            },
      });
  // A server from before these events refuses them, which must not keep a turn from ending.
  if (!verdict.allowed && verdict.cause === 'held' && ['stop', 'idle', 'end'].includes(event.type)) return PASS;
  const isUnsent = !verdict.allowed && verdict.cause === 'error';
  const isRecorded = lastPlan && !onlyNotifies && event.type !== 'idle';
  const isKept = late?.keep(request, verdict);
  if (isRecorded && !isKept && (isUnsent || unsent)) memory.keepUnsent(session, isUnsent ? (unsent ?? 0) + 1 : 0);
  if (verdict.allowed && verdict.hasWaited && event.type === 'call' && event.scripts) {
    // The yes was for the scripts as they were when the wait began.
    const now = await adapter.event(payload, options);
    if (now?.type !== 'call' || now.scripts?.hash !== event.scripts.hash) return verdictOn(adapter, payload, options);
  }
  if (!verdict.allowed) return isGated || !isUnsent ? verdict : PASS;
  const after = event.type === 'call' && event.changes && verdict.plan ? await loadCheckpoints() : checkpoints;
  return after?.afterGate(event, verdict, () => connect({ mayWait: false })) ?? verdict;
}

/** Returns the text to print. Any error becomes a refusal in the agent's own reply format. */
export async function runHook(agent: HookedAgent, input: string, options: HookOptions): Promise<string> {
  let { adapter } = await ADAPTERS[agent]();
  let payload: Payload = {};
  let verdict: GateVerdict;
  try {
    payload = { ...JSON.parse(input.replace(/^\ufeff/, '')) };
    // Cursor runs Claude Code's hooks too, with its own payloads.
    if (agent === 'claude' && 'cursor_version' in payload) {
      const cursor = await import('./cursor/adapter.ts');
      if (options.onlyNotifies || options.wakes || cursor.hasOwnHook(payload, options)) return '{}';
      adapter = cursor.adapter;
    }
    verdict = await verdictOn(adapter, payload, options);
  } catch (error) {
    verdict = failure(error);
  }
  const reply = adapter.reply(payload, verdict, options);
  return typeof reply === 'object' ? JSON.stringify(reply) : (reply ?? '');
}

// One run of a hook: a payload in, a reply out. It starts on every tool call, so it loads one adapter and little else.
import type { PlanholdClient } from '../client/api.ts';
import type { Adapter, Payload } from './hook/adapter.ts';
import { askGate, failure, type GateVerdict } from './hook/ask-gate.ts';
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
const PASS: GateVerdict = { allowed: true, plan: null, news: null };

export interface HookOptions {
  connect: (options: { mayWait: boolean }) => Promise<PlanholdClient>;
  projectOf: (folder: string) => string;
  seconds: number;
}

async function verdictOn(
  adapter: Adapter,
  payload: Payload,
  { connect, projectOf, seconds }: HookOptions,
): Promise<GateVerdict> {
  const event = await adapter.event(payload);
  if (!event) return PASS;
  const { session, worker, cwd } = adapter.origin(payload);
  if (!session) throw new Error('the hook was sent no session id.');
  const isGated =
    event.type === 'plan' || (event.type === 'call' && event.changes) || (event.type === 'result' && !!event.plan);
  const request = {
    agent: adapter.name,
    session,
    worker,
    project: projectOf(cwd),
    event,
    informs: adapter.informs(payload),
  };
  const mayWait = isGated || event.type === 'prompt';
  const verdict = await askGate(() => connect({ mayWait }), request, {
    seconds: Math.min(seconds, MAX_WAIT_SECONDS),
    answerMs: mayWait ? undefined : READ_ANSWER_MS,
  });
  return isGated || verdict.allowed || verdict.cause !== 'error' ? verdict : PASS;
}

/** Returns the text to print. Any error becomes a refusal in the agent's own reply format. */
export async function runHook(agent: HookedAgent, input: string, options: HookOptions): Promise<string> {
  const { adapter } = await ADAPTERS[agent]();
  let payload: Payload = {};
  let verdict: GateVerdict;
  try {
    payload = { ...JSON.parse(input.replace(/^\ufeff/, '')) };
    verdict = await verdictOn(adapter, payload, options);
  } catch (error) {
    verdict = failure(error);
  }
  const reply = adapter.reply(payload, verdict);
  return reply ? JSON.stringify(reply) : '';
}

// The OpenClaw plugin: its tool, its hooks and its service.
import type { GateEvent } from '../../plan/api/gate.ts';
import { objectIn } from '../hook/adapter.ts';
import { type Ending, endingOf } from '../hook/after-use.ts';
import { failure, type GateVerdict } from '../hook/ask-gate.ts';
import { gateEventOf } from './calls.ts';
import { type Connect, GateClient } from './gate-client.ts';
import { type Hooks, type Host, PLAN_TOOL, type TurnContext } from './host.ts';
import { type PluginMemory, sharedMemory } from './memory.ts';
import { onlyAsksToProceed } from './needless-question.ts';
import { importOldPlans } from './old-plans.ts';
import { planTool } from './plan-tool.ts';
import { FULL_REMINDER_FROM, reminder } from './reminders.ts';
import { MAX_HELD_CALL_SECONDS } from './settings.ts';
import { WAKE_MARK, Waker } from './waker.ts';

const SPAWN_TOOL = 'sessions_spawn';
const NO_PLAN = `Planhold refused this. A sub-agent needs a plan that the user can follow: call ${PLAN_TOOL} first, then spawn it.`;
const WILL_WAKE = 'Their answer wakes you, so do not ask again or poll.';
/** The timeout that OpenClaw applies to the hook. It must be longer than the plugin's longest wait. */
const HOOK_LIMIT = { timeoutMs: (MAX_HELD_CALL_SECONDS + 60) * 1000 };

function isUserSpeaking(prompt: string, { trigger, inputProvenance }: TurnContext): boolean {
  const isFromOutside = (inputProvenance?.kind ?? 'external_user') === 'external_user';
  return trigger === 'user' && isFromOutside && !prompt.includes(WAKE_MARK);
}

function promptHook(gate: GateClient): Hooks['before_prompt_build'] {
  return async ({ prompt = '' }, context) => {
    const { sessionKey = '' } = context;
    await importOldPlans(gate, context).catch((error) => gate.host.logger?.warn(`Planhold: ${error}`));
    if (context.workspaceDir) gate.memory.of(sessionKey).workspaceDir = context.workspaceDir;
    const event: GateEvent = isUserSpeaking(prompt, context) ? { type: 'prompt', text: prompt } : { type: 'result' };
    // A heartbeat turn may do nothing, so the reviewer's news is saved for a later turn.
    const verdict = await gate.ask(sessionKey, event, { informs: context.trigger !== 'heartbeat' });
    const parts = verdict.allowed
      ? [
          reminder(verdict.plans ?? [], gate.memory.of(sessionKey).idleCalls, gate.originOf(sessionKey).worker),
          verdict.news,
        ]
      : [`Tools that change things are blocked for now. ${verdict.reason}`];
    const text = parts.filter(Boolean).join('\n\n').replaceAll('</planhold', '< /planhold');
    return { prependContext: `<planhold>\n${text}\n</planhold>` };
  };
}

function callHook(gate: GateClient): Hooks['before_tool_call'] {
  const verdictOn: (...call: Parameters<Hooks['before_tool_call']>) => Promise<GateVerdict | undefined> = async (
    call,
    context,
  ) => {
    const session = gate.memory.of(context.sessionKey ?? '');
    session.workspaceDir = context.workspaceDir ?? session.workspaceDir;
    const event = await gateEventOf(call, session.workspaceDir);
    if (event?.type !== 'call') return undefined;
    session.idleCalls = (session.idleCalls ?? FULL_REMINDER_FROM) + 1;
    const verdict = await gate.ask(
      context.sessionKey,
      { ...event, id: call.toolCallId ?? event.id },
      {
        isOptional: !event.changes,
        signal: context.abortSignal,
      },
    );
    return !event.changes && !verdict.allowed && verdict.cause === 'error' ? undefined : verdict;
  };
  return async (call, context) => {
    const verdict = await verdictOn(call, context).catch(failure);
    if (!verdict) return undefined;
    if (verdict.allowed)
      return call.toolName === SPAWN_TOOL && !verdict.plan ? { block: true, blockReason: NO_PLAN } : undefined;
    const willWake = verdict.cause === 'waiting' && gate.memory.waker;
    return { block: true, blockReason: willWake ? `${verdict.reason} ${WILL_WAKE}` : verdict.reason };
  };
}

function resultHook(gate: GateClient): Hooks['after_tool_call'] {
  return async ({ result, error, durationMs, ...call }, { sessionKey = '' }) => {
    const event = await gateEventOf(call, gate.memory.of(sessionKey).workspaceDir).catch(() => undefined);
    if (event?.type !== 'call') return;
    const { details, content } = objectIn(result);
    const status = event.command === undefined ? 0 : objectIn(details).exitCode;
    const ending: Ending = error && !status ? { outcome: 'failed', error } : endingOf(status, content);
    await gate.ask(
      sessionKey,
      { type: 'result', call: { id: call.toolCallId ?? event.id, durationMs, ...ending } },
      { isOptional: true },
    );
  };
}

/** Suppresses "shall I proceed?" and starts a new turn. If the agent asks again with no progress, it is sent. */
function sendingHook(gate: GateClient): Hooks['message_sending'] {
  return async ({ content = '' }, { sessionKey }) => {
    const { waker } = gate.memory;
    if (!sessionKey || !waker || waker.isWaiting(sessionKey) || !onlyAsksToProceed(content)) return undefined;
    const verdict = await gate.ask(sessionKey, { type: 'result' }, { isOptional: true });
    const plans = (verdict.allowed && verdict.plans) || [];
    const session = gate.memory.of(sessionKey);
    const planStates = JSON.stringify(plans.map(({ id, steps }) => [id, steps]));
    const mayProceed = plans.length > 0 && plans.every((plan) => plan.needsNobody);
    if (!mayProceed || session.suppressedAt === planStates) return undefined;
    session.suppressedAt = planStates;
    void waker.wake(
      sessionKey,
      'Your question was not sent: the plan already allows its steps. Go on with them. If you meant something else, ask that.',
    );
    return { cancel: true, cancelReason: 'An active plan already allows the work.' };
  };
}

function turnEndHook(gate: GateClient): Hooks['agent_end'] {
  return async ({ messages = [] }, { sessionKey }) => {
    const content = messages.findLast(({ role }) => role === 'assistant')?.content;
    const message = Array.isArray(content) ? content.findLast(({ text }) => text)?.text : content;
    await gate.ask(sessionKey, { type: 'stop', message }, { isOptional: true });
  };
}

function endHook(gate: GateClient): Hooks['subagent_ended'] {
  return async ({ targetSessionKey: child, outcome = 'ok', error }, { requesterSessionKey }) => {
    // This hook also fires when a turn that the plugin started ends, with the session's own key.
    const isSubagent = (): boolean => child.includes(':subagent:') || !!gate.memory.of(child).parent;
    if (outcome === 'ok' || !isSubagent()) return;
    gate.memory.of(child).parent ??= requesterSessionKey;
    const { session, worker } = gate.originOf(child);
    const reason = `Its ${worker} ended (${outcome})${error ? `: ${error.slice(0, 1000)}` : '.'}`;
    await gate.ask(child, { type: 'lost', reason });
    // Any other outcome means that someone stopped the sub-agent on purpose.
    if (outcome !== 'error' && outcome !== 'timeout') return;
    gate.memory.of(session).idleCalls = undefined;
    await gate.memory.waker?.wake(session, `A step has failed. ${reason}\nRetry it, replace it, or tell the user.`);
  };
}

export function register(host: Host, connect: Connect, memory: PluginMemory = sharedMemory()): void {
  const gate = new GateClient(host, memory, connect);
  host.on('before_tool_call', callHook(gate), HOOK_LIMIT);
  host.on('after_tool_call', resultHook(gate));
  host.registerTool((context) => planTool(gate, context), { name: PLAN_TOOL });
  host.on('before_prompt_build', promptHook(gate));
  host.on('after_compaction', (_event, { sessionKey = '' }) => {
    const session = memory.of(sessionKey);
    session.idleCalls = Math.max(session.idleCalls ?? 0, FULL_REMINDER_FROM);
  });
  host.on('agent_end', turnEndHook(gate));
  host.on('message_sending', sendingHook(gate));
  host.on('subagent_spawned', async ({ childSessionKey, label }, { requesterSessionKey }) => {
    if (!requesterSessionKey || requesterSessionKey === childSessionKey) return;
    memory.of(childSessionKey).parent = requesterSessionKey;
    await gate.ask(childSessionKey, { type: 'spawned', label });
  });
  host.on('subagent_ended', endHook(gate));
  host.registerService({
    id: 'planhold',
    start({ stateDir }) {
      memory.waker?.stop();
      memory.waker = new Waker(gate, stateDir);
    },
    stop() {
      memory.waker?.stop();
      memory.waker = undefined;
    },
  });
}

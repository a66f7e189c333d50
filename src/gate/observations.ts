// What a hook's event says about the run, and of which plan. The recorder takes it from here.
import type { CallResult, ToolCall } from '../plan/api/gate.ts';
import { Problem } from '../plan/model/problem.ts';
import { maskedLine } from '../plan/views/call-asks.ts';
import type { CallStart, Observation } from '../run/observe.ts';
import { symbolsIn } from '../run/symbols.ts';
import type { Judgement } from './judgement.ts';

export interface PlanObservation {
  plan: string;
  observation: Observation;
}

const LONGEST_SUMMARY = 500;
const LONGEST_COMMAND = 20_000;
const MOST_PATHS = 500;
/** The hook makes up an id, with this prefix, where the agent gives none. */
const MADE_UP = '#';
/** Holds a checkpoint's changes where the store could not take its call's start. */
const UNRECORDED = { tool: 'Unknown', summary: 'A call whose start was not recorded' };

type Described = Pick<ToolCall, 'tool' | 'changes' | 'id' | 'summary' | 'paths' | 'command' | 'commands'> & {
  action?: string;
};

const keyOf = ({ id, action }: Pick<CallResult, 'id' | 'action'>): string => `${id ?? maskedLine(action ?? '', 200)} `;

function startOf(gate: Judgement, call: Described, confirmedStep?: string): CallStart {
  const { id, tool, changes, action = '', command, commands } = call;
  const isShell = commands !== undefined && command !== undefined && command.length <= LONGEST_COMMAND;
  const todos = gate.conversation.todos?.flatMap(({ title, status }) =>
    title && status === 'in_progress' ? title : [],
  );
  return {
    type: 'start',
    key: keyOf(call),
    callId: id && !id.startsWith(MADE_UP) ? id : null,
    tool,
    summary: maskedLine(call.summary ?? action, LONGEST_SUMMARY),
    paths: call.paths?.slice(0, MOST_PATHS) ?? [],
    changes,
    worker: gate.request.worker ?? null,
    commands: isShell ? commands : undefined,
    clues: { confirmedStep, todos, ...(isShell ? { command } : changes && { symbols: symbolsIn(action) }) },
  };
}

function ofCall(gate: Judgement, call: ToolCall, verdict: unknown, plan: string): PlanObservation[] {
  if (verdict instanceof Problem && verdict.code === 'details_needed') return [];
  const used = [...gate.writes.values()].find(
    ({ state, events }) =>
      !state.isLoneCall && events.some(({ type }) => type === 'call_used' || type === 'call_covered'),
  );
  const step =
    used?.state.heldCalls.findLast((held) => held.state === 'used' && held.action === call.action)?.step ?? undefined;
  const refusal =
    verdict instanceof Problem
      ? maskedLine(verdict.message.startsWith('Until the plan') ? 'The plan is held.' : verdict.message, 200)
      : undefined;
  return [{ plan: used?.state.id ?? plan, observation: { ...startOf(gate, call, step), refusal } }];
}

function ofEvent(gate: Judgement, verdict: unknown): PlanObservation[] {
  const { event, worker } = gate.request;
  const open = gate.governing.filter(({ state }) => !state.outcome).map(({ id }) => id);
  const latest = gate.governing.at(-1)?.id;
  // A plan that its last call has just completed still gets that call's result, and the agent's closing words.
  const recent = [
    ...new Set([
      ...open,
      ...gate.plans
        .slice(-1)
        .filter(({ state }) => state.observed.turn === 'working')
        .map(({ id }) => id),
    ]),
  ];
  const each = (plans: string[], observation: Observation): PlanObservation[] =>
    plans.map((plan) => ({ plan, observation }));
  switch (event.type) {
    case 'call':
      return latest ? ofCall(gate, event, verdict, latest) : [];
    case 'result': {
      if (!event.call) return [];
      const { tool, changes = true, outcome, exitCode, durationMs, error, changedPaths: paths, said } = event.call;
      const { checkpoint, noCheckpoint } = event.call;
      const end = {
        type: 'end',
        key: keyOf(event.call),
        outcome,
        exitCode,
        durationMs,
        error,
        paths,
        said,
        checkpoint,
        noCheckpoint,
      } as const;
      const wasGoverned = (plan: string): boolean => gate.input.conversation.plans.some(({ id }) => id === plan);
      const described = tool === undefined ? checkpoint && UNRECORDED : { tool };
      const start = described && startOf(gate, { ...event.call, ...described, changes });
      return [...new Set([...recent, ...(latest ? [latest] : [])])].filter(wasGoverned).map((plan) => ({
        plan,
        observation: plan === latest && open.length === 1 ? { ...end, start } : end,
      }));
    }
    case 'prompt':
      return worker ? [] : each(open, { type: 'prompt', text: event.text });
    case 'interrupt':
      return each(recent, { type: 'interrupt' });
    case 'stop':
      return worker ? [] : each(recent, { ...event, type: 'stop' });
    case 'end':
      return each(recent, { type: 'left', because: 'ended' });
    default:
      return [];
  }
}

export function observationsOf(gate: Judgement, verdict: unknown): PlanObservation[] {
  const { input, request, conversation } = gate;
  const left = input.conversation.plans.filter(
    ({ id }) => !conversation.plans.some((ref) => ref.id === id) && gate.find(id)?.outcome === null,
  );
  const latest = gate.governing.at(-1)?.id;
  return [
    ...left.map(({ id }): PlanObservation => ({ plan: id, observation: { type: 'left', because: 'moved_on' } })),
    ...(request.unsent && latest
      ? [{ plan: latest, observation: { type: 'gap', calls: request.unsent } } as const]
      : []),
    ...ofEvent(gate, verdict),
  ];
}

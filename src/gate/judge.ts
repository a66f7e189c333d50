// The gate: every hook's event is judged here. It reads no store and no clock, and changes nothing that it is given.

import type { GateEvent, GatePass, PlanVersion } from '../plan/api/gate.ts';
import { isOpenCall } from '../plan/model/held-calls.ts';
import { Problem } from '../plan/model/problem.ts';
import { abandonCall, endRunningCalls, recordResult } from './call-endings.ts';
import { judgeCall } from './calls.ts';
import type { Conversation } from './conversation.ts';
import { awaitsReviewer, noticeOtherStore, waitOn } from './holds.ts';
import { type JudgeInput, Judgement, type PlanWrite } from './judgement.ts';
import { writeList } from './lists.ts';
import { markObeyed, newsFor, seenSeqOf, tell } from './news.ts';
import { observationsOf, type PlanObservation } from './observations.ts';
import { outlinePlan } from './outline.ts';
import { adopt, judgePlan, takeOverPredecessors } from './plans.ts';
import { hearInterrupt, hearPrompt, rememberTimers } from './prompts.ts';
import { assignWorker, failWorker } from './sub-agents.ts';
import { followTodos } from './todos.ts';
import { awaitNews, endWaiter } from './waking.ts';

export interface Ruling {
  /** A pass, or the refusal. It stands only once `writes` and `conversation` are stored. */
  verdict: GatePass | Problem;
  writes: PlanWrite[];
  conversation: Conversation;
  /** How far the verdict tells the agent of each plan. */
  heard: PlanVersion[];
  observations: PlanObservation[];
}

const ONLY_WITH_SEVERAL: GateEvent['type'][] = ['list', 'spawned', 'lost', 'watch'];

function refuseMisplacedEvent({ request: { event, several } }: Judgement): void {
  if (!several && ONLY_WITH_SEVERAL.includes(event.type))
    throw new Problem('invalid_request', `A "${event.type}" event needs "several".`);
  if (several && (event.type === 'plan' || event.type === 'todos')) {
    throw new Problem('invalid_request', 'A conversation with several plans sends each as a "list".');
  }
}

/** Waits for a person's answer. With `informs` it gives that answer, unless the agent has had it some other way. */
function watch(gate: Judgement, { plan, seq }: GateEvent & { type: 'watch' }): GatePass {
  const state = gate.find(plan);
  if (!state) return { plan, news: null };
  if (!state.outcome && (state.lastDecisionSeq <= seq || awaitsReviewer(state))) {
    throw waitOn(state, 'awaiting_review', 'Nobody has answered yet.');
  }
  const isHeard = Math.max(seenSeqOf(gate, plan), seq) >= state.lastDecisionSeq;
  return { plan, news: gate.request.informs && !isHeard && state.outcome !== 'completed' ? tell(gate, [state]) : null };
}

function hearResult(gate: Judgement, { call, plan, timers, hasPlan }: GateEvent & { type: 'result' }): string[] {
  const worked = plan === undefined || gate.request.several ? undefined : gate.find(plan);
  if (call) recordResult(gate, call);
  if (worked) adopt(gate, worked);
  if (timers?.length) rememberTimers(gate, timers);
  const approved = hasPlan ? gate.governing.findLast(({ state }) => !state.review && !state.outcome) : undefined;
  return approved ? [`A reviewer approved this plan in Planhold. Its id is ${approved.id}.`] : [];
}

function passWith(gate: Judgement, news: (string | undefined)[], listed?: string): GatePass {
  const { several } = gate.request;
  const governing = gate.governing.map(({ id }) => id);
  const text = [...news, ...newsFor(gate)].filter(Boolean).join('\n\n') || null;
  if (!several) return { plan: governing.at(-1) ?? null, news: text };
  const states = [...new Set([listed ?? [], governing].flat())].flatMap((id) => gate.find(id) ?? []);
  return {
    plan: listed ?? null,
    news: text,
    plans: states.map((state) => outlinePlan(state, gate.input.urlOf(state.id))),
  };
}

function passOn(gate: Judgement): GatePass {
  const { event, worker, several } = gate.request;
  switch (event.type) {
    case 'call':
      judgeCall(gate, event);
      if (!several) return passWith(gate, []);
      // A yes to some other call has yet to wake the agent.
      for (const { state } of gate.governing)
        if (event.changes && !state.heldCalls.some(isOpenCall)) markObeyed(gate, state);
      return { plan: gate.governing.findLast(({ state }) => !state.outcome)?.id ?? null, news: null };
    case 'plan': {
      const approved = judgePlan(
        gate,
        event.text,
        event.facts && { facts: event.facts, overlaps: gate.input.overlaps },
      );
      return { ...passWith(gate, []), approved };
    }
    case 'list': {
      const { state, refused } = writeList(gate, event);
      return passWith(gate, [refused], state.id);
    }
    case 'watch':
      return watch(gate, event);
    case 'idle':
      return awaitNews(gate, event);
    case 'stop':
      if (!worker) endRunningCalls(gate, 'unknown');
      if (event.timers?.length) rememberTimers(gate, event.timers);
      break;
    case 'end':
      break;
    case 'result':
      return passWith(gate, hearResult(gate, event));
    case 'prompt':
      return passWith(gate, hearPrompt(gate, event));
    case 'todos':
      followTodos(gate, event);
      break;
    case 'interrupt':
      hearInterrupt(gate);
      break;
    case 'spawned':
      if (worker) assignWorker(gate, worker, event.label);
      break;
    case 'lost':
      if (worker) failWorker(gate, worker, event.reason);
  }
  return passWith(gate, []);
}

/** The plan that the hook is to name from now on, so that another store is noticed (rule 28). */
function lastPlanOf(gate: Judgement): PlanVersion | null | undefined {
  const state = gate.plans.at(-1)?.state ?? gate.records.at(-1);
  if (state) return { id: state.id, seq: state.seq };
  return gate.conversation.lostPlan?.state === 'released' && !gate.input.hasLastPlan ? null : undefined;
}

function rulingOf(gate: Judgement, verdict: Ruling['verdict'], observations = observationsOf(gate, verdict)): Ruling {
  const { conversation } = gate;
  const listeners = Object.entries(conversation.listeners).filter(([, listener]) => Object.keys(listener).length > 0);
  return {
    verdict,
    observations,
    writes: [...gate.writes.values()],
    conversation: { ...conversation, listeners: Object.fromEntries(listeners) },
    heard: [...gate.heard].map(([id, seq]) => ({ id, seq })),
  };
}

export function judge(input: JudgeInput): Ruling {
  const gate = new Judgement(input);
  try {
    refuseMisplacedEvent(gate);
    takeOverPredecessors(gate);
    noticeOtherStore(gate);
    endWaiter(gate);
    const pass = passOn(gate);
    return rulingOf(gate, { ...pass, lastPlan: lastPlanOf(gate) });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return rulingOf(gate, new Problem(error.code, error.message, { ...error.extra, lastPlan: lastPlanOf(gate) }));
  }
}

/** The hook went away while it waited. Its call is withdrawn; nothing else is lifted. */
export function judgeAbandoned(input: JudgeInput): Ruling {
  const gate = new Judgement(input);
  const { event } = input.request;
  if (event.type === 'call') abandonCall(gate, event);
  return rulingOf(gate, { plan: null, news: null }, []);
}

import { type CallDetails, type HeldCall, isOpenCall } from '../model/held-calls.ts';
import type { PlanState } from '../model/state.ts';
import type { EventOf, EventType, PlanEvent } from './events.ts';

type CallEvent = EventOf<
  Exclude<Extract<EventType, `call_${string}` | `question_${string}` | 'hook_attached' | 'tool_used'>, 'call_moved'>
>;

function changed<Item extends { id: number }>(items: readonly Item[], id: number, change: Partial<Item>): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...change } : item));
}

export function withCall(
  state: PlanState,
  { seq, at, actor }: PlanEvent,
  call: CallDetails & Partial<HeldCall>,
): PlanState {
  const unanswered = { state: 'waiting', confirmedBy: [], comment: null, decidedSeq: null, outcome: null } as const;
  const held = { step: null, startsStep: false, ...unanswered, ...call, id: seq, by: actor, since: at };
  return { ...state, heldCalls: [...state.heldCalls, held] };
}

function withCallChange(state: PlanState, id: number, change: Partial<HeldCall>): PlanState {
  return { ...state, heldCalls: changed(state.heldCalls, id, change) };
}

export function withAnswer(
  state: PlanState,
  { seq, actor }: PlanEvent,
  id: number | undefined,
  answer: Pick<HeldCall, 'state' | 'comment'>,
): PlanState {
  const call = state.heldCalls.find((other) => other.id === id);
  if (!call) return state;
  const confirmedBy = answer.state === 'declined' ? [] : [...call.confirmedBy, actor];
  return withCallChange(state, call.id, { ...answer, confirmedBy, decidedSeq: seq });
}

/** Changes the open calls that `applies` picks. */
export function withOpenCalls(
  state: PlanState,
  applies: (call: HeldCall) => boolean,
  change: Partial<HeldCall>,
): PlanState {
  const isMeant = (call: HeldCall): boolean => isOpenCall(call) && applies(call);
  if (!state.heldCalls.some(isMeant)) return state;
  return { ...state, heldCalls: state.heldCalls.map((call) => (isMeant(call) ? { ...call, ...change } : call)) };
}

export function foldCallEvent(state: PlanState, event: CallEvent): PlanState {
  const { type, data, seq, at } = event;
  switch (type) {
    case 'hook_attached':
      return {
        ...state,
        enforcedBy: data.agent,
        observed: { ...state.observed, turn: 'working' },
        workspace: data.workspace ?? state.workspace,
      };
    case 'tool_used': {
      const notedCalls = { ...state.notedCalls, [data.step]: (state.notedCalls[data.step] ?? 0) + 1 };
      return {
        ...state,
        notedCalls,
        spentAttempts: data.spends ? { ...state.spentAttempts, [data.step]: data.spends } : state.spentAttempts,
      };
    }
    case 'call_held':
      return withCall(state, event, { ...data, step: data.step ?? null });
    case 'call_covered': {
      const { attempt, ...call } = data;
      const spent = { ...state, spentAttempts: { ...state.spentAttempts, [call.step]: attempt } };
      return withCall(spent, event, { ...call, startsStep: true, state: 'used' });
    }
    case 'call_decided':
      return withAnswer(state, event, data.call, { state: data.state, comment: data.comment });
    case 'call_used':
      return withCallChange(state, data.call, { state: 'used', ...(data.callId && { callId: data.callId }) });
    case 'call_withdrawn':
      return withCallChange(state, data.call, { state: 'withdrawn' });
    case 'call_ended':
      return withCallChange(state, data.call, { outcome: data.outcome });
    case 'call_allowed':
      return state;
    case 'question_asked':
      return { ...state, questions: [...state.questions, { id: seq, text: data.text, since: at, answer: null }] };
    case 'question_answered':
      return { ...state, questions: changed(state.questions, data.question, { answer: data.text }) };
  }
}

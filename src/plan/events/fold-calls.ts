import type { PlanState } from '../model/state.ts';
import type { EventOf } from './events.ts';

type CallEvent = EventOf<
  'hook_attached' | 'tool_used' | 'call_held' | 'call_decided' | 'call_used' | 'question_asked' | 'question_answered'
>;

function changed<Item extends { id: number }>(items: readonly Item[], id: number, change: Partial<Item>): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...change } : item));
}

export function foldCallEvent(state: PlanState, { type, data, seq, at, actor }: CallEvent): PlanState {
  const { heldCalls: calls, questions } = state;
  switch (type) {
    case 'hook_attached':
      return { ...state, enforcedBy: data.agent };
    case 'tool_used':
      return data.spends ? { ...state, spentAttempts: { ...state.spentAttempts, [data.step]: data.spends } } : state;
    case 'call_held': {
      const unanswered = { state: 'waiting', confirmedBy: [], comment: null, decidedAt: null } as const;
      return { ...state, heldCalls: [...calls, { ...data, id: seq, by: actor, since: at, ...unanswered }] };
    }
    case 'call_decided': {
      const before = calls.find(({ id }) => id === data.call)?.confirmedBy ?? [];
      const confirmedBy = data.state === 'declined' ? [] : [...before, actor];
      const change = { state: data.state, comment: data.comment, confirmedBy, decidedAt: at };
      return { ...state, heldCalls: changed(calls, data.call, change) };
    }
    case 'call_used':
      return { ...state, heldCalls: changed(calls, data.call, { state: 'used' }) };
    case 'question_asked':
      return { ...state, questions: [...questions, { id: seq, text: data.text, since: at, answer: null }] };
    case 'question_answered':
      return { ...state, questions: changed(questions, data.question, { answer: data.text }) };
  }
}

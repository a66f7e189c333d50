import type { Asides } from '../model/held-calls.ts';
import type { EventOf } from './events.ts';

type AsideEvent = EventOf<
  'hook_attached' | 'tool_used' | 'call_held' | 'call_decided' | 'call_used' | 'question_asked' | 'question_answered'
>;

function changed<Item extends { id: number }>(items: readonly Item[], id: number, change: Partial<Item>): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...change } : item));
}

export function foldAside(asides: Asides, { type, data, seq, at, actor }: AsideEvent): Asides {
  const { calls, questions } = asides;
  switch (type) {
    case 'hook_attached':
      return { ...asides, enforcedBy: data.agent };
    case 'tool_used':
      return data.spends ? { ...asides, spent: { ...asides.spent, [data.step]: data.spends } } : asides;
    case 'call_held': {
      const unanswered = { state: 'waiting', confirmedBy: [], comment: null, decidedAt: null } as const;
      return { ...asides, calls: [...calls, { ...data, id: seq, by: actor, since: at, ...unanswered }] };
    }
    case 'call_decided': {
      const before = calls.find(({ id }) => id === data.call)?.confirmedBy ?? [];
      const confirmedBy = data.state === 'declined' ? [] : [...before, actor];
      const change = { state: data.state, comment: data.comment, confirmedBy, decidedAt: at };
      return { ...asides, calls: changed(calls, data.call, change) };
    }
    case 'call_used':
      return { ...asides, calls: changed(calls, data.call, { state: 'used' }) };
    case 'question_asked':
      return { ...asides, questions: [...questions, { id: seq, text: data.text, since: at, answer: null }] };
    case 'question_answered':
      return { ...asides, questions: changed(questions, data.question, { answer: data.text }) };
  }
}

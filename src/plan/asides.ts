// What passes between an agent and a person beside the steps: unplanned calls, and questions.
import type { EventOf } from './events.ts';
import type { Actor, Ask } from './schema.ts';
import { maskSecrets } from './secrets.ts';
import type { PlanState } from './state.ts';
import { clipped } from './wording.ts';

/** A tool call that needs a confirmation, and that no step stands for (rule 22). */
export interface HeldCall {
  /** The `seq` of the event that held it. */
  id: number;
  tool: string;
  action: string;
  reason: string;
  worker: string | null;
  by: Actor;
  since: string;
  state: 'waiting' | 'confirmed' | 'declined' | 'used';
  confirmedBy: readonly Actor[];
  comment: string | null;
  decidedAt: string | null;
}

export interface Question {
  /** The `seq` of the event that asked it. */
  id: number;
  text: string;
  since: string;
  answer: string | null;
}

export interface Asides {
  /** The agent whose hook holds this plan. Null where the agent only cooperates. */
  enforcedBy: string | null;
  calls: readonly HeldCall[];
  questions: readonly Question[];
  /** For each step, by uid, the last attempt whose confirmed action a hook has let through. */
  spent: Readonly<Record<string, number>>;
}

export const NO_ASIDES: Asides = { enforcedBy: null, calls: [], questions: [], spent: {} };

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

/** One line of a command or a question, fit for an inbox or a chat. */
export function glimpse(text: string, most = 120): string {
  return clipped(maskSecrets(text).text.replace(/\s+/g, ' ').trim(), most);
}

export function asideAsks({ asides }: PlanState): Ask[] {
  const calls = asides.calls.filter(({ state }) => state === 'waiting');
  return [
    ...calls.map(({ id, since, action, confirmedBy: [first] }): Ask => {
      const text = `Confirm an unplanned call${first ? `, as second to ${first.name}` : ''}: ${glimpse(action)}`;
      return { kind: 'confirmation', since, call: id, text };
    }),
    ...asides.questions
      .filter(({ answer }) => answer === null)
      .map(({ id, since, text }): Ask => ({ kind: 'question', since, question: id, text: `Answer: ${glimpse(text)}` })),
  ];
}

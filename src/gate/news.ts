// Rule 21: telling the model what reviewers have said. It counts as heard only once all of it has been handed over.
import { writePlan } from '../formats/index.ts';
import type { PlanState } from '../plan/model/state.ts';
import { errorsOf, isClosed } from '../plan/model/status.ts';
import { clipped } from '../plan/text/wording.ts';
import { nextView } from '../plan/views/next.ts';
import { reviewerChanges } from '../plan/views/next-message.ts';
import { planView } from '../plan/views/plan-view.ts';
import type { Listener } from './conversation.ts';
import type { Judgement } from './judgement.ts';

/** Left free in each answer for the sentences around a message. */
const MARGIN = 600;

/** The agent must act next: no reviewer's answer is due. */
export function isAgentsTurn(state: PlanState): boolean {
  return isClosed(state) || state.review?.changesRequested === true || errorsOf(state).length > 0;
}

function listenerOf({ conversation, request }: Judgement): Listener {
  const name = request.worker ? `sub-agent ${request.worker}` : '';
  conversation.listeners[name] ??= {};
  return conversation.listeners[name];
}

export function keepNote(gate: Judgement, note: string): void {
  listenerOf(gate).note = note;
  gate.conversation.listeners[''] = { ...gate.conversation.listeners[''], note };
}

export function seenSeqOf(gate: Judgement, id: string): number {
  const ofAgent = Math.max(gate.input.plans.get(id)?.seenSeq ?? 0, gate.heard.get(id) ?? 0);
  return gate.request.worker ? Math.max(ofAgent, listenerOf(gate).seenSeqs?.[id] ?? 0) : ofAgent;
}

/** What a sub-agent hears is still news to its parent. */
function markHeard(gate: Judgement, id: string, seq: number): void {
  const listener = listenerOf(gate);
  if (gate.request.worker) listener.seenSeqs = { ...listener.seenSeqs, [id]: seq };
  else gate.heard.set(id, seq);
}

function lastNewsSeq({ comments, revisions }: PlanState): number {
  const edit = revisions.findLast(({ edit, by }) => edit && by.id !== 'policy');
  return Math.max(comments.at(-1)?.seq ?? 0, edit?.seq ?? 0);
}

/** Whether a reviewer has written or edited something that this listener has not been told. */
export function hasNews(gate: Judgement, state: PlanState): boolean {
  return lastNewsSeq(state) > seenSeqOf(gate, state.id);
}

/** A decision without words is heard by being obeyed. */
export function markObeyed(gate: Judgement, state: PlanState): void {
  const seenByAgent = gate.input.plans.get(state.id)?.seenSeq ?? 0;
  if (state.isLoneCall || lastNewsSeq(state) <= seenByAgent) gate.heard.set(state.id, state.seq);
}

/** The plan as Markdown, if a reviewer has edited it since the agent last sent it. */
export function editedPlan(gate: Judgement, state: PlanState): string | null {
  if (reviewerChanges(state).length === 0) return null;
  return writePlan(planView(state, { url: gate.input.urlOf(state.id), sourceText: '' }), 'markdown');
}

function briefing(gate: Judgement, state: PlanState): string {
  const { event } = gate.request;
  const { message } = nextView(state, gate.input.urlOf(state.id));
  const edited = event.type === 'result' && event.hasPlan ? null : editedPlan(gate, state);
  return edited ? `${message}\n\nThe plan as it now stands:\n\n${edited}` : message;
}

/** Cuts at line ends where it can. */
function inParts(text: string, size: number): string[] {
  const parts: string[] = [];
  for (let from = 0; from < text.length; ) {
    const lineEnd = text.lastIndexOf('\n', from + size);
    const to = text.length - from > size && lineEnd > from + size / 2 ? lineEnd : from + size;
    parts.push(text.slice(from, to));
    from = to;
  }
  return parts;
}

/** The next part of a long message, unless a newer decision has outdated it. */
export function takeUnread(gate: Judgement): string | undefined {
  const listener = listenerOf(gate);
  const { unread } = listener;
  delete listener.unread;
  if (!unread || unread.plans.some(({ id, seq }) => (gate.find(id)?.lastDecisionSeq ?? Infinity) > seq))
    return undefined;
  const [part, ...parts] = unread.parts;
  if (parts.length === 0) {
    for (const { id, seq } of unread.plans) markHeard(gate, id, seq);
    return part;
  }
  listener.unread = { ...unread, parts };
  return `${part}\n\n[More follows with your next call. Change nothing until you have read it all.]`;
}

/** Where these plans stand, with the reviewers' comments and edits, or as much of that as one answer holds. */
export function tell(gate: Judgement, states: readonly PlanState[]): string {
  const rest = takeUnread(gate);
  if (rest !== undefined) return rest;
  const text = states.map((state) => briefing(gate, state)).join('\n\n');
  const size = (gate.request.room ?? Infinity) - MARGIN;
  const isNews = states.some((state) => hasNews(gate, state));
  const parts = isNews && text.length > size ? inParts(text, size) : [clipped(text, size)];
  listenerOf(gate).unread = { parts, plans: states.map(({ id, seq }) => ({ id, seq })) };
  return takeUnread(gate) ?? '';
}

/** What goes to the model with a pass. */
export function newsFor(gate: Judgement): string[] {
  const { informs, several, worker } = gate.request;
  // With several plans an agent is woken for a decision, so one without words is news too.
  const isDue = (state: PlanState): boolean =>
    several && !worker && state.outcome !== 'completed'
      ? isAgentsTurn(state) || seenSeqOf(gate, state.id) < state.lastDecisionSeq
      : hasNews(gate, state);
  const states = gate.plans.map(({ state }) => state);
  const due = states.filter(isDue);
  for (const state of states) if (!due.includes(state)) markObeyed(gate, state);
  if (!informs) return [];
  const listener = listenerOf(gate);
  const news = listener.note ? [`Note with the confirmation: ${listener.note}`] : [];
  delete listener.note;
  return due.length > 0 ? [...news, tell(gate, due)] : news;
}

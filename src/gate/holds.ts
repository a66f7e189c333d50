// Rules 21 and 28: what stops every change of a conversation.
import { Problem } from '../plan/model/problem.ts';
import type { PlanState } from '../plan/model/state.ts';
import { isClosed } from '../plan/model/status.ts';
import { holdOn } from '../plan/rules/holds.ts';
import { isHeldBack } from '../plan/views/next.ts';
import type { Judgement } from './judgement.ts';
import { hasNews, isAgentsTurn, seenSeqOf, takeUnread, tell } from './news.ts';

export function isStopped(state: PlanState): boolean {
  return isClosed(state) || isHeldBack(state);
}

export function awaitsReviewer(state: PlanState): boolean {
  return isHeldBack(state) && !isAgentsTurn(state);
}

/** A refusal that a reviewer's act can end. The caller may wait for the plan to pass `seq`, and ask again. */
export function waitOn({ id, seq }: PlanState, code: Problem['code'], detail: string): Problem {
  return new Problem(code, detail, { plan: id, seq, waits: true });
}

export function refusalUnderHold(gate: Judgement, state: PlanState, { code }: Problem): Problem {
  const isNews = hasNews(gate, state);
  const detail = `Until the plan allows it, you can only read, revise the plan and talk to Planhold.\n\n${tell(gate, [state])}`;
  return new Problem(code, detail, { plan: state.id, isNews });
}

/** A hold on any of the conversation's plans holds all its work. */
export function refuseIfHeld(gate: Judgement): void {
  const held = gate.governing.map(({ state }) => state).filter(isStopped);
  const state = held.find(isAgentsTurn) ?? held[0];
  const hold = state && holdOn(state);
  if (!state || !hold) return;
  // In a review the agent is told at once, so that it can answer the reviewer. One that can be woken waits instead.
  const mayWait = awaitsReviewer(state) && (state.paused || gate.request.several);
  if (!mayWait) throw refusalUnderHold(gate, state, hold);
  const why =
    state.paused && state.comments.findLast(({ kind, seq }) => kind === 'pause' && seq === state.lastDecisionSeq);
  throw waitOn(
    state,
    hold.code,
    `Plan "${state.content.fields.title}": ${hold.message}${why ? ` The reviewer says: ${why.text}` : ''}`,
  );
}

/** An undo, or a review that came with notes or edits, refuses changes until the agent has read it. */
export function refuseIfUnheard(gate: Judgement): void {
  const isUnheard = (state: PlanState): boolean => {
    const seenSeq = seenSeqOf(gate, state.id);
    const isReviewed = state.lastReviewSeq > seenSeq || (state.revisions.at(-1)?.seq ?? 0) > Math.max(seenSeq, 1);
    const isUndone = state.comments.some(({ kind, seq }) => kind === 'undo' && seq > seenSeq);
    return (isReviewed || isUndone) && hasNews(gate, state);
  };
  const unheard = gate.governing.map(({ state }) => state).filter(isUnheard);
  const text = unheard.length > 0 ? tell(gate, unheard) : takeUnread(gate);
  if (text !== undefined)
    throw new Problem('stale_revision', `Read this first. Then make the call again, if it still fits.\n\n${text}`);
}

/** Remembers a plan that held the conversation and that this store does not have. */
export function noticeOtherStore({ input, request, conversation }: Judgement): void {
  const { lastPlan } = request;
  const { lostPlan } = conversation;
  const isKnownLoss = lostPlan && (lostPlan.state !== 'released' || lostPlan.id === lastPlan?.id);
  if (lastPlan && !input.hasLastPlan && !isKnownLoss) conversation.lostPlan = { id: lastPlan.id, state: 'untold' };
}

export function refuseIfOtherStore({ conversation: { lostPlan }, request }: Judgement): void {
  if (!lostPlan || lostPlan.state === 'released') return;
  if (!request.worker) lostPlan.state = 'told';
  throw new Problem(
    'store_changed',
    `This server is not the one that held this conversation: its store lacks plan ${lostPlan.id}, or has an older copy of it. It may have been started with another --data or database, or its data was emptied. The plan's holds and guards are unknown here. Tell the user this, and end your turn. They can start the earlier server again, or tell you to go on without it.`,
  );
}

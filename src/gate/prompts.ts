// Rules 21, 27 and 28: what the user's interrupt and the user's next prompt change.
import type { GateEvent } from '../plan/api/gate.ts';
import type { PlanState } from '../plan/model/state.ts';
import { holdsOf, isClosed } from '../plan/model/status.ts';
import { endRunningCalls, withdrawCalls } from './call-endings.ts';
import type { Judgement } from './judgement.ts';
import { joinQuotedPlan } from './plans.ts';

const MOST_COMPLETED = 5;
const MOST_TIMERS = 100;

export function rememberTimers({ conversation }: Judgement, hashes: readonly string[]): void {
  conversation.timers = [...new Set([...(conversation.timers ?? []), ...hashes])].slice(-MOST_TIMERS);
}

/** Nothing holds the plan but a review that no reviewer has answered, and that the server does not demand. */
function isWithdrawable(gate: Judgement, state: PlanState): boolean {
  const isOnlyInReview = holdsOf(state).join() === 'review' && !state.isDraft;
  const isAnswered = state.review?.changesRequested || state.review?.reasons.includes('changes_requested');
  return isOnlyInReview && !isAnswered && gate.input.policyOf(state.project).minDepth !== 'deep';
}

/** An interrupt lifts no hold by itself. */
export function hearInterrupt(gate: Judgement): void {
  withdrawCalls(gate, ({ held }) => held.worker === null);
  endRunningCalls(gate, 'interrupted');
  const inReview = gate.governing.filter(({ state }) => isWithdrawable(gate, state));
  gate.conversation.interrupted = Object.fromEntries(inReview.map(({ id, state }) => [id, state.revision]));
}

/** Returns what the model must be told of each. */
function withdrawReviews(gate: Judgement): string[] {
  const { interrupted } = gate.conversation;
  delete gate.conversation.interrupted;
  const left = gate.governing.filter(
    ({ id, state }) => interrupted?.[id] === state.revision && isWithdrawable(gate, state),
  );
  return left.map(({ id, state }) => {
    gate.execute(id, { type: 'withdraw_review' });
    return `The plan "${state.content.fields.title}" (${id}) is not approved: the user left its review unanswered, so it was withdrawn. Do not carry it out. Follow the user's new message, and submit the plan again if they still want it.`;
  });
}

function hearUser(gate: Judgement, text: string | undefined): string[] {
  const { conversation } = gate;
  const withdrawn = withdrawReviews(gate);
  endRunningCalls(gate, 'unknown');
  const old = gate.plans.filter(({ state }) => state.outcome === 'completed').slice(0, -MOST_COMPLETED);
  if (gate.plans.some(({ state }) => isClosed(state))) conversation.mustReview = true;
  gate.release(({ id, state }) => isClosed(state) || old.some((other) => other.id === id));
  conversation.records = gate.records.filter(({ outcome }) => !outcome).map(({ id }) => id);
  conversation.promptSeqs = Object.fromEntries(gate.plansAndRecords.map(({ id, seq }) => [id, seq]));
  conversation.listeners = { '': conversation.listeners[''] ?? {} };
  conversation.prompt = text;
  if (conversation.lostPlan?.state === 'told') conversation.lostPlan.state = 'released';
  return withdrawn;
}

/** Returns what the model must be told. */
export function hearPrompt(gate: Judgement, { hash, text, plan }: GateEvent & { type: 'prompt' }): string[] {
  const isTimer = hash !== undefined && gate.conversation.timers?.includes(hash);
  const news = isTimer || gate.request.worker ? [] : hearUser(gate, text);
  // Joined afterwards, so that a rejected plan holds until the user speaks again.
  if (plan?.trim()) joinQuotedPlan(gate, plan);
  return news;
}

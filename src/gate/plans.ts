// Rules 21 and 27: which plans govern a conversation.
import { readPlan } from '../formats/index.ts';
import type { GatePass } from '../plan/api/gate.ts';
import type { Inventory } from '../plan/model/parsed-plan.ts';
import type { PlanState } from '../plan/model/state.ts';
import { isClosed, statusOf } from '../plan/model/status.ts';
import { holdOn } from '../plan/rules/holds.ts';
import { wasSubmitted } from '../plan/rules/revise.ts';
import { sha256Hex } from '../plan/text/hash.ts';
import { withdrawCalls } from './call-endings.ts';
import type { PlanRef } from './conversation.ts';
import { isStopped, refusalUnderHold, waitOn } from './holds.ts';
import type { Judgement } from './judgement.ts';
import { editedPlan, isAgentsTurn } from './news.ts';

/** Adds a plan beside those that the conversation has. */
export function join(gate: Judgement, ref: PlanRef, mustReview = false): void {
  const { agent, workspace } = gate.request;
  if (gate.conversation.plans.some(({ id }) => id === ref.id) || !gate.find(ref.id)) return;
  gate.execute(ref.id, { type: 'attach', agent, workspace, mustReview });
  gate.conversation.plans.push(ref);
}

/** Makes this the conversation's one plan. That is no way out of a hold: the new plan then starts in review. */
export function adopt(gate: Judgement, next: PlanState, origin?: PlanRef['origin']): void {
  const { conversation } = gate;
  const isOwn = conversation.plans.some(({ id }) => id === next.id);
  if (isOwn || next.outcome === 'completed' || next.imported || next.isLoneCall) return;
  const held = gate.governing.filter(({ state }) => isStopped(state));
  const isOlder =
    origin === undefined && (next.enforcedBy !== null || held.some(({ state }) => next.createdAt < state.createdAt));
  if (held.length > 0 && (next.outcome || isOlder)) {
    if (isStopped(next)) join(gate, { id: next.id });
    return;
  }
  withdrawCalls(gate, ({ state }) => !state.isLoneCall);
  for (const { id, state, origin: from } of gate.plans) {
    if (from === 'todos' && !state.outcome) gate.execute(id, { type: 'cancel' });
  }
  gate.release(() => true);
  join(gate, { id: next.id, origin }, held.length > 0 || conversation.mustReview === true);
  delete conversation.mustReview;
}

/** A cleared or forked conversation has the plans, and so the holds and guards, of those that it came from. */
export function takeOverPredecessors(gate: Judgement): void {
  const { conversation, input, request } = gate;
  for (const [id, before] of input.predecessors) {
    const isNew = (plan: string): boolean =>
      !conversation.plans.some((ref) => ref.id === plan) && !conversation.earlier.includes(plan);
    const inherited = before.plans.filter((ref) => isNew(ref.id));
    conversation.plans = [...inherited, ...conversation.plans];
    conversation.earlier = [...new Set([...before.earlier, ...conversation.earlier])];
    conversation.records = [...new Set([...before.records, ...conversation.records])];
    conversation.promptSeqs = { ...before.promptSeqs, ...conversation.promptSeqs };
    conversation.mustReview ||= before.mustReview;
    conversation.interrupted ??= before.interrupted;
    conversation.lostPlan ??= before.lostPlan;
    conversation.timers ??= before.timers;
    conversation.continued.push(id);
  }
  // The same conversation, under another token.
  const last = request.lastPlan && gate.find(request.lastPlan.id);
  const isBlank = conversation.plans.length + conversation.earlier.length === 0;
  if (last && isBlank && !last.isLoneCall && !last.outcome) join(gate, { id: last.id });
}

/** A conversation that is told to implement a plan that Planhold has is governed by that plan. */
export function joinQuotedPlan(gate: Judgement, text: string): void {
  const { title, steps } = readPlan(text);
  const titles = new Set(steps.map((step) => step.title));
  const isQuoted = ({ content }: PlanState): boolean =>
    content.fields.title === title ||
    (titles.size > 0 &&
      content.steps.filter((step) => titles.has(step.title)).length > Math.max(titles.size, content.steps.length) / 2);
  const latest = [...gate.input.plans.values()]
    .map(({ state }) => state)
    .find((state) => !state.isLoneCall && !state.imported && isQuoted(state));
  if (latest && !latest.isWithdrawn) join(gate, { id: latest.id, origin: 'plan' });
}

function submitPlan(gate: Judgement, text: string, inventory?: Inventory): PlanState {
  const parsed = readPlan(text);
  const hash = sha256Hex(text);
  const last = gate.plans.findLast(({ origin }) => origin === 'plan')?.state;
  // Under another title, a plan that follows one that is under way is a new task.
  const isNewTask = last && statusOf(last) === 'active' && parsed.title && parsed.title !== last.content.fields.title;
  if (last && !last.outcome && !isNewTask) {
    return gate.execute(last.id, { type: 'revise', draft: parsed, hash, inventory, depth: 'deep', byKey: true }, text);
  }
  if (last && isClosed(last) && wasSubmitted(last, hash)) return last;
  const created = gate.create(text, { draft: parsed, inventory, depth: 'deep' });
  adopt(gate, created, 'plan');
  return gate.find(created.id) ?? created;
}

/** The agent puts a plan forward. Returns once that plan is approved, and throws the refusal otherwise. */
export function judgePlan(gate: Judgement, text: string, inventory?: Inventory): GatePass['approved'] {
  const state = submitPlan(gate, text, inventory);
  const hold = state.outcome === 'completed' ? undefined : holdOn(state);
  if (!hold) return { text: editedPlan(gate, state), editMode: state.editMode };
  throw isAgentsTurn(state) ? refusalUnderHold(gate, state, hold) : waitOn(state, hold.code, hold.message);
}

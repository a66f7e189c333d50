// Rule 25: one whole list under a title. It makes, revises, moves or cancels that plan.
import { readPlan } from '../formats/index.ts';
import type { ListedPlan } from '../plan/api/gate.ts';
import { Problem } from '../plan/model/problem.ts';
import type { PlanState } from '../plan/model/state.ts';
import { isClosed } from '../plan/model/status.ts';
import { matchTodos } from '../plan/rules/hook-reports.ts';
import { sha256Hex } from '../plan/text/hash.ts';
import { listed } from '../plan/text/wording.ts';
import { isStopped } from './holds.ts';
import type { GovernedPlan, Judgement } from './judgement.ts';
import { hasOpenIrreversible } from './outline.ts';
import { join } from './plans.ts';
import { reviseFromList } from './todos.ts';

const MOST_PLANS = 20;

const nameOf = (title: string): string => sha256Hex(title.trim()).slice(0, 16);

/** By the agent's title, or by the one that a reviewer gave it since. */
function findByTitle({ plans }: Judgement, title: string): GovernedPlan | undefined {
  return (
    plans.findLast(({ name }) => name === nameOf(title)) ??
    plans.findLast(({ state }) => state.content.fields.title === title.trim())
  );
}

/** The list without its progress. A model leaves out what it said before, which must not count as taking it back. */
function fileOf({ title, doneWhen, items }: ListedPlan, last?: PlanState): string {
  const said = last?.content.steps.map((step) => ({ ...step, ...last.reviewerEdits.steps[step.uid] })) ?? [];
  const fields = last && { ...last.content.fields, ...last.reviewerEdits.fields };
  const steps = items.map(({ id, content, status, blockedBy, replaces, ...item }) => {
    const before = said.find((step) => step.title === content.trim());
    return {
      id,
      content,
      blockedBy,
      replaces,
      status: status === 'cancelled' ? status : undefined,
      irreversible: item.irreversible ?? before?.marks.declared,
      doneWhen: item.doneWhen ?? before?.doneWhen ?? undefined,
    };
  });
  return JSON.stringify({ title, doneWhen: doneWhen ?? (fields?.doneWhen || undefined), items: steps }, null, 2);
}

function create(gate: Judgement, list: ListedPlan): string {
  const { conversation, governing } = gate;
  if (governing.length >= MOST_PLANS)
    throw new Problem('rate_limited', `${MOST_PLANS} plans are open. Finish or cancel one first.`);
  const text = fileOf(list);
  const parsed = readPlan(text);
  parsed.steps.forEach((step, at) => {
    if (list.items[at]?.status === 'completed') step.status = 'completed';
  });
  const followsClosedPlan = conversation.mustReview || governing.some(({ state }) => isStopped(state));
  const { id, outcome } = gate.create(text, {
    draft: parsed,
    depth: list.depth,
    conversation: list.conversation,
    followsClosedPlan,
  });
  if (!outcome) {
    // Its review takes over from the plans that were rejected or cancelled.
    gate.release(({ state }) => isClosed(state));
    delete conversation.mustReview;
  }
  join(gate, { id, name: nameOf(list.title) });
  return id;
}

/** Cancelling is no way out of a hold or a confirmation: such a plan holds on until the user speaks. */
function cancel(gate: Judgement, { id, state }: GovernedPlan): PlanState {
  if (state.outcome) return state;
  const cancelled = gate.execute(id, { type: 'cancel' });
  if (!isStopped(state) && !hasOpenIrreversible(state)) gate.release((plan) => plan.id === id);
  return cancelled;
}

function move(gate: Judgement, id: string, { items }: ListedPlan): PlanState {
  const { worker } = gate.request;
  const state = gate.execute(id, { type: 'progress', items, worker });
  const todos = items.map(({ content, status }) => ({ title: content, status }));
  const announced = matchTodos(state, todos).find(
    ({ content, todo }) => content.irreversible && todo.status === 'in_progress',
  );
  const ref = gate.conversation.plans.find((plan) => plan.id === id);
  if (ref && (announced || worker === undefined)) ref.announced = announced?.content.uid;
  return state;
}

/** `refused`: why the steps stay as they were, though their statuses were taken. */
export function writeList(gate: Judgement, list: ListedPlan): { state: PlanState; refused?: string } {
  const isAgents = gate.request.worker === undefined;
  const isEmpty = list.items.length === 0;
  const last = findByTitle(gate, list.title);
  if (isEmpty && !isAgents) throw new Problem('invalid_request', "A sub-agent cannot cancel its parent's plan.");
  if (!last && (isEmpty || !isAgents)) {
    const titles = listed(gate.governing.map(({ state }) => `"${state.content.fields.title}"`));
    throw new Problem(
      'invalid_request',
      `No plan has the title "${list.title}". ${titles ? `Use ${titles}.` : 'None is open.'}`,
    );
  }
  if (last && isEmpty) return { state: cancel(gate, last) };
  if (last && !isAgents) return { state: move(gate, last.id, list) };

  const isAfresh = last?.state.outcome === 'completed' && !list.items.some(({ status }) => status === 'completed');
  if (!last || isAfresh) return { state: move(gate, create(gate, list), list) };
  const text = fileOf(list, last.state);
  if (isClosed(last.state)) {
    return { state: move(gate, sha256Hex(text) === last.state.submittedHash ? last.id : create(gate, list), list) };
  }
  // Statuses of the existing steps come first, so that a step can fail and be replaced in one list.
  const reports = list.items.filter(({ status, replaces }) => status !== 'in_progress' && replaces === undefined);
  gate.execute(last.id, { type: 'progress', items: reports });
  const refusal = reviseFromList(gate, last.id, text, list.depth);
  const refused = refusal && `The statuses were taken, but not your changes to the steps. ${refusal.message}`;
  return { state: move(gate, last.id, list), refused };
}

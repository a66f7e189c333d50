// One whole list under a title: it makes, revises, moves or cancels that plan (rule 25).
import { readPlan } from '../../formats/index.ts';
import type { ListedPlan } from '../../plan/api/gate.ts';
import { isConflict, Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { isClosed } from '../../plan/model/status.ts';
import { matchTodos } from '../../plan/rules/tool-call.ts';
import { listed } from '../../plan/text/wording.ts';
import { sha256 } from '../../store/chain.ts';
import { type Board, type Entry, hasOpenIrreversible, isStopped, nameOf } from './board.ts';

const MOST_PLANS = 20;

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

async function create(board: Board, list: ListedPlan): Promise<PlanState> {
  const { conversation, live } = board;
  if (live.length >= MOST_PLANS)
    throw new Problem('rate_limited', `${MOST_PLANS} plans are open. Finish or cancel one first.`);
  const text = fileOf(list);
  const draft = readPlan(text);
  draft.steps.forEach((step, at) => {
    if (list.items[at]?.status === 'completed') step.status = 'completed';
  });
  const name = nameOf(list.title);
  const { promptedAt, dropped, mustReview: wasRefused = false } = conversation.session;
  const key = `titled:${sha256(JSON.stringify([conversation.id, name, promptedAt, dropped])).slice(0, 32)}`;
  const mustReview = wasRefused || live.some(({ state }) => isStopped(state));
  const terms = { draft, key, depth: list.depth, conversation: list.conversation, followsClosedPlan: mustReview };
  const { id, outcome } = await conversation.submit(text, terms);
  const state = await conversation.execute(id, { type: 'attach', agent: conversation.terms.agent, mustReview: false });
  // Its review takes over from the plans that were rejected or cancelled.
  const closed = outcome ? [] : live.filter((entry) => isClosed(entry.state)).map((entry) => entry.id);
  await board.change(
    (titled) => [...titled.filter((entry) => entry.id !== id && !closed.includes(entry.id)), { id, name }],
    outcome ? {} : { mustReview: false },
  );
  return state;
}

/** Cancelling is no way out of a hold or a confirmation: such a plan holds on until the user speaks. */
async function cancel(board: Board, { id, state }: Entry): Promise<PlanState> {
  if (state.outcome) return state;
  const cancelled = await board.conversation.execute(id, { type: 'cancel' });
  if (!isStopped(state) && !hasOpenIrreversible(state))
    await board.change((titled) => titled.filter((entry) => entry.id !== id), { dropped: id });
  return cancelled;
}

async function move(board: Board, id: string, { items }: ListedPlan): Promise<PlanState> {
  const { conversation } = board;
  const { worker } = conversation.terms;
  const state = await conversation.execute(id, { type: 'progress', items, worker });
  const todos = items.map(({ content, status }) => ({ title: content, status }));
  const irreversible = matchTodos(state, todos).filter(({ content }) => content.irreversible);
  const announced = irreversible.find(({ todo }) => todo.status === 'in_progress')?.content.uid;
  if (announced || worker === undefined)
    await board.change((titled) => titled.map((entry) => (entry.id === id ? { ...entry, announced } : entry)));
  return state;
}

/** `refused`: why the steps stay as they were, though their statuses were taken. */
export async function writeList(board: Board, list: ListedPlan): Promise<{ state: PlanState; refused?: string }> {
  const { conversation } = board;
  const isOwn = conversation.terms.worker === undefined;
  const isEmpty = list.items.length === 0;
  const last = board.find(list.title);
  if (isEmpty && !isOwn) throw new Problem('invalid_request', "A sub-agent cannot cancel its parent's plan.");
  if (!last && (isEmpty || !isOwn)) {
    const titles = listed(board.live.map(({ state }) => `"${state.content.fields.title}"`));
    const detail = `No plan has the title "${list.title}". ${titles ? `Use ${titles}.` : 'None is open.'}`;
    throw new Problem('invalid_request', detail);
  }
  if (last && isEmpty) return { state: await cancel(board, last) };
  if (last && !isOwn) return { state: await move(board, last.id, list) };

  const isAfresh = last?.state.outcome === 'completed' && !list.items.some(({ status }) => status === 'completed');
  if (!last || isAfresh) return { state: await move(board, (await create(board, list)).id, list) };
  const text = fileOf(list, last.state);
  const hash = sha256(text);
  if (isClosed(last.state)) {
    const id = hash === last.state.submittedHash ? last.id : (await create(board, list)).id;
    return { state: await move(board, id, list) };
  }
  // First what has happened to the plan as it stood, so that a step can fail and be replaced in one list.
  const open = list.items.filter(({ status, replaces }) => status !== 'in_progress' && replaces === undefined);
  await conversation.execute(last.id, { type: 'progress', items: open });
  let refused: string | undefined;
  const revision = { type: 'revise', draft: readPlan(text), hash, depth: list.depth, byKey: true } as const;
  await conversation.execute(last.id, revision, text).catch((error) => {
    if (!isConflict(error)) throw error;
    refused = `The statuses were taken, but not your changes to the steps. ${error.message}`;
  });
  return { state: await move(board, last.id, list), refused };
}

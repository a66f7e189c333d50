// The gate: every agent's hook asks here. It resolves where the agent may go on, and throws a refusal otherwise.
import { readPlan } from '../../formats/index.ts';
import type { GatePass, ToolCall } from '../../plan/api/gate.ts';
import { isConflict, Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { errorsOf, isClosed, statusOf } from '../../plan/model/status.ts';
import { holdOn } from '../../plan/rules/holds.ts';
import { matchTodos, ownReason } from '../../plan/rules/tool-call.ts';
import type { Conversation } from './conversation.ts';
import { passLoneCall } from './lone-call.ts';
import { followTodos } from './todos.ts';

/** A refusal that a reviewer's act can end carries `waits`, with the `plan` and the `seq` to wait on. */
export function worthAWait(problem: Problem, plan: string, seq: unknown): Problem {
  return new Problem(problem.code, problem.message, { plan, ...problem.extra, seq, waits: true });
}

export function isAgentsTurn(state: PlanState): boolean {
  return isClosed(state) || state.review?.changesRequested === true || errorsOf(state).length > 0;
}

export async function stopped(conversation: Conversation, state: PlanState, { code }: Problem): Promise<Problem> {
  const isNews = await conversation.hasNews(state);
  const detail = `Until the plan allows it, you can only read, revise the plan and talk to Planhold.\n\n${await conversation.briefing(state)}`;
  return new Problem(code, detail, { plan: state.id, isNews });
}

async function passPlan(conversation: Conversation, text: string): Promise<void> {
  const { plan: last, session } = conversation;
  const draft = readPlan(text);
  // Under another title, a plan that follows one that is under way is a new task.
  const isNewTask = last && statusOf(last) === 'active' && draft.title && draft.title !== last.content.fields.title;
  const ownKey = session.origin === 'plan' && !isNewTask ? last?.key : undefined;
  const key = ownKey ?? `plan:${conversation.id.slice(0, 16)}:${last?.id ?? ''}`;
  await conversation.adopt(await conversation.submit(text, { draft, key, depth: 'deep' }), 'plan');
  const state = conversation.plan;
  const hold = state && state.outcome !== 'completed' ? holdOn(state) : undefined;
  if (!state || !hold) return;
  throw isAgentsTurn(state) ? await stopped(conversation, state, hold) : worthAWait(hold, state.id, state.seq);
}

/** A review that came with notes or edits refuses one change, to tell the agent of them (rule 21). */
export async function refuseIfUnheard(conversation: Conversation, held: PlanState): Promise<void> {
  const { seenSeq } = await conversation.services.presence.of(held.id);
  const isReviewUnheard = held.lastReviewSeq > seenSeq || (held.revisions.at(-1)?.seq ?? 0) > Math.max(seenSeq, 1);
  if (!isReviewUnheard || holdOn(held) || !(await conversation.hasNews(held))) return;
  const detail = `Read this first. Then make the call again, if it still fits.\n\n${await conversation.briefing(held)}`;
  throw new Problem('stale_revision', detail);
}

/** `stated`: the uid of the irreversible step that the agent has in progress, if not by its to-do list. */
export async function passCall(conversation: Conversation, call: ToolCall, stated?: string): Promise<void> {
  const { held, session, services, terms } = conversation;
  try {
    if (!held) {
      const reason = ownReason(call, services.policies.of(terms.project));
      if (!reason) return;
      const record = await passLoneCall(conversation, call, reason);
      await services.presence.markSeen(record.id, record.seq);
      const note = record.comments.at(-1)?.text;
      if (note) await conversation.remember(() => ({ note }));
      return;
    }
    if (call.changes) await refuseIfUnheard(conversation, held);
    const announced =
      stated ??
      matchTodos(held, session.todos ?? []).find(
        ({ content, todo }) => content.irreversible && todo.status === 'in_progress',
      )?.content.uid;
    const { worker, patient } = terms;
    const promptedAt = session.promptedAt ?? '';
    conversation.plan = await conversation.execute(held.id, {
      ...call,
      type: 'call',
      worker,
      isRetry: patient,
      announced,
      promptedAt,
    });
  } catch (error) {
    if (!isConflict(error)) throw error;
    const plan = held?.id ?? String(error.extra.plan);
    if (error.code === 'awaiting_confirmation') throw worthAWait(error, plan, error.extra.seq);
    const now = held && (await services.log.state(held.id));
    if (now && holdOn(now)) throw await stopped(conversation, now, error);
    if (now) await services.presence.markSeen(now.id, now.seq, now.lastDecisionSeq);
    throw error;
  }
}

async function newsFor(conversation: Conversation): Promise<string | null> {
  const { held, session, services, terms } = conversation;
  const news = [];
  if (terms.informs && session.note) {
    news.push(`Note with the confirmation: ${session.note}`);
    await conversation.remember(() => ({ note: undefined }));
  }
  if (held && (await conversation.hasNews(held))) {
    if (terms.informs) news.push(await conversation.briefing(held));
  } else if (held) await services.presence.markSeen(held.id, held.seq, held.lastDecisionSeq);
  return news.join('\n\n') || null;
}

export async function passGate(conversation: Conversation): Promise<GatePass> {
  const { event, worker } = conversation.terms;
  if (['list', 'spawned', 'lost', 'watch'].includes(event.type))
    throw new Problem('invalid_request', `A "${event.type}" event needs "several".`);
  await conversation.load();
  if (event.type === 'call') await passCall(conversation, event);
  if (event.type === 'plan') await passPlan(conversation, event.text);
  if (event.type === 'todos') await followTodos(conversation, event);
  if (event.type === 'result' && event.plan) await conversation.adoptById(event.plan);
  if (event.type === 'prompt' && worker === undefined) {
    const { plan } = conversation;
    await conversation.remember((session) => ({
      promptedAt: new Date().toISOString(),
      released: plan !== undefined && session.plan === plan.id && isClosed(plan),
    }));
  }
  return { plan: conversation.held?.id ?? null, news: await newsFor(conversation) };
}

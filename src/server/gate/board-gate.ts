// The gate for a conversation with several plans. A hold on any of them holds all its work (rule 25).
import type { GatePass, ToolCall } from '../../plan/api/gate.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { isReady } from '../../plan/model/status.ts';
import { holdOn } from '../../plan/rules/holds.ts';
import { claimOn, ownReason } from '../../plan/rules/tool-call.ts';
import { isHeldBack } from '../../plan/views/next.ts';
import { Board, isStopped, leavesOf } from './board.ts';
import { writeList } from './board-write.ts';
import type { Conversation } from './conversation.ts';
import { isAgentsTurn, passCall, refuseIfUnheard, stopped, worthAWait } from './gate.ts';

function awaitsReviewer(state: PlanState): boolean {
  return isHeldBack(state) && !isAgentsTurn(state);
}

async function passBoardCall({ conversation, live }: Board, call: ToolCall): Promise<void> {
  const { services, terms } = conversation;
  if (call.changes || ownReason(call, services.policies.of(terms.project))) {
    const held = live.map(({ state }) => state).filter(isStopped);
    const state = held.find(isAgentsTurn) ?? held[0];
    const hold = state && holdOn(state);
    if (state && hold) {
      if (!awaitsReviewer(state)) throw await stopped(conversation, state, hold);
      const detail = `Plan "${state.content.fields.title}": ${hold.message}`;
      throw worthAWait(new Problem(hold.code, detail), state.id, state.seq);
    }
    for (const { state } of live) await refuseIfUnheard(conversation, state);
  }
  const judge = live
    .map((entry) => ({
      ...entry,
      claim: claimOn(entry.state, { ...call, announced: entry.announced, worker: terms.worker }),
    }))
    .sort((one, other) => one.claim - other.claim)
    .at(-1);
  conversation.plan = judge?.state;
  await passCall(conversation, call, judge?.announced);
  for (const { state } of call.changes ? live : []) {
    if (await conversation.hasNews(state)) continue;
    // A confirmation of some other call is still to be told.
    const isAnswered = state.heldCalls.some((held) => held.state === 'confirmed' && held.action !== call.action);
    const isConfirmed = leavesOf(state).some(
      ({ run }) => run.status === 'pending' && run.confirmations.length > 0 && run.action !== call.action,
    );
    if (!isAnswered && !isConfirmed) await services.presence.markSeen(state.id, state.seq, state.lastDecisionSeq);
  }
}

/** Gives a new sub-agent the step that its label names, or else the only running one that has no worker. */
async function assign({ conversation, live }: Board, worker: string, label = ''): Promise<void> {
  const steps = live.flatMap(({ state }) => leavesOf(state).map((step) => ({ ...step, state })));
  if (steps.some(({ run }) => run.worker === worker)) return;
  const running = steps.filter(({ run }) => run.status === 'in_progress' && run.worker === null);
  const ready = steps.filter(({ state, content }) => isReady(state, content.uid));
  const named = [...running, ...ready].find(({ content }) => [content.id, content.title].includes(label.trim()));
  const step = named ?? (running.length === 1 ? running[0] : undefined);
  if (step) await conversation.execute(step.state.id, { type: 'assign', step: step.content.uid, worker });
}

async function failWorker({ conversation, live }: Board, worker: string, reason: string): Promise<void> {
  for (const { id, state } of live) {
    const items = leavesOf(state).map(({ content, run }) => {
      const isLost = run.status === 'in_progress' && run.worker === worker;
      return { content: content.title, status: isLost ? ('failed' as const) : ('pending' as const), reason };
    });
    await conversation.execute(id, { type: 'progress', items, worker });
  }
}

/** Waits for a person's answer. With `informs`, gives it, unless the agent has had it some other way. */
async function watch(conversation: Conversation, plan: string, seq: number): Promise<string | null> {
  const { services, terms } = conversation;
  const state = await services.log.state(plan).catch((error) => {
    if (!(error instanceof Problem) || error.code !== 'plan_not_found') throw error;
  });
  if (!state) return null;
  if (terms.limitedTo !== undefined && state.project !== terms.limitedTo)
    throw new Problem('forbidden', 'That plan is in another project.');
  if (!state.outcome && (state.lastDecisionSeq <= seq || awaitsReviewer(state)))
    throw worthAWait(new Problem('awaiting_review', 'Nobody has answered yet.'), plan, state.seq);
  const { seenSeq } = await services.presence.of(plan);
  const isHeard = Math.max(seenSeq, seq) >= state.lastDecisionSeq;
  return terms.informs && !isHeard && state.outcome !== 'completed' ? conversation.briefing(state) : null;
}

/** What reviewers have said, and whatever the agent itself must mend. A sub-agent leaves the news to its parent. */
async function newsOf({ conversation, live }: Board): Promise<string[]> {
  const { services, session, terms } = conversation;
  if (!terms.informs || terms.worker !== undefined) return [];
  const news = session.note ? [`Note with the confirmation: ${session.note}`] : [];
  if (session.note) await conversation.remember(() => ({ note: undefined }));
  for (const { state } of live) {
    const isUnheard = (await services.presence.of(state.id)).seenSeq < state.lastDecisionSeq;
    if (isUnheard || isAgentsTurn(state)) news.push(await conversation.briefing(state));
  }
  return news;
}

export async function passBoard(conversation: Conversation): Promise<GatePass> {
  const { event, worker } = conversation.terms;
  if (event.type === 'watch') return { plan: event.plan, news: await watch(conversation, event.plan, event.seq) };
  await conversation.load();
  const board = new Board(conversation);
  await board.load();
  if (event.type === 'call') {
    await passBoardCall(board, event);
    return { plan: board.live.findLast(({ state }) => !state.outcome)?.id ?? null, news: null };
  }
  if (event.type === 'plan' || event.type === 'todos')
    throw new Problem('invalid_request', 'A conversation with several plans sends each as a "list".');
  const written = event.type === 'list' ? await writeList(board, event) : undefined;
  if (event.type === 'prompt' && worker === undefined) await board.hearUser();
  if (event.type === 'spawned' && worker) await assign(board, worker, event.label);
  if (event.type === 'lost' && worker) await failWorker(board, worker, event.reason);
  await board.load();
  const others = board.live.map(({ state }) => state).filter(({ id }) => id !== written?.state.id);
  return {
    plan: written?.state.id ?? null,
    news: [written?.refused, ...(await newsOf(board))].filter(Boolean).join('\n\n') || null,
    plans: [...(written ? [written.state] : []), ...others].map((state) => board.outline(state)),
  };
}

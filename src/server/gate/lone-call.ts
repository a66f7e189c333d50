// An irreversible call by an agent that has no plan. It gets a record of its own, with that call as the one step.

import type { ToolCall } from '../../plan/api/gate.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { isClosed } from '../../plan/model/status.ts';
import { declinedCall } from '../../plan/rules/held-calls.ts';
import { maskedLine } from '../../plan/views/call-asks.ts';
import { sha256 } from '../../store/chain.ts';
import type { Conversation } from './conversation.ts';

async function recordOf(conversation: Conversation, { tool, action }: ToolCall, reason: string): Promise<PlanState> {
  const { services, terms, session } = conversation;
  const key = `call:${sha256(JSON.stringify([conversation.id, tool, action])).slice(0, 32)}`;
  const lastId = await services.store.planWithKey(terms.project, key);
  const last = lastId === undefined ? undefined : await services.log.state(lastId);
  if (last && !last.outcome) return last;
  if (last && isClosed(last) && (terms.patient || last.updatedAt >= (session.promptedAt ?? ''))) {
    await services.presence.markSeen(last.id, last.seq);
    throw declinedCall(last.comments.at(-1)?.text ?? null);
  }
  const plan = {
    title: `Unplanned call by ${terms.agent}`,
    goal: `${terms.agent} has no plan, and is about to make a call that needs a confirmation. ${reason}`,
    steps: [{ id: '1', title: maskedLine(action, 80), tool, risk: reason, irreversible: true }],
  };
  const draft: ParsedPlan = { ...plan, format: 'json', native: true, partial: false };
  return conversation.submit(JSON.stringify({ ...plan, follows: lastId }, null, 2), { draft, key, loneCall: true });
}

/** Resolves, with the reviewer's note, only if the call is confirmed. The confirmation is then used up. */
export async function passLoneCall(conversation: Conversation, call: ToolCall, reason: string): Promise<PlanState> {
  const { agent, worker } = conversation.terms;
  const { id } = await recordOf(conversation, call, reason);
  await conversation.execute(id, { type: 'attach', agent, mustReview: false });
  await conversation.execute(id, { type: 'start', step: '1', action: call.action, worker }).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    const awaited = `This call awaits a reviewer's confirmation. ${reason}`;
    const detail = error.code === 'awaiting_confirmation' ? awaited : error.message;
    throw new Problem(error.code, detail, { ...error.extra, plan: id });
  });
  return conversation.execute(id, { type: 'complete', step: '1', evidence: 'The call was let through, once.' });
}

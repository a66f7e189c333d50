// Rule 31: waking an agent that has ended its turn. A conversation has one waiter.
import type { GateEvent, GatePass } from '../plan/api/gate.ts';
import { waitOn } from './holds.ts';
import type { Judgement } from './judgement.ts';
import { hasNews, tell } from './news.ts';

/** Any sign of the agent at work, or of its end, ends the waiter. */
export function endWaiter({ conversation, request: { event, worker } }: Judgement): void {
  const isAtWork = worker === undefined && (event.type === 'call' || event.type === 'plan' || event.type === 'prompt');
  if (isAtWork || event.type === 'end') delete conversation.waiter;
}

/** Passes with news once a reviewer has some, and without once there is nothing left to wait for. */
export function awaitNews(gate: Judgement, { waiter }: GateEvent & { type: 'idle' }): GatePass {
  const { conversation, request } = gate;
  const state = gate.plans.at(-1)?.state;
  if (!state) return { plan: null, news: null };
  if (!request.patient) conversation.waiter = waiter;
  const isOver = conversation.waiter !== waiter || state.outcome !== null;
  if (!isOver && !hasNews(gate, state)) throw waitOn(state, 'awaiting_review', 'No reviewer has said anything yet.');
  if (conversation.waiter === waiter) delete conversation.waiter;
  return { plan: state.id, news: isOver ? null : tell(gate, [state]) };
}

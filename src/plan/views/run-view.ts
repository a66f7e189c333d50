// What the API and the page say of the observed run.
import type { LiveRun } from '../api/activity.ts';
import { NO_STEP } from '../model/observed.ts';
import { runOf } from '../model/runs.ts';
import type { Plan, Step } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { holdsOf } from '../model/status.ts';

/** Seen to be worked on, and not reported done, failed or cancelled. */
export function isOnlyObserved(state: PlanState, uid: string): boolean {
  return uid in state.observed.work && state.graph.positionOf.has(uid) && runOf(state, uid).status === 'pending';
}

export function countOnlyObserved(state: PlanState): number {
  return Object.keys(state.observed.work).filter((uid) => uid !== NO_STEP && isOnlyObserved(state, uid)).length;
}

export function observedOf({ observed, outcome }: PlanState, uid: string, live?: LiveRun): Step['observed'] {
  const work = observed.work[uid];
  const current = live?.current === uid && observed.turn === 'working' && !outcome;
  if (!work && !current) return null;
  return { calls: live?.calls[uid] ?? work?.calls ?? 0, files: [...(work?.files ?? [])], current };
}

export function agentStateOf(state: PlanState): Plan['agentState'] {
  const { observed, review, requests, heldCalls, questions } = state;
  if (observed.turn !== 'working') return observed.turn;
  const isHeld = holdsOf(state).length > 0 && !review?.changesRequested;
  const isAsking =
    requests.length > 0 ||
    heldCalls.some((call) => call.state === 'waiting') ||
    questions.some(({ answer }) => answer === null);
  return !state.outcome && (isHeld || isAsking) ? 'waiting' : 'working';
}

/** The agent has worked and ended its turn, and nobody has accepted the run or sent it back. It holds nothing. */
export function asksToBeChecked(state: PlanState): boolean {
  const { turn, work, isSentBack } = state.observed;
  const hasWorked = Object.keys(work).length > 0 || state.starts > 0;
  const isOpen = !state.outcome && !state.imported && !state.isDraft && holdsOf(state).length === 0;
  return isOpen && hasWorked && (turn === 'idle' || turn === 'ended') && !isSentBack;
}

/** The agent's own reports completed the plan, so nobody has compared them with what a hook saw. */
export function isCompletedUnchecked({ outcome, observed, imported }: PlanState): boolean {
  return outcome === 'completed' && !observed.isAccepted && !imported && observed.turn !== null;
}

export type Seen = 'working' | 'worked';

/** How a step that nobody has reported on is drawn. `current` is the live run's. */
export function seenOf(state: PlanState, uid: string, current: string | null | undefined): Seen | undefined {
  const isCurrent = uid === current && state.observed.turn === 'working' && !state.outcome;
  if (isCurrent && runOf(state, uid).status === 'pending') return 'working';
  return isOnlyObserved(state, uid) ? 'worked' : undefined;
}

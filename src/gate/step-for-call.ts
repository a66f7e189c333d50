// Rule 22: the irreversible step that a call carries out.
import type { ToolCall } from '../plan/api/gate.ts';
import { guardsOf, guardsOfStep, isCurrent } from '../plan/guards/guards.ts';
import { matchesGuard } from '../plan/guards/match.ts';
import { runOf, workSteps } from '../plan/model/runs.ts';
import type { PlanState, StepState } from '../plan/model/state.ts';
import { isReady, openDependencies } from '../plan/model/status.ts';
import { matchTodos } from '../plan/rules/hook-reports.ts';
import { stepsNamed } from '../plan/text/wording.ts';
import { idOf } from '../plan/views/plan-view.ts';
import { folderOf, type Grounds } from './grounds.ts';
import type { GovernedPlan, Judgement } from './judgement.ts';

export interface PlanStep extends StepState {
  state: PlanState;
}

/** The evidence that a call is a step's, weakest first. */
const RANKS = [
  'none',
  'uses its tool',
  'announced',
  'quoted',
  'quoted and running',
  'quoted and ready',
  'quoted and announced',
] as const;

function announcedIn(gate: Judgement, { state, announced }: GovernedPlan): string | undefined {
  const listed = matchTodos(state, gate.conversation.todos ?? []);
  return (
    announced ?? listed.find(({ content, todo }) => content.irreversible && todo.status === 'in_progress')?.content.uid
  );
}

function rankOf(
  { state, content, run }: PlanStep,
  call: ToolCall,
  grounds: Grounds,
  isAnnounced: boolean,
): (typeof RANKS)[number] {
  const isMatched = (key: string): boolean =>
    grounds.guards.some((guard) => guard.plan === state.id && guard.key === key);
  const isQuoted =
    run.action === call.action ||
    // An open step keeps its own command even after a reviewer has ended the project's guard.
    guardsOfStep(content, state.content).some(({ pattern }) => matchesGuard(pattern, call)) ||
    guardsOf(state).some((guard) => guard.step.uid === content.uid && isMatched(guard.key) && isCurrent(state, guard));
  if (run.status === 'in_progress') return isQuoted ? 'quoted and running' : 'none';
  if (isQuoted)
    return isAnnounced ? 'quoted and announced' : isReady(state, content.uid) ? 'quoted and ready' : 'quoted';
  // A call that another step guards is not this one's, whatever the to-do list says.
  if (grounds.guards.length > 0) return 'none';
  if (isAnnounced) return 'announced';
  const usesTool = grounds.hazards.length > 0 && call.commands?.some(({ program }) => program === content.tool);
  return usesTool && isReady(state, content.uid) ? 'uses its tool' : 'none';
}

export function stepFor(gate: Judgement, call: ToolCall, grounds: Grounds): PlanStep | undefined {
  let best: { step: PlanStep; rank: number } | undefined;
  for (const plan of gate.governing.filter(({ state }) => state.guardHistory.length > 0)) {
    const { state } = plan;
    const announced = announcedIn(gate, plan);
    for (const { content, run } of workSteps(state)) {
      if (!content.irreversible || run.status === 'completed' || run.status === 'cancelled') continue;
      const step = { state, content, run };
      const rank = RANKS.indexOf(rankOf(step, call, grounds, content.uid === announced));
      if (rank > (best?.rank ?? 0)) best = { step, rank };
    }
  }
  return best?.step;
}

export function runningSteps(gate: Judgement): PlanStep[] {
  return gate.governing.flatMap(({ state }) =>
    state.progress.running === 0
      ? []
      : workSteps(state).flatMap((step) => (step.run.status === 'in_progress' ? { ...step, state } : [])),
  );
}

/** An irreversible step that has started, and none of whose calls has ended since. Any change may be its work. */
export function stepUnderWay(gate: Judgement): PlanStep | undefined {
  return runningSteps(gate).find(({ state, content, run }) => {
    const lastCall = state.heldCalls.findLast(
      (call) => call.step === content.uid && call.startsStep && call.state === 'used',
    );
    const hasResult =
      lastCall?.outcome &&
      lastCall.id > (run.failure?.seq ?? 0) &&
      lastCall.outcome !== 'failed' &&
      lastCall.outcome !== 'interrupted';
    return content.irreversible && !hasResult;
  });
}

/** Why a confirmation that was given before this call does not count for it. Nothing if it does count. */
export function whyAskAgain(gate: Judgement, { state, content, run }: PlanStep, call: ToolCall): string | undefined {
  const earlier = 'This step was confirmed ahead';
  const lines = run.action === null ? guardsOfStep(content, state.content).map(({ text }) => text) : [run.action];
  if (!lines.some((line) => line.trim() === call.action.trim())) return `${earlier}, but not for exactly this line.`;
  const folder = state.workspace?.folder;
  if (folder !== undefined && folder !== folderOf(gate, call))
    return `${earlier} for the plan's folder, and this call runs in another.`;
  const open = run.status === 'in_progress' ? [] : openDependencies(state, content.uid).map((uid) => idOf(state, uid));
  if (open.length > 0) return `${earlier}, to run after ${stepsNamed(open)}, which nobody has reported done.`;
  const confirmedAt = runOf(state, content.uid).confirmations.at(-1)?.at ?? '';
  if (call.scripts && call.scripts.changedAt > confirmedAt)
    return `${earlier}, but a script that this call runs has changed since.`;
  return undefined;
}

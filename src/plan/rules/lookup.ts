// Refusals that many commands share.
import { findContent, isGroup } from '../model/graph.ts';
import { Problem } from '../model/problem.ts';
import { stepOf } from '../model/runs.ts';
import type { PlanState, StepState } from '../model/state.ts';
import { isClosed } from '../model/status.ts';
import { clipped, listed, stepsNamed } from '../text/wording.ts';
import { idOf } from '../views/plan-view.ts';

/** A step by its uid or its id. */
export function findStep(state: PlanState, name: string): StepState {
  const uid = findContent(state.graph, name)?.uid ?? state.graph.uidOf.get(name);
  if (uid) return stepOf(state, uid);
  const ids = state.content.steps.map(({ id }) => id);
  throw new Problem('step_not_found', `The plan has no step "${clipped(name, 80)}". It has ${listed(ids, 20)}.`);
}

/** Like `findStep`, but refuses a group. */
export function findLeaf(state: PlanState, name: string): StepState {
  const step = findStep(state, name);
  const { uid, id } = step.content;
  if (!isGroup(state.graph, uid)) return step;
  const children = (state.graph.children.get(uid) ?? []).map((child) => idOf(state, child));
  throw new Problem('step_is_group', `Step ${id} is a group. Name a step inside it: ${listed(children)}.`);
}

export function planClosed(state: PlanState): Problem {
  const why = state.comments.findLast(({ kind }) => kind === 'reject' || kind === 'cancel');
  const detail =
    state.outcome === 'completed'
      ? 'The plan is completed. Nothing is left to do.'
      : `The plan was ${state.outcome}${why ? ` ("${why.text}")` : ''}. Stop work on it.`;
  return new Problem('plan_closed', detail, { planStatus: state.outcome });
}

export function refuseIfClosed(state: PlanState): void {
  if (isClosed(state)) throw planClosed(state);
}

export function refuseIfFinished(state: PlanState): void {
  if (state.outcome) throw planClosed(state);
}

export function refuseIfStale(state: PlanState, revision: number): void {
  if (revision === state.revision) return;
  const detail = `The plan is at revision ${state.revision}, not ${revision}. Read it again, then decide on that one.`;
  throw new Problem('stale_revision', detail, { revision: state.revision });
}

export function refuseIfReplaced(state: PlanState, { content }: StepState): void {
  const replacedBy = state.graph.replacedBy.get(content.uid)?.map((uid) => idOf(state, uid));
  if (!replacedBy) return;
  const detail = `Step ${content.id} failed and was replaced. Go on with ${stepsNamed(replacedBy)}.`;
  throw new Problem('step_replaced', detail, { replacedBy });
}

export function alreadyFinished({ content, run }: StepState): Problem {
  const how = run.skippedBy ? 'skipped' : run.status;
  return new Problem('already_finished', `Step ${content.id} is already ${how}. Ask what is next.`);
}

const MOST_WAITING = 20;

export function refuseIfTooMany(waiting: number, what: string): void {
  if (waiting < MOST_WAITING) return;
  throw new Problem('rate_limited', `${waiting} ${what} already wait for the reviewer. Ask no more.`);
}

// Rule 18: what an agent is to do now.

import { standingComments } from '../model/comments.ts';
import { allSteps } from '../model/runs.ts';
import type { Next, Step } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { errorsOf, holdsOf, isClosed, isReady, isUnansweredFailure, statusOf } from '../model/status.ts';
import { stepBrief } from './brief.ts';
import { nextMessage } from './next-message.ts';
import { findingView, stepView, withStepId } from './plan-view.ts';

/** Thousands of steps may be ready at once. The others get their brief when they start. */
const MOST_BRIEFS = 8;

export function isHeldBack(state: PlanState): boolean {
  return state.isDraft || holdsOf(state).length > 0;
}

export function nextAction(state: PlanState): Next['action'] {
  if (isClosed(state)) return 'stop';
  if (state.outcome === 'completed') return 'done';
  if (errorsOf(state).length > 0 || state.review?.changesRequested) return 'revise';
  if (isHeldBack(state)) return 'wait';
  if (state.progress.pending > 0 && state.content.steps.some(({ uid }) => isReady(state, uid))) return 'run';
  return state.progress.failed > 0 ? 'replan' : 'wait';
}

export function nextView(state: PlanState, url: string): Next {
  const action = nextAction(state);
  const leaves = allSteps(state).filter(({ run }) => !run.progress);
  const views = (wanted: (uid: string, status: Step['status']) => boolean): Step[] =>
    leaves
      .filter(({ content, run }) => wanted(content.uid, run.status))
      .map(({ content }) => stepView(state, content.uid));
  const answer = {
    action,
    status: statusOf(state),
    steps: action === 'run' ? views((uid) => isReady(state, uid)) : [],
    running: views((_, status) => status === 'in_progress'),
    failed: views((uid) => isUnansweredFailure(state, uid)),
    revision: state.revision,
    seq: state.seq,
    comments: standingComments(state).map((comment) => withStepId(state, comment)),
    errors: errorsOf(state).map((finding) => findingView(state, finding)),
    url,
  };
  for (const step of answer.steps.slice(0, MOST_BRIEFS)) step.brief = stepBrief(state, step.uid);
  return { ...answer, message: nextMessage(state, answer) };
}

// A plan's inbox entry. It is rewritten with every event, so nothing here may walk the steps.

import { openConfirmation } from '../model/confirmation.ts';
import { contentOf, findContent } from '../model/graph.ts';
import { runOf } from '../model/runs.ts';
import type { Ask, PlanSummary } from '../model/schema.ts';
import type { PlanState, ReviewReason } from '../model/state.ts';
import { holdsOf, statusOf } from '../model/status.ts';
import { counted } from '../text/wording.ts';
import { callAndQuestionAsks, maskedLine } from './call-asks.ts';
import { blockView } from './plan-view.ts';
import { asksToBeChecked, countOnlyObserved } from './run-view.ts';

export const REVIEW_REASONS: Record<ReviewReason, string> = {
  deep: 'It is a deep plan.',
  errors: 'It has errors.',
  changes_requested: 'Changes were requested.',
  step_declined: 'A step was declined.',
  goal_changed: 'The goal changed.',
  safeguard_removed: 'An irreversible step was removed, unmarked, or lost something it depends on.',
  overwrites_reviewer_edit: "It overwrites a reviewer's edit.",
  ran_without_approval: 'Work was reported that had not been allowed.',
  follows_closed_plan: 'It follows a plan that was rejected, cancelled or still held.',
  doubtful_match: "It is not clear which of its steps a reviewer's mark, skip or comment belongs to.",
};

/** What waits for a person, most urgent first. */
export function asksOf(state: PlanState): Ask[] {
  if (state.outcome || state.isDraft || state.imported) return [];
  const asks: Ask[] = [];
  const { block, review, progress } = state;
  if (block) {
    const step = findContent(state.graph, block.step)?.id;
    asks.push({ kind: 'blocked', since: block.since, text: block.reason, ...(step && { step }) });
  }
  if (review && !review.changesRequested) {
    const text = state.revision === 1 ? 'Review this plan' : `Review revision ${state.revision}`;
    asks.push({ kind: 'review', since: review.since, text });
  }
  for (const request of state.requests) {
    const { id, title } = contentOf(state.graph, request.step);
    const first = openConfirmation(runOf(state, request.step));
    const what = state.isLoneCall ? 'an unplanned call' : `step ${id}`;
    const text = `Confirm ${what}${first ? `, as second to ${first.by.name}` : ''}: ${title}`;
    asks.push({ kind: 'confirmation', since: request.since, step: id, text });
  }
  asks.push(...callAndQuestionAsks(state));
  if (progress.flagged > 0) {
    const text = `Keep or fail ${counted(progress.flagged, 'step')} built on a failed one`;
    asks.push({ kind: 'flagged', since: state.flaggedSince ?? state.updatedAt, text });
  }
  if (state.paused && state.stoppedByAgent) {
    const { reason, since } = state.stoppedByAgent;
    asks.push({
      kind: 'paused',
      since,
      text: `The agent paused the plan${reason ? `: ${maskedLine(reason, 300)}` : ''}`,
    });
  }
  return asks;
}

export function summaryOf(state: PlanState): Omit<PlanSummary, 'url'> {
  const asks = asksOf(state);
  const isLeft = state.observed.leftBecause !== null && !state.outcome && !state.imported && asks.length === 0;
  const { id, key, project, agent, revision, seq, createdAt, updatedAt, progress } = state;
  const { title, depth } = state.content.fields;
  return {
    id,
    key,
    project,
    agent,
    enforcedBy: state.enforcedBy,
    title,
    depth,
    status: statusOf(state),
    holds: holdsOf(state),
    block: blockView(state),
    revision,
    seq,
    createdAt,
    updatedAt,
    progress,
    asks,
    remindedAt: state.remindedAt,
    workedOn: countOnlyObserved(state),
    check: isLeft ? 'not_checked' : asksToBeChecked(state) ? 'due' : undefined,
    ...(state.imported && { imported: true }),
    section: state.outcome || state.imported || isLeft ? 'finished' : asks.length > 0 ? 'waiting' : 'running',
  };
}

// The server, the live page and every replay build a plan with this one function. It runs no rule.

import { sentWith } from '../model/comments.ts';
import type { Comment } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import type { EventOf, PlanEvent } from './events.ts';
import { foldCallEvent } from './fold-calls.ts';
import { foldCommentAdded, foldCommentsSettled } from './fold-comments.ts';
import { foldCreated, foldRevised } from './fold-content.ts';
import { withGuardEnded, withRevisedGuards } from './fold-guards.ts';
import { foldAccepted, foldObserved } from './fold-observed.ts';
import { foldStepEvent } from './fold-steps.ts';
import { EVENT_TRAITS } from './traits.ts';
import { upgradeEvent } from './upgrade.ts';

/** These end an acceptance, so the plan's steps decide again whether it is completed. */
const REOPENING: PlanEvent['type'][] = ['plan_revised', 'step_failed', 'step_reset'];

/** The plan after one more event. `null` is the plan before its first. */
export function fold(state: PlanState | null, stored: PlanEvent): PlanState {
  const event = upgradeEvent(stored);
  if (event.seq !== (state?.seq ?? 0) + 1) {
    throw new RangeError(`Event ${event.seq} cannot follow event ${state?.seq ?? 0}`);
  }
  if (event.type === 'plan_created') return withRevisedGuards(null, foldCreated(event), event.data.steps);
  if (!state) throw new RangeError(`A plan cannot begin with ${event.type}`);

  if (event.type === 'note_added') return { ...state, seq: event.seq };

  const comment = commentIn(event, state.revision);
  const applied = apply(state, event);
  const isReopened = applied.observed.isAccepted && REOPENING.includes(event.type);
  const next = isReopened ? { ...applied, observed: { ...applied.observed, isAccepted: false } } : applied;
  // Every comment counts, whoever's token brought it. Otherwise the agent could never be marked as having heard it.
  const isNews = comment !== null || (event.actor.role !== 'agent' && EVENT_TRAITS[event.type].concernsAgent);
  return {
    ...next,
    seq: event.seq,
    updatedAt: event.at,
    comments: comment ? [...next.comments, comment] : next.comments,
    lastDecisionSeq: isNews ? event.seq : state.lastDecisionSeq,
  };
}

export function foldAll(events: Iterable<PlanEvent>, from: PlanState | null = null): PlanState {
  let state = from;
  for (const event of events) state = fold(state, event);
  if (!state) throw new RangeError('A plan needs at least one event');
  return state;
}

function apply(state: PlanState, event: Exclude<PlanEvent, EventOf<'plan_created' | 'note_added'>>): PlanState {
  switch (event.type) {
    case 'record_imported':
      return {
        ...state,
        imported: {
          id: event.data.id,
          by: event.actor.name,
          at: event.at,
          ...(event.data.transcript && { isTranscript: true }),
        },
      };
    case 'plan_revised':
      return withRevisedGuards(state, foldRevised(state, event), event.data.steps);
    case 'plan_resubmitted':
      return { ...state, ...event.data, submittedHash: event.data.source.hash };
    case 'limits_changed':
      return { ...state, ...event.data, limitsByReviewer: state.limitsByReviewer || event.actor.role !== 'agent' };
    case 'finding_raised':
      return { ...state, runFindings: [...state.runFindings, event.data.finding] };
    case 'review_opened': {
      const { reasons, changesRequested } = event.data;
      const since = state.review && !state.review.changesRequested ? state.review.since : event.at;
      const declinePending = state.declinePending && !reasons.includes('step_declined');
      return { ...state, review: { reasons, changesRequested, since }, declinePending };
    }
    case 'review_lifted':
      return { ...state, review: null };
    case 'review_decided':
      return { ...foldDecision(state, event), lastReviewSeq: event.seq, comments: sentWith(state.comments, event.seq) };
    case 'comment_added':
      return foldCommentAdded(state, event);
    case 'comments_settled':
      return foldCommentsSettled(state, event);
    case 'reminder_sent':
      return { ...state, remindedAt: event.at };
    case 'plan_released':
      return { ...state, isDraft: false };
    case 'plan_paused':
      return { ...state, paused: true, stoppedByAgent: agentStopIn(event) };
    case 'plan_blocked':
      return { ...state, block: { ...event.data, since: event.at } };
    case 'plan_resumed':
      return event.data.hold === 'block'
        ? { ...state, block: null }
        : { ...state, paused: false, stoppedByAgent: null };
    case 'plan_cancelled':
      return {
        ...state,
        outcome: 'cancelled',
        stoppedByAgent: agentStopIn(event),
        isWithdrawn: event.data.withdrawn === true,
        requests: [],
      };
    case 'plan_completed':
      return { ...state, outcome: 'completed', requests: [] };
    case 'plan_reopened':
      return { ...state, outcome: null };
    case 'turn_began':
    case 'turn_ended':
    case 'run_left':
    case 'work_observed':
    case 'call_moved':
    case 'changes_undone':
    case 'activity_sealed':
    case 'check_ran':
    case 'checks_outdated':
      return { ...state, observed: foldObserved(state.observed, event) };
    case 'run_sent_back':
      return { ...state, observed: foldObserved(state.observed, event), comments: sentWith(state.comments, event.seq) };
    case 'run_accepted':
      return foldAccepted(state, event);
    case 'guard_ended':
      return withGuardEnded(state, event.data.key);
    case 'hook_attached':
    case 'tool_used':
    case 'call_held':
    case 'call_decided':
    case 'call_covered':
    case 'call_used':
    case 'call_withdrawn':
    case 'call_ended':
    case 'call_allowed':
    case 'question_asked':
    case 'question_answered':
      return foldCallEvent(state, event);
    default:
      return foldStepEvent(state, event);
  }
}

function foldDecision(state: PlanState, { data, at }: EventOf<'review_decided'>): PlanState {
  if (data.decision === 'approve')
    return {
      ...state,
      review: null,
      approvedRevision: data.revision,
      editMode: data.editMode ?? null,
      isHeldToPlan: data.holdToPlan ?? state.isHeldToPlan,
    };
  if (data.decision === 'reject') return { ...state, outcome: 'rejected', requests: [] };
  const reasons = [...new Set([...(state.review?.reasons ?? []), 'changes_requested' as const])];
  return { ...state, review: { reasons, changesRequested: true, since: at } };
}

function agentStopIn({ actor, at, data }: EventOf<'plan_paused' | 'plan_cancelled'>): PlanState['stoppedByAgent'] {
  return actor.role === 'agent' ? { reason: data.comment, since: at } : null;
}

function commentIn(event: PlanEvent, revision: number): Comment | null {
  // An undo is reported from the agent's machine, with the agent's token.
  if (event.actor.role === 'agent' && event.type !== 'changes_undone') return null;
  const said = (kind: Comment['kind'], text: string | null, step?: string): Comment | null =>
    text ? { seq: event.seq, at: event.at, author: event.actor, revision, kind, text, ...(step && { step }) } : null;
  switch (event.type) {
    case 'review_decided':
      return said(event.data.decision, event.data.comment);
    case 'confirmation_given':
      return said('confirm', event.data.comment, event.data.step);
    case 'step_failed':
      if (event.data.reported) return null;
      return said(event.data.declined ? 'decline' : 'fail', event.data.reason, event.data.step);
    case 'step_reset':
      return said('retry', event.data.comment ?? 'Try this step again.', event.data.step);
    case 'step_handed_back':
      return said('hand_back', event.data.comment ?? 'Find a way on from this step.', event.data.step);
    case 'call_decided':
      return said(event.data.state === 'declined' ? 'decline' : 'confirm', event.data.comment);
    case 'question_answered':
      return said('reply', event.data.text);
    case 'run_sent_back':
      return said('send_back', event.data.comment ?? 'See the comments.');
    case 'changes_undone': {
      const comment = said('undo', event.data.text, event.data.step ?? undefined);
      return comment && { ...comment, author: { ...event.actor, name: event.data.by ?? event.actor.name } };
    }
    case 'step_skipped':
      return said('skip', event.data.reason, event.data.step);
    case 'plan_paused':
      return said('pause', event.data.comment);
    case 'plan_resumed':
      return said('resume', event.data.comment);
    case 'plan_cancelled':
      return said('cancel', event.data.comment);
    default:
      return null;
  }
}

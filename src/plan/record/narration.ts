// Each event as a plain sentence, for people who did not write the plan.
import type { ActivityCall } from '../api/activity.ts';
import type { PlanEvent } from '../events/events.ts';
import { EVENT_TRAITS, type EventTraits } from '../events/traits.ts';
import { findContent } from '../model/graph.ts';
import { POLICY } from '../model/policy.ts';
import type { PlanState } from '../model/state.ts';
import { clipped, counted, listed, sentence, stepsNamed } from '../text/wording.ts';
import type { Recording } from './recording.ts';
import type { Moment } from './track.ts';

export type Mark = NonNullable<EventTraits['mark']>;

const VERDICTS = { approve: 'approved', request_changes: 'asked for changes to', reject: 'rejected' };
const CALL_OUTCOMES = { ok: 'succeeded', failed: 'failed', interrupted: 'was interrupted', unknown: 'gave no result' };
const LEFT_BECAUSE = {
  ended: 'The conversation ended.',
  moved_on: 'The conversation moved on to another plan.',
  silent: 'Nothing was heard from the agent for a day.',
};
const CHECK_RESULTS = { passed: 'passed', failed: 'failed', unclear: 'ran, with its exit status hidden' };
const UNDO_ADVICE = / Ignored files, commits [^.]*\.| Read those files again [^.]*\.$/g;
const CALL_VERDICTS = {
  waiting: 'gave the first of two confirmations for',
  confirmed: 'confirmed',
  declined: 'declined',
};

export function markOf({ type }: PlanEvent): Mark | undefined {
  return EVENT_TRAITS[type].mark ?? undefined;
}

/** The uid of the step that an event is about. */
export function stepIn({ type, data }: PlanEvent): string | undefined {
  if (type === 'plan_revised') return data.steps[0]?.uid;
  return ('step' in data && data.step) || undefined;
}

function saying(deed: string, words?: string | null): string {
  return sentence(words ? `${deed}: ${words}` : deed);
}

/** The server's own token, a transcript and a policy's timer have no name worth telling. */
const UNNAMED_SENDERS = new Set(['agent', 'transcript', POLICY.id]);

/** An agent chooses its own name and its workers', so the token that it used is named too. */
export function actorName({ actor }: Pick<PlanEvent, 'actor'>, state: PlanState, worker?: string | null): string {
  const name = worker ?? (actor.role === 'agent' ? state.agent : actor.name);
  return name === actor.name || UNNAMED_SENDERS.has(actor.id) ? name : `${name} (as ${actor.name})`;
}

/** `state` is the plan after the event. */
export function narrate({ type, data, actor }: PlanEvent, state: PlanState): string {
  const who = actorName({ actor }, state);
  const ids = (uids: string[]): string => stepsNamed(uids.map((uid) => findContent(state.graph, uid)?.id ?? uid));
  const about = findContent(state.graph, ('step' in data && data.step) || '');
  const step = about ? `step ${about.id}, “${about.title}”` : 'the plan';
  switch (type) {
    case 'plan_created':
      return `${who} proposed a plan of ${counted(state.progress.total, 'step')}.`;
    case 'plan_revised':
      return saying(`${who} ${data.edit ? 'edited' : 'revised'} the plan`, data.changes.slice(0, 3).join(' '));
    case 'plan_resubmitted':
      return `${who} sent the plan again, with the same steps.`;
    case 'limits_changed':
      return `${who} allowed ${counted(data.maxAttempts, 'attempt')} for each step.`;
    case 'finding_raised':
      return saying('Planhold noticed', data.finding.message);
    case 'review_opened':
      return `Revision ${data.revision} is held until a person has reviewed it.`;
    case 'review_lifted':
      return 'The faults are mended, so the plan goes on.';
    case 'review_decided':
      return saying(`${who} ${VERDICTS[data.decision]} revision ${data.revision}`, data.comment);
    case 'reminder_sent':
      return 'The reviewers were reminded.';
    case 'comment_added':
      return saying(
        `${who} ${data.kind === 'answer' ? 'answered a question about' : 'commented on'} ${step}`,
        data.text,
      );
    case 'comments_settled':
      return `${counted(data.comments.length, 'comment')} became ${data.as}.`;
    case 'plan_released':
      return `${who} released the draft.`;
    case 'plan_paused':
      return saying(`${who} paused the plan`, data.comment);
    case 'plan_blocked':
      return saying('The plan is blocked until a person takes over', data.reason);
    case 'plan_resumed':
      return saying(`${who} resumed the plan`, data.comment);
    case 'plan_cancelled':
      if (data.withdrawn) return 'The plan was withdrawn before anyone had answered.';
      return saying(`${who} cancelled the plan`, data.comment);
    case 'plan_completed':
      return 'The plan is complete.';
    case 'plan_reopened':
      return 'The plan is open again.';
    case 'step_started':
      return `${actorName({ actor }, state, data.worker)} ${data.attempt > 1 ? `began attempt ${data.attempt} at` : 'started'} ${step}.`;
    case 'step_completed':
      return saying(`${who} finished ${step}`, data.evidence);
    case 'step_failed':
      if (data.declined) return `It was declined, so ${step}, does not run.`;
      return saying(
        actor.role === 'agent' ? `${who} failed at ${step}` : `${who} marked as failed ${step}`,
        data.reason,
      );
    case 'step_skipped':
      return saying(`${who} skipped ${step}`, data.reason);
    case 'step_reset':
      return saying(`${who} asked for another try at ${step}`, data.comment);
    case 'step_handed_back':
      return saying(`${who} left it to the agent to find a way on from ${step}`, data.comment);
    case 'steps_flagged':
      return `A person must look again at ${ids(data.steps)}, built on a step that failed.`;
    case 'step_assigned':
      return `${who} handed ${step} to ${data.worker}.`;
    case 'step_kept':
      return `${who} kept the result of ${step}.`;
    case 'report_ignored':
      return `A late report on attempt ${data.attempt} at ${step} changed nothing.`;
    case 'confirmation_requested':
      return `${actorName({ actor }, state, data.worker)} asks for permission to run ${step}, which cannot be undone.`;
    case 'confirmation_given':
      return saying(`${who} confirmed ${step}${data.first ? ', as the first of two' : ''}`, data.comment);
    case 'confirmation_declined':
      return saying(`${who} declined ${step}`, data.comment);
    case 'confirmation_revoked':
      return saying(`${who} took back the confirmation of ${step}`, data.comment);
    case 'confirmations_lapsed':
      return saying(`The confirmation of ${ids(data.steps)} lapsed`, data.because);
    case 'hook_attached':
      return `A hook now holds ${data.agent} to this plan.`;
    case 'tool_used':
      return saying(`${who} used ${data.tool} for ${step}`, data.summary);
    case 'call_held':
      return saying(`${who} asks for permission to make an unplanned call`, data.action);
    case 'call_decided':
      return saying(`${who} ${CALL_VERDICTS[data.state]} the unplanned call`, data.comment);
    case 'call_used':
      return `${who} made the confirmed call.`;
    case 'call_covered':
      return `${who} made the call that was confirmed for ${step}.`;
    case 'call_withdrawn':
      return `${who} stopped waiting, so the call was withdrawn.`;
    case 'call_ended':
      return `The confirmed call ${CALL_OUTCOMES[data.outcome]}.`;
    case 'call_allowed':
      return saying(`${who} chose not to be asked about this call again`, data.action);
    case 'guard_ended':
      return saying(`${who} stopped guarding`, data.command);
    case 'turn_began':
      return data.prompt ? saying('The user said', data.prompt) : `${who} went on.`;
    case 'turn_ended':
      return saying(`${who} ended its turn`, data.message && clipped(data.message, 300));
    case 'run_left':
      return LEFT_BECAUSE[data.because];
    case 'work_observed':
      return saying(
        `${state.agent} was seen ${about ? `working on ${step}` : 'changing files for no step'}`,
        listed(data.files, 4),
      );
    case 'changes_undone':
      // The rest of the text is addressed to the agent.
      return saying(
        `${data.by ?? who} used ${data.isRedo ? 'redo' : 'undo'}${about ? ` on ${step}` : ''}`,
        data.text.replace(UNDO_ADVICE, '').replace(/^Your c/, 'C'),
      );
    case 'call_moved':
      return `${who} moved a call to ${about ? step : 'no step'}.`;
    case 'activity_sealed':
      return `${counted(data.upTo - data.after, 'more call')} went on record.`;
    case 'check_ran':
      return saying(`A check ${data.result === null ? 'was unticked' : CHECK_RESULTS[data.result]}`, data.check);
    case 'checks_outdated':
      return 'Files changed after the checks had run.';
    case 'run_accepted':
      return saying(
        `${who} accepted the run${data.cancelled.length > 0 ? `, without ${ids(data.cancelled)}` : ''}`,
        data.comment,
      );
    case 'run_sent_back':
      return saying(`${who} sent the run back`, data.comment);
    case 'question_asked':
      return saying(`${who} asked`, data.text);
    case 'question_answered':
      return saying(`${who} answered`, data.text);
    case 'note_added':
      return saying(`${who} added a note`, data.text);
    case 'record_imported':
      if (data.transcript)
        return `${who} imported this record from the agent's transcript. Planhold did not hold this run.`;
      return `${who} imported this record, which was plan ${data.id} on its own server.`;
  }
}

const CALL_ENDINGS = {
  ok: '',
  running: '',
  failed: ' It failed.',
  refused: ' It was held back.',
  interrupted: ' It was interrupted.',
};

function narrateCall({ tool, summary, step, outcome }: ActivityCall, state: PlanState): string {
  const about = findContent(state.graph, step ?? '');
  return `${saying(`${state.agent} used ${tool}${about ? ` for step ${about.id}` : ''}`, summary)}${CALL_ENDINGS[outcome]}`;
}

export function narrateStop(recording: Recording, { seq, call }: Moment): string {
  const made = recording.call(call ?? 0);
  return made ? narrateCall(made, recording.at(seq)) : narrate(recording.event(seq), recording.at(seq));
}

/** The exact command or call that an event asks about, allows or refuses. */
export function actionIn({ type, data }: PlanEvent, state: PlanState): string | null {
  if (type === 'call_decided') return state.heldCalls.find(({ id }) => id === data.call)?.action ?? null;
  return 'action' in data ? data.action : null;
}

// How each type of event is treated outside the fold. The compiler requires a row for every type.
import type { EventType } from './events.ts';

export interface EventTraits {
  /** How the replay marks it. */
  mark: 'decision' | 'failure' | 'revision' | null;
  /** Whether the report's timeline lists it. */
  listed: 'always' | 'in short runs' | 'never';
  /** The webhook that it sends. */
  webhook: 'hold.opened' | 'decision.made' | 'step.failed' | 'plan.completed' | null;
  /** False for what is added to the record afterwards. */
  isPartOfRun: boolean;
  /** The submitted text is stored with it. */
  storesSource: boolean;
  /** False where a person's act needs no word to the agent. */
  concernsAgent: boolean;
}

const PLAIN: EventTraits = {
  mark: null,
  listed: 'always',
  webhook: null,
  isPartOfRun: true,
  storesSource: false,
  concernsAgent: true,
};
const ROUTINE: EventTraits = { ...PLAIN, listed: 'never' };
const HOLD: EventTraits = { ...PLAIN, webhook: 'hold.opened' };
const DECISION: EventTraits = { ...PLAIN, mark: 'decision', webhook: 'decision.made' };
const MINOR_DECISION: EventTraits = { ...PLAIN, mark: 'decision' };

export const EVENT_TRAITS: Record<EventType, EventTraits> = {
  plan_created: { ...PLAIN, storesSource: true },
  plan_revised: { ...PLAIN, mark: 'revision', storesSource: true },
  plan_resubmitted: { ...ROUTINE, storesSource: true },
  limits_changed: PLAIN,
  finding_raised: PLAIN,
  review_opened: HOLD,
  review_lifted: PLAIN,
  review_decided: DECISION,
  reminder_sent: { ...PLAIN, concernsAgent: false },
  comment_added: PLAIN,
  comments_settled: ROUTINE,
  plan_released: MINOR_DECISION,
  plan_paused: { ...HOLD, mark: 'decision' },
  plan_blocked: { ...HOLD, mark: 'failure' },
  plan_resumed: DECISION,
  plan_cancelled: DECISION,
  plan_completed: { ...PLAIN, webhook: 'plan.completed' },
  plan_reopened: PLAIN,
  step_started: { ...PLAIN, listed: 'in short runs' },
  step_completed: { ...PLAIN, listed: 'in short runs' },
  step_failed: { ...PLAIN, mark: 'failure', webhook: 'step.failed' },
  step_skipped: DECISION,
  step_reset: MINOR_DECISION,
  step_handed_back: MINOR_DECISION,
  steps_flagged: PLAIN,
  step_kept: MINOR_DECISION,
  step_assigned: PLAIN,
  report_ignored: PLAIN,
  confirmation_requested: HOLD,
  confirmation_given: DECISION,
  confirmation_declined: DECISION,
  confirmation_revoked: MINOR_DECISION,
  confirmations_lapsed: PLAIN,
  hook_attached: PLAIN,
  tool_used: ROUTINE,
  call_held: HOLD,
  call_decided: DECISION,
  call_covered: PLAIN,
  call_used: PLAIN,
  call_withdrawn: PLAIN,
  call_ended: PLAIN,
  call_allowed: MINOR_DECISION,
  guard_ended: MINOR_DECISION,
  turn_began: PLAIN,
  turn_ended: PLAIN,
  run_left: PLAIN,
  work_observed: { ...PLAIN, listed: 'in short runs' },
  call_moved: { ...PLAIN, concernsAgent: false },
  changes_undone: PLAIN,
  activity_sealed: ROUTINE,
  check_ran: { ...PLAIN, concernsAgent: false },
  checks_outdated: ROUTINE,
  run_accepted: DECISION,
  run_sent_back: DECISION,
  question_asked: HOLD,
  question_answered: DECISION,
  note_added: { ...PLAIN, isPartOfRun: false },
  record_imported: { ...PLAIN, isPartOfRun: false },
};

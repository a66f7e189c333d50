// Events store results, never inputs to a rule: a better reader or check must not rewrite history.
// Steps are named by `uid`. A new type or an optional member keeps `EVENT_VERSION`. A change of meaning raises it,
// and adds a case to upgrade.ts.

import type { Conversation } from '../model/channel.ts';
import type { PlanFields } from '../model/content.ts';
import type { CallDetails, CallOutcome } from '../model/held-calls.ts';
import type { CheckResult, LeftBecause, Usage, Work } from '../model/observed.ts';
import type { Inventory } from '../model/parsed-plan.ts';
import type { Actor, Block, Finding } from '../model/schema.ts';
import type { EditMode, ReviewerEdits, ReviewReason, SourceRef, Workspace } from '../model/state.ts';
import type { StepContent } from '../model/step-fields.ts';

export const EVENT_VERSION = 1;

export type ReviewDecision = 'approve' | 'request_changes' | 'reject';

interface ConfirmationData {
  step: string;
  fingerprint: string;
  action: string | null;
  attempt: number;
  comment: string | null;
}

export interface EventData {
  plan_created: {
    id: string;
    key: string | null;
    project: string | null;
    agent: string;
    draft: boolean;
    maxAttempts: number;
    maxSteps: number | null;
    fields: PlanFields;
    steps: StepContent[];
    findings: Finding[];
    source: SourceRef;
    inventory: Inventory | null;
    conversation?: Conversation;
    /** Holds the plan from its first event, since `review_opened` comes a few events later. */
    held?: true;
    loneCall?: true;
  };
  plan_revised: {
    revision: number;
    /** Only those that changed. */
    fields: Partial<PlanFields>;
    /** Only those that are new or changed. */
    steps: StepContent[];
    /** Every uid in its new order, or null where no step came, went or moved. */
    order: string[] | null;
    /** Steps whose stated action no longer applies. */
    edited: string[];
    findings: Finding[];
    source: SourceRef | null;
    partial: boolean;
    /** True for a reviewer's edit, false for the agent's submission. */
    edit: boolean;
    changes: string[];
    reviewerEdits: ReviewerEdits;
    uidCount: number;
    inventory?: Inventory;
  };
  /** A new text that changes nothing in the plan, as when it only ticks a step. */
  plan_resubmitted: { source: SourceRef; reviewerEdits: ReviewerEdits };
  limits_changed: { maxAttempts: number; maxSteps: number | null };
  finding_raised: { finding: Finding };

  /** Also sent when the reasons change. It lists all of them. */
  review_opened: { revision: number; reasons: ReviewReason[]; changesRequested: boolean };
  /** The plan was held only for its errors, and they are fixed. */
  review_lifted: { revision: number };
  review_decided: {
    revision: number;
    decision: ReviewDecision;
    comment: string | null;
    editMode?: EditMode;
    holdToPlan?: boolean;
  };

  /** `asks` have been unanswered for the policy's reminder time. */
  reminder_sent: { asks: string[] };

  comment_added: {
    kind: 'comment' | 'answer' | 'unexpected';
    text: string;
    step?: string;
    stepTitle?: string;
    quote?: string;
  };
  /** Comments are named by their `seq`. `revision` is set where a revision settled them. */
  comments_settled: { comments: number[]; as: 'open' | 'addressed' | 'orphaned' | 'withdrawn'; revision?: number };

  plan_released: Record<string, never>;
  plan_paused: { comment: string | null };
  plan_blocked: Block;
  plan_resumed: { hold: 'pause' | 'block'; comment: string | null };
  /** `withdrawn`: nobody said no; the user or the agent stopped waiting for an answer. */
  plan_cancelled: { comment: string | null; withdrawn?: true };
  plan_completed: Record<string, never>;
  plan_reopened: Record<string, never>;

  step_started: { step: string; attempt: number; action: string | null; worker: string | null; reported?: true };
  /** `byCall`, here and in a failure: it is the result of the step's confirmed call. */
  step_completed: {
    step: string;
    attempt: number;
    evidence: string | null;
    unverified?: true;
    reported?: true;
    byCall?: true;
  };
  step_failed: { step: string; attempt: number; reason: string; declined?: true; reported?: true; byCall?: true };
  step_skipped: { step: string; reason: string };
  /** A reviewer wants the failed step tried again: it is pending once more. */
  step_reset: { step: string; comment: string | null };
  step_handed_back: { step: string; comment: string | null };
  steps_flagged: { steps: string[]; because: string };
  step_kept: { step: string };
  /** A sub-agent took over a running step. */
  step_assigned: { step: string; worker: string };
  /** A report about an earlier attempt. */
  report_ignored: { step: string; attempt: number; outcome: 'completed' | 'failed'; text: string | null };

  /** With `call`, a hook holds the call that would start the step. */
  confirmation_requested: {
    step: string;
    fingerprint: string;
    action: string | null;
    worker: string | null;
    call?: CallDetails;
  };
  /** `first`: the policy wants a second reviewer, so this one alone allows nothing. */
  confirmation_given: ConfirmationData & { first?: true };
  confirmation_declined: ConfirmationData;
  confirmation_revoked: { step: string; comment: string | null };
  /** Open requests for these steps end with it. */
  confirmations_lapsed: { steps: string[]; because: string };

  hook_attached: { agent: string; workspace?: Workspace };
  /** `summary` has its secrets masked. `spends`: the attempt whose confirmed action this was. */
  tool_used: { step: string; tool: string; summary: string; spends?: number };
  call_held: CallDetails & { step?: string };
  /** A confirmation that the step already had let this call through. */
  call_covered: CallDetails & { step: string; attempt: number };
  /** A confirmation leaves it `waiting` where the policy wants a second reviewer. */
  call_decided: { call: number; state: 'waiting' | 'confirmed' | 'declined'; comment: string | null };
  call_used: { call: number; callId?: string };
  call_withdrawn: { call: number };
  call_ended: { call: number; outcome: CallOutcome };
  /** An admin chose not to be asked about this call in this folder again. */
  call_allowed: { call: number; action: string };
  guard_ended: { key: string; command: string };

  /** The agent is at work again. `prompt` is the user's, masked. */
  turn_began: { prompt?: string };
  /** `usage` is since the last such event. */
  turn_ended: { message: string | null; usage?: Usage; commit?: string };
  run_left: { because: LeftBecause };
  /** The first changing call of a step, or one that changed `files` that the step had not. */
  work_observed: {
    step: string | null;
    calls: number;
    files: string[];
    /** All the files off plan that are as they were before the run. Given when that changes. */
    restored?: string[];
  };
  /** `call` is its `seq` among the calls. `work` is that of both steps afterwards. */
  call_moved: { call: number; step: string | null; work: Record<string, Work> };
  /** The hash of the stored calls past `after`, up to `upTo`, and each step's count of changing calls. */
  activity_sealed: { after: number; upTo: number; hash: string; calls: Record<string, number> };
  /** `check` is its text. Without `call`, a reviewer ticked it, or with null took the tick back. */
  check_ran: { check: string; result: CheckResult['result'] | null; call?: number };
  /** `text` is what the agent is told. `work` is that of every step afterwards. */
  changes_undone: {
    undo: string;
    step: string | null;
    text: string;
    work: Record<string, Work>;
    /** Who asked for it. The event's actor may only have reported it. */
    by?: string;
    paths?: string[];
    isRedo?: true;
  };
  checks_outdated: Record<string, never>;
  run_accepted: { completed: string[]; cancelled: string[]; comment: string | null };
  run_sent_back: { comment: string | null };

  question_asked: { text: string };
  question_answered: { question: number; text: string };

  /** For the post-mortem. The agent is not told. */
  note_added: { text: string };
  /** Ends an imported log, with the plan's id and last hash on its original server, or with the hash of a transcript's digest. */
  record_imported: { id: string; hash: string; transcript?: true };
}

export type EventType = keyof EventData;

/** The part of an event that a rule emits. */
export type EventBody = { [Type in EventType]: { type: Type; data: EventData[Type] } }[EventType];

export type PlanEvent = EventBody & { seq: number; at: string; actor: Actor; version: number };

export type EventOf<Type extends EventType> = Extract<PlanEvent, { type: Type }>;

/** An event as the store and the API give it, with its link in the plan's hash chain. */
export type RecordedEvent = PlanEvent & { hash: string };

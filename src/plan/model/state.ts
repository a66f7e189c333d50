// A plan as its events have left it. Immutable: folding shares whatever an event did not touch, so
// `content` and `graph` keep their identity until the next revision, and a `StepRun` until its step moves.

import type { Conversation } from './channel.ts';
import type { ChunkedList } from './chunked-list.ts';
import type { PlanContent, PlanFields } from './content.ts';
import type { PlanGraph } from './graph.ts';
import type { HeldCall, Question } from './held-calls.ts';
import type { ObservedRun } from './observed.ts';
import type { Inventory } from './parsed-plan.ts';
import type { Actor, Block, Comment, Confirmation, Finding, Progress, StepStatus } from './schema.ts';
import type { StepContent } from './step-fields.ts';

export interface StepFailure {
  reason: string;
  by: Actor;
  seq: number;
  declined: boolean;
  /** It came as a status in a file, not as a call. */
  reported: boolean;
  /** A reviewer has left it to the agent to find a way on. */
  handedBack?: true;
}

export interface StepRun {
  status: StepStatus;
  attempts: number;
  failures: number;
  failure: StepFailure | null;
  action: string | null;
  /** The held call that asked for that action, if a hook did. */
  call: number | null;
  worker: string | null;
  confirmations: readonly Confirmation[];
  evidence: string | null;
  unverified: boolean;
  /** Built on a step that has since failed (rule 14). */
  flagged: boolean;
  skippedBy: Actor | null;
  startedAt: string | null;
  endedAt: string | null;
  /** The latest start came as a status in a file, not as a call. */
  startReported: boolean;
  /** Its status is the result of its confirmed call, which the agent's own report may still replace. */
  endedByCall: boolean;
  /** For a group: the count of the steps inside it. */
  progress: Progress | null;
}

export type ReviewReason =
  | 'deep'
  | 'errors'
  | 'changes_requested'
  | 'step_declined'
  | 'goal_changed'
  | 'safeguard_removed'
  | 'overwrites_reviewer_edit'
  | 'ran_without_approval'
  | 'follows_closed_plan'
  | 'doubtful_match';

export interface OpenReview {
  reasons: readonly ReviewReason[];
  changesRequested: boolean;
  since: string;
}

export interface ConfirmationRequest {
  step: string;
  by: Actor;
  worker: string | null;
  since: string;
}

export interface SourceRef {
  format: string;
  hash: string;
}

export interface RevisionRecord {
  revision: number;
  seq: number;
  at: string;
  by: Actor;
  /** Null where a reviewer changed the plan without sending a file. */
  source: SourceRef | null;
  partial: boolean;
  /** True for a reviewer's edit, false for the agent's submission. */
  edit: boolean;
  /** What changed, a sentence each. */
  changes: readonly string[];
}

/** What reviewers changed since the agent's last submission, with the agent's original values (rule 8). */
export interface ReviewerEdits {
  fields: Partial<PlanFields>;
  steps: Record<string, Partial<StepContent>>;
  added: string[];
  removed: StepContent[];
}

export const NO_REVIEWER_EDITS: ReviewerEdits = { fields: {}, steps: {}, added: [], removed: [] };

export type RemovedStep = Pick<StepContent, 'id' | 'irreversible'>;
/** Where a hooked agent works. */
export interface Workspace {
  /** The project's folder. */
  root: string;
  /** The agent's folder when it put the plan forward. */
  folder: string;
  branch?: string;
  commit?: string;
}

/** What guards are derived from (rule 26). */
export type GuardChange =
  /** The step became irreversible, or was reworded while it was. */
  | { kind: 'marked'; step: StepContent; content: PlanContent }
  | { kind: 'stated'; step: StepContent; action: string }
  | { kind: 'cleared'; step: StepContent }
  | { kind: 'ended'; key: string };

/** How the agent goes on after an approval: it makes edits without asking, or asks in its terminal for each. */
export type EditMode = 'accept_edits' | 'ask';

export interface PlanState {
  id: string;
  key: string | null;
  project: string | null;
  agent: string;
  /** The chat that the request came from, where its card belongs. */
  conversation: Conversation | null;
  seq: number;
  revision: number;
  createdAt: string;
  updatedAt: string;

  content: PlanContent;
  graph: PlanGraph;
  /** In the order of `content.steps`. */
  runs: ChunkedList<StepRun>;
  progress: Progress;
  /** Findings about the content; each revision replaces them. */
  findings: readonly Finding[];
  /** Findings about what happened; they stay. */
  runFindings: readonly Finding[];
  source: SourceRef;
  /** Hash of the text last submitted as the agent's plan. */
  submittedHash: string;
  inventory: Inventory | null;
  revisions: readonly RevisionRecord[];
  reviewerEdits: ReviewerEdits;
  /** The goal before it first changed, and the last revision that had it. */
  originalGoal: { goal: string; revision: number } | null;
  /** How many uids have been given out. */
  uidCount: number;
  /** The steps that revisions removed. An agent may still name one, so its id is not given out again. */
  removedSteps: readonly RemovedStep[];

  isDraft: boolean;
  outcome: 'completed' | 'rejected' | 'cancelled' | null;
  review: OpenReview | null;
  paused: boolean;
  /** Set while the plan is paused or cancelled by its own agent. */
  stoppedByAgent: { reason: string | null; since: string } | null;
  block: (Block & { since: string }) | null;
  maxAttempts: number;
  maxSteps: number | null;
  /** A reviewer has set the two limits, so a file's numbers no longer count. */
  limitsByReviewer: boolean;
  starts: number;
  approvedRevision: number | null;
  editMode: EditMode | null;
  /** A reviewer wants a change outside the plan's files to wait for a yes (rule 32). */
  isHeldToPlan: boolean;
  /** It was cancelled because the user or the agent stopped waiting for an answer. */
  isWithdrawn: boolean;
  /** The latest approval, request for changes or rejection. */
  lastReviewSeq: number;
  /** A step was declined, and the agent's answer has not yet been put to review (rule 4). */
  declinePending: boolean;
  requests: readonly ConfirmationRequest[];
  /** When completed steps were last flagged. */
  flaggedSince: string | null;
  remindedAt: string | null;
  comments: readonly Comment[];
  /** The agent whose hook holds this plan. Null where the agent only cooperates. */
  enforcedBy: string | null;
  workspace: Workspace | null;
  observed: ObservedRun;
  /** How many calls each step has in the log, by uid. */
  notedCalls: Readonly<Record<string, number>>;
  guardHistory: readonly GuardChange[];
  heldCalls: readonly HeldCall[];
  questions: readonly Question[];
  /** For each step, by uid, the last attempt whose confirmed action a hook has let through. */
  spentAttempts: Readonly<Record<string, number>>;
  /** It only records one call by an agent that had no plan (rule 22). */
  isLoneCall: boolean;
  /** It is another server's run, or one from an agent's transcript, and can only be read. */
  imported?: { id: string; by: string; at: string; isTranscript?: true };
  /** The last event that a person caused; an agent that has seen it has heard every decision. */
  lastDecisionSeq: number;
}

/** A step's content and progress together. */
export interface StepState {
  content: StepContent;
  run: StepRun;
}

// Rules 4 and 6 to 9: a new version of a plan, from its author or from a reviewer.

import { dequal } from 'dequal/lite';
import { fingerprintedText } from '../model/confirmation.ts';
import { deepest } from '../model/content.ts';
import { describeDiff, diffContent, differingFields, isEmptyDiff, type PlanDiff } from '../model/diff.ts';
import { descendantsOf, downstreamOf, findContent, isGroup, type PlanGraph } from '../model/graph.ts';
import type { Inventory, ParsedPlan } from '../model/parsed-plan.ts';
import { POLICY, policyReason } from '../model/policy.ts';
import { Problem } from '../model/problem.ts';
import { runOf } from '../model/runs.ts';
import type { PlanState, ReviewReason, SourceRef } from '../model/state.ts';
import { sameWording } from '../model/step-fields.ts';
import { buildRevision, type Revision, type RevisionOptions } from '../revision/build.ts';
import { frozenStep, hasStarted } from '../revision/nesting.ts';
import { unchanged } from '../revision/unchanged.ts';
import type { Submission } from './create.ts';
import { changeLimits, holdOn } from './holds.ts';
import { lapseConfirmations } from './lapse.ts';
import { findStep, refuseIfClosed, refuseIfStale } from './lookup.ts';
import { applyReports, type Report, reportsIn } from './reports.ts';
import { openReview, updateErrorHold } from './review.ts';
import { weakensSafeguards } from './safeguards.ts';
import type { Transaction } from './transaction.ts';

export interface ReviseCommand extends Submission {
  type: 'revise';
  base?: number;
  partial?: boolean;
  /** It was submitted under the plan's key, so it counts as the agent's submission even with a reviewer's token. */
  byKey?: boolean;
}

export interface MarkCommand {
  type: 'mark';
  step: string;
  irreversible: boolean;
  revision: number;
}

export function revise(tx: Transaction, command: ReviseCommand): void {
  const { state } = tx;
  const { draft, hash } = command;
  refuseIfClosed(state);
  if (command.base !== undefined) refuseIfStale(state, command.base);
  const { policy } = tx;
  const { minDepth } = policy;
  const partial = command.partial === true || draft.partial;
  const sent = inventoryAfter(state, command.inventory);
  const inventory = sent ?? state.inventory;
  const source = { format: draft.format, hash };
  if (!tx.byAgent && !command.byKey) {
    const depth = deepest(draft.depth ?? state.content.fields.depth, minDepth);
    const revision = buildRevision(state, draft, { partial, edit: true, seen: true, depth, inventory, policy });
    applyEdit(tx, revision, { source, partial });
    const { maxAttempts = state.maxAttempts, maxSteps = state.maxSteps } = draft;
    changeLimits(tx, maxAttempts, maxSteps);
    return;
  }

  const depth = deepest(state.content.fields.depth, draft.depth, command.depth, minDepth);
  const repeated = command.byKey === true && wasSubmitted(state, hash);
  if (repeated && depth === state.content.fields.depth) return;
  const seen = command.base !== undefined;
  const revision = repeated
    ? buildRevision(state, unchanged(state), { partial: true, edit: false, seen, depth, inventory, policy })
    : buildRevision(state, draft, { partial, edit: false, seen, depth, inventory, policy });
  applySubmission(tx, revision, repeated ? [] : reportsIn(draft, revision.uids), {
    source,
    partial,
    inventory: sent,
  });
  if (!state.limitsByReviewer) {
    const maxSteps = Math.min(state.maxSteps ?? Infinity, draft.maxSteps ?? Infinity);
    const maxAttempts = Math.min(state.maxAttempts, draft.maxAttempts ?? Infinity);
    changeLimits(tx, maxAttempts, Number.isFinite(maxSteps) ? maxSteps : null);
  }
}

/** The agent's own files stay unless it sends new ones. Once work has begun, the project's facts show that work. */
function inventoryAfter({ inventory: known, starts }: PlanState, sent: Inventory | undefined): Inventory | undefined {
  if (!sent) return undefined;
  const { capabilities, environment } = (sent.capabilities ?? sent.environment) === undefined ? (known ?? {}) : sent;
  return { capabilities, environment, facts: starts > 0 ? known?.facts : sent.facts, overlaps: sent.overlaps };
}

/**
 * Whether this is the last text submitted, or the last whole one. Resending either must not undo later partial
 * revisions.
 */
export function wasSubmitted(state: PlanState, hash: string): boolean {
  const whole = state.revisions.findLast(({ partial, edit }) => !partial && !edit);
  return hash === state.submittedHash || hash === whole?.source?.hash;
}

export function mark(tx: Transaction, command: MarkCommand): void {
  const { state } = tx;
  refuseIfClosed(state);
  refuseIfStale(state, command.revision);
  const { content, run } = findStep(state, command.step);
  if (!run.progress && hasStarted(run.status)) throw frozenStep(content, run.status, 'changes it');
  if (content.marks.policy && !command.irreversible) {
    const stands = policyReason(tx.policy, { tool: content.tool, action: run.action });
    if (stands) throw new Problem('forbidden', `${stands} Only a change to the policy ends that.`);
  }
  editInPlace(tx, { steps: [{ uid: content.uid, title: content.title, irreversible: command.irreversible }] });
}

/** Marks a step that the policy turns out to cover: by the action that it states, or by a policy newer than it. */
export function markForPolicy(tx: Transaction, asked: RevisionOptions['asked']): void {
  tx.asActor(POLICY, () => editInPlace(tx, {}, asked));
}

export function editInPlace(tx: Transaction, change: Partial<ParsedPlan>, asked?: RevisionOptions['asked']): void {
  const { state, policy } = tx;
  const { content, inventory } = state;
  const options = { partial: true, edit: true, seen: true, depth: content.fields.depth, inventory, policy, asked };
  applyEdit(tx, buildRevision(state, { ...unchanged(state), ...change }, options), { source: null, partial: true });
}

interface Provenance extends Pick<Submission, 'inventory'> {
  source: SourceRef | null;
  partial: boolean;
}

/** Under a two-reviewer policy, clearing a mark would let one reviewer bypass the second. */
function refuseClearing({ graph }: PlanState, { content }: Revision): void {
  const cleared = content.steps.find(({ uid, irreversible, marks }) => {
    const before = findContent(graph, uid);
    return !irreversible && marks.reviewer === false && before?.irreversible && before.marks.reviewer !== false;
  });
  if (!cleared) return;
  const detail = `The policy asks two reviewers to confirm irreversible steps, so one cannot clear step ${cleared.id}. Have two confirm it.`;
  throw new Problem('forbidden', detail);
}

export function applyEdit(tx: Transaction, revision: Revision, provenance: Provenance): void {
  const diff = diffContent(tx.state.content, revision.content);
  if (!changesAnything(tx.state, revision, diff)) return;
  if (tx.policy.twoReviewers) refuseClearing(tx.state, revision);
  recordRevision(tx, revision, diff, { ...provenance, edit: true });
  updateErrorHold(tx);
}

function applySubmission(
  tx: Transaction,
  revision: Revision,
  reports: readonly Report[],
  provenance: Provenance & { source: SourceRef },
): void {
  const before = tx.state;
  const diff = diffContent(before.content, revision.content);
  // Status marks on unchanged steps are applied before the revision, and the others after it.
  const concernsOldPlan = ({ uid, status }: Report): boolean => {
    const old = findContent(before.graph, uid);
    const next = findContent(revision.graph, uid);
    if (!old || !next || old.dropped || isGroup(revision.graph, uid)) return false;
    return status === 'failed' || (sameWording(old, next) && old.irreversible === next.irreversible);
  };
  applyReports(tx, reports.filter(concernsOldPlan), isHeld(before));
  const reasons = reviewReasons(tx.state, revision, diff);

  const isNewText = provenance.source.hash !== before.submittedHash;
  // Any new text counts as an answer to a request for changes, since the change may be in text that no field holds.
  const answers = before.review?.changesRequested === true && isNewText && tx.events.length === 0;
  if (answers || changesAnything(before, revision, diff)) {
    recordRevision(tx, revision, diff, { ...provenance, edit: false });
    openReview(tx, reasons, true);
    updateErrorHold(tx);
    const rest = reports.filter((report) => !concernsOldPlan(report));
    applyReports(tx, rest, isHeld(tx.state));
  } else if (isNewText) {
    tx.emit('plan_resubmitted', { source: provenance.source, reviewerEdits: revision.reviewerEdits });
  }
}

function isHeld(state: PlanState): boolean {
  return holdOn({ ...state, outcome: null }) !== undefined;
}

function changesAnything(state: PlanState, revision: Revision, diff: PlanDiff): boolean {
  const faultsOf = ({ steps }: PlanGraph): string[] =>
    steps.flatMap(({ faults }) => faults.map(({ message }) => message));
  const readerErrors = (findings: PlanState['findings']): number =>
    findings.filter(({ severity }) => severity === 'error').length;
  return (
    !isEmptyDiff(diff) ||
    !dequal(faultsOf(state.graph), faultsOf(revision.graph)) ||
    readerErrors(state.findings) !== readerErrors(revision.findings)
  );
}

function reviewReasons(state: PlanState, revision: Revision, diff: PlanDiff): ReviewReason[] {
  const reasons: ReviewReason[] = [];
  if (revision.content.fields.depth === 'deep') reasons.push('deep');
  if (state.declinePending) reasons.push('step_declined');
  if (diff.fields.includes('goal')) reasons.push('goal_changed');
  if (weakensSafeguards(state, revision.graph, diff)) reasons.push('safeguard_removed');
  if (revision.isMatchInDoubt) reasons.push('doubtful_match');
  if (revision.overwritesEdit) reasons.push('overwrites_reviewer_edit');
  return reasons;
}

function recordRevision(
  tx: Transaction,
  revision: Revision,
  diff: PlanDiff,
  { source, partial, edit, inventory }: Provenance & { edit: boolean },
): void {
  const { state } = tx;
  const { content, graph, findings, reviewerEdits, uidCount } = revision;
  const edited = [
    ...diff.changed
      .filter(({ before, after }) => fingerprintedText(before) !== fingerprintedText(after))
      .map(({ after }) => after.uid),
    ...[...graph.children.keys()].filter((uid) => state.graph.positionOf.has(uid) && !isGroup(state.graph, uid)),
  ];
  const uidsOf = (steps: PlanDiff['added']): string[] => steps.map(({ uid }) => uid);
  lapseConfirmations(tx, edited, 'The step was edited.');
  const replaced = [...graph.replacedBy.keys()].filter((uid) => !state.graph.replacedBy.has(uid));
  lapseConfirmations(tx, replaced, 'The step was replaced.');
  const affected = [
    ...affectedBy(state.graph, [...edited, ...uidsOf(diff.removed)]),
    ...affectedBy(graph, [...edited, ...uidsOf(diff.added)]),
  ];
  lapseConfirmations(tx, affected, 'A step before it changed.');

  const moved = diff.reordered || diff.added.length + diff.removed.length > 0;
  tx.emit('plan_revised', {
    revision: state.revision + 1,
    fields: Object.fromEntries(
      differingFields(state.content.fields, content.fields).map((field) => [field, content.fields[field]]),
    ),
    steps: content.steps.filter((step) => !dequal(step, findContent(state.graph, step.uid))),
    order: moved ? content.steps.map(({ uid }) => uid) : null,
    edited: edited.filter((uid) => !hasStarted(runOf(state, uid).status)),
    findings,
    source,
    partial,
    edit,
    changes: describeDiff(diff, content),
    reviewerEdits,
    uidCount,
    ...(inventory && { inventory }),
  });
}

function affectedBy(graph: PlanGraph, uids: readonly string[]): string[] {
  const members = uids.flatMap((uid) => [uid, ...descendantsOf(graph, uid)]);
  return [...members, ...downstreamOf(graph, members)];
}

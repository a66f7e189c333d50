// From a file to the plan's next content. Nothing here decides whether that content needs a review.

import { EMPTY_CONTENT, type PlanContent } from '../model/content.ts';
import { findContent, indexSteps, type PlanGraph } from '../model/graph.ts';
import { LIMITS, tooManySteps } from '../model/limits.ts';
import type { Inventory, ParsedPlan } from '../model/parsed-plan.ts';
import { policyReason } from '../model/policy.ts';
import { Problem } from '../model/problem.ts';
import { runOf } from '../model/runs.ts';
import type { Depth, Finding, StepStatus } from '../model/schema.ts';
import { gravestFirst } from '../model/severity.ts';
import type { PlanState, ReviewerEdits } from '../model/state.ts';
import { NO_REVIEWER_EDITS } from '../model/state.ts';
import { errorsOf, isFreshFailureMark } from '../model/status.ts';
import type { StepContent } from '../model/step-fields.ts';
import type { Policy } from '../model/team.ts';
import { numeral } from '../text/wording.ts';
import { findingsOf } from './findings.ts';
import { assignUniqueIds } from './ids.ts';
import { withFilesAndChecks } from './inferred.ts';
import { markIrreversible } from './irreversibility.ts';
import { matchSteps } from './match.ts';
import { hasStarted } from './nesting.ts';
import { overlayFile, type ProposedContent } from './overlay-file.ts';
import { referencesIn } from './references.ts';
import { asSubmitted, editsBetween, hasEdits, mergeOverEdits } from './reviewer-edits.ts';
import { type WiringOptions, wire } from './wire.ts';

export interface RevisionOptions {
  partial: boolean;
  /** A reviewer's own edit. */
  edit: boolean;
  /** The author named the current revision as its base, so it has seen every edit. */
  seen: boolean;
  depth: Depth;
  inventory: Inventory | null;
  policy: Policy;
  /** An action that is about to be asked for, which the policy may want confirmed. */
  asked?: { uid: string; action: string | null };
  /** The editor's result, used instead of a file. */
  proposal?: ProposedContent;
}

export interface Revision {
  content: PlanContent;
  graph: PlanGraph;
  /** The uid of each of the file's steps. */
  uids: string[];
  uidCount: number;
  findings: Finding[];
  overwritesEdit: boolean;
  /** It is a guess which of its steps a reviewer's mark, skip or comment belongs to. */
  isMatchInDoubt: boolean;
  reviewerEdits: ReviewerEdits;
}

export function buildRevision(state: PlanState | null, parsed: ParsedPlan, options: RevisionOptions): Revision {
  checkSize(parsed.steps);
  const { partial, edit, seen, depth, inventory } = options;
  const current = state?.content ?? EMPTY_CONTENT;
  const edits = state?.reviewerEdits ?? NO_REVIEWER_EDITS;
  const merging = !edit && !seen && hasEdits(edits);
  const base = merging ? asSubmitted(current, edits) : current;

  let uidCount = state?.uidCount ?? 0;
  const matches = matchSteps(base.steps, parsed.steps, {
    edit,
    partial,
    otherTitles: new Map(merging ? current.steps.map(({ uid, title }) => [uid, title]) : []),
    statusOfStep: (uid) => leafStatusOf(state, uid),
    hasReviewersWord: (uid) => state !== null && hasReviewersWord(state, uid),
  });
  const uids = matches.uids.map((uid) => uid ?? `uid-${++uidCount}`);
  const inFile = new Set(uids);
  const references = referencesIn(parsed.steps, uids, base.steps, partial);
  const wiring = wiringOptionsOf(state, parsed, uids, options);
  const retained = new Set(merging ? edits.added : []);
  const proposed =
    options.proposal ??
    overlayFile(base, parsed, {
      ...wiring,
      partial,
      edit,
      native: parsed.native,
      references,
      uids,
      retained,
    });

  const finish = (proposal: ProposedContent): PlanContent => {
    const steps = wire(proposal, wiring);
    assignUniqueIds(steps, inFile, current.steps);
    checkSize(steps);
    return withFilesAndChecks({ fields: { ...proposal.fields, depth }, steps });
  };
  const merged = merging ? mergeOverEdits({ ancestor: base, current, edits }, proposed) : undefined;
  const content = finish(merged?.proposal ?? proposed);
  const graph = indexSteps(content.steps);
  for (const [uid, positions] of matches.doubts) {
    if (!state || !findContent(state.graph, uid)?.marks.reviewer) continue;
    for (const step of positions.flatMap((position) => findContent(graph, uids[position] ?? '') ?? [])) {
      step.marks = { ...step.marks, reviewer: true };
    }
  }
  const actionOf = (uid: string): string | null => {
    if (options.asked?.uid === uid) return options.asked.action;
    return state?.graph.positionOf.has(uid) ? runOf(state, uid).action : null;
  };
  const policyOn = ({ uid, tool }: StepContent): string | undefined =>
    policyReason(options.policy, { tool, action: actionOf(uid) });
  markIrreversible(graph, wiring, { edit, policyOn });

  let reviewerEdits = NO_REVIEWER_EDITS;
  const unseen = edits.added.filter((uid) => edit || !inFile.has(uid));
  if (merging) {
    // The agent's own version need not fit what has run since: only the merged one takes effect.
    const submitted = { ...proposed, steps: wire(proposed, { ...wiring, currentOf: () => undefined }) };
    assignUniqueIds(submitted.steps, inFile, base.steps);
    reviewerEdits = editsBetween(submitted, content, unseen);
  } else if (edit) reviewerEdits = editsBetween(asSubmitted(current, edits), content, unseen);
  else if (partial) reviewerEdits = withoutSteps(edits, inFile);

  const fromReader = (parsed.findings ?? []).map(({ step: ref, ...finding }): Finding => {
    const step = ref === undefined ? undefined : references.resolve(ref);
    return step && graph.positionOf.has(step) ? { ...finding, step } : finding;
  });
  const overwrites = merged?.overwrites ?? [];
  const findings = [
    ...overwrites,
    ...fromReader,
    ...findingsOf({ content, graph, format: parsed.format, inventory, strict: parsed.strict }),
  ];
  return {
    content,
    graph,
    uids,
    uidCount,
    findings: gravestFirst(findings),
    overwritesEdit: overwrites.length > 0,
    isMatchInDoubt: matches.doubts.size > 0,
    reviewerEdits,
  };
}

function hasReviewersWord(state: PlanState, uid: string): boolean {
  const step = findContent(state.graph, uid);
  if (!step || hasStarted(leafStatusOf(state, uid))) return false;
  const hasComment = state.comments.some((comment) => comment.step === uid && comment.state === 'open');
  return step.marks.reviewer === true || runOf(state, uid).skippedBy !== null || hasComment;
}

function leafStatusOf(state: PlanState | null, uid: string): StepStatus {
  if (!state?.graph.positionOf.has(uid)) return 'pending';
  const run = runOf(state, uid);
  // A step that a revision cancelled is back to pending if the next one restores it.
  return run.progress || (run.status === 'cancelled' && !run.skippedBy) ? 'pending' : run.status;
}

function wiringOptionsOf(
  state: PlanState | null,
  parsed: ParsedPlan,
  uids: string[],
  options: RevisionOptions,
): WiringOptions {
  const currentOf = (uid: string): StepContent | undefined => (state ? findContent(state.graph, uid) : undefined);
  const failing = new Set<string>();
  const unwired = new Set<string>();
  uids.forEach((uid, position) => {
    const { status, dependsOn } = parsed.steps[position] ?? {};
    const known = state !== null && currentOf(uid) !== undefined;
    if (status === 'failed' && !options.edit && (!known || isFreshFailureMark(state, uid))) failing.add(uid);
    const keepsItsOwn = known && (options.partial || leafStatusOf(state, uid) !== 'pending');
    if (dependsOn === undefined && !keepsItsOwn) unwired.add(uid);
  });
  return {
    currentOf,
    statusOfStep: (uid) => (failing.has(uid) ? 'failed' : leafStatusOf(state, uid)),
    formerChildrenOf: (uid) => state?.graph.children.get(uid) ?? [],
    isFirst: state === null,
    faulty: new Set(state ? errorsOf(state).flatMap(({ path, step }) => path ?? step ?? []) : []),
    unwired,
  };
}

function withoutSteps(edits: ReviewerEdits, uids: ReadonlySet<string>): ReviewerEdits {
  const steps = Object.fromEntries(Object.entries(edits.steps).filter(([uid]) => !uids.has(uid)));
  return { ...edits, steps, added: edits.added.filter((uid) => !uids.has(uid)) };
}

function checkSize(steps: readonly { dependsOn?: readonly unknown[] }[]): void {
  if (steps.length > LIMITS.steps) throw tooManySteps(steps.length);
  const [edges, limit] = [steps.reduce((sum, step) => sum + (step.dependsOn?.length ?? 0), 0), LIMITS.dependencies];
  if (edges <= limit) return;
  const detail = `The plan has ${numeral(edges)} dependencies; the limit is ${numeral(limit)}. Split it into several plans.`;
  throw new Problem('too_many_dependencies', detail, { limit });
}

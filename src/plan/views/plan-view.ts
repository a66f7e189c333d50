// The public JSON of a plan. This is where uids turn into the ids that people use.
import type { LiveRun } from '../api/activity.ts';
import { fingerprintOf, needsConfirmation } from '../model/confirmation.ts';
import { contentOf, findContent, isGroup } from '../model/graph.ts';
import { stepOf } from '../model/runs.ts';
import type { Block, Finding, Plan, Step } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { holdsOf, statusOf } from '../model/status.ts';
import { mapDetails, type StepContent } from '../model/step-fields.ts';
import { checksOf } from './checks.ts';
import { agentStateOf, observedOf } from './run-view.ts';

export function idOf(state: PlanState, uid: string): string {
  return contentOf(state.graph, uid).id;
}

/** Swaps an item's step uid for its id. If the step is gone, the item has no step. */
export function withStepId<Item extends { step?: string }>(state: PlanState, item: Item): Item {
  if (item.step === undefined) return item;
  const { step, ...rest } = item;
  const id = findContent(state.graph, step)?.id;
  return (id === undefined ? rest : { ...item, step: id }) as Item;
}

export function findingView(state: PlanState, finding: Finding): Finding {
  const view = withStepId(state, finding);
  return finding.path ? { ...view, path: finding.path.map((uid) => idOf(state, uid)) } : view;
}

export function blockView(state: PlanState): Block | null {
  if (!state.block || state.outcome) return null;
  const { cause, step, reason } = state.block;
  return { cause, reason, step: findContent(state.graph, step)?.id ?? '' };
}

export function irreversibleReasonOf({ irreversible, marks }: StepContent): string | null {
  if (!irreversible) return null;
  if (marks.policy) return marks.policy;
  if (marks.reviewer) return 'A reviewer marked it irreversible.';
  if (marks.declared) return 'The plan declares it irreversible.';
  return marks.inferred ?? `It carries on the work of irreversible step ${marks.inheritedFrom}.`;
}

export function stepView(state: PlanState, uid: string, live?: LiveRun): Step {
  const step = stepOf(state, uid);
  const { content, run } = step;
  const ids = (uids: readonly string[]): string[] => uids.map((other) => idOf(state, other));
  const replacedBy = ids(state.graph.replacedBy.get(uid) ?? []);
  return {
    id: content.id,
    uid,
    title: content.title,
    description: content.description,
    dependsOn: ids(content.dependsOn),
    impliedDependsOn: ids(content.impliedDependsOn),
    parent: content.parent && idOf(state, content.parent),
    isGroup: isGroup(state.graph, uid),
    ...mapDetails((field) => content[field]),
    files: content.files,
    irreversible: content.irreversible,
    irreversibleReason: irreversibleReasonOf(content),
    status: run.status,
    observed: observedOf(state, uid, live),
    attempts: run.attempts,
    replaces: content.replaces && idOf(state, content.replaces),
    replacedBy,
    failure: run.failure?.reason ?? null,
    skippedBy: run.skippedBy,
    flagged: run.flagged,
    evidence: run.evidence,
    unverified: run.unverified,
    worker: run.worker,
    startedAt: run.startedAt,
    endedAt: run.endedAt,
    fingerprint: fingerprintOf(step),
    action: run.action,
    needsConfirmation: needsConfirmation(step) && replacedBy.length === 0,
    confirmationRequested: state.requests.some((request) => request.step === uid),
    confirmations: [...run.confirmations],
  };
}

export interface PlanViewOptions {
  url: string;
  sourceText: string;
  live?: LiveRun;
  /** The steps' views, if the caller has made them. */
  steps?: Step[];
}

export function planView(state: PlanState, { url, sourceText, live, steps }: PlanViewOptions): Plan {
  const { fields } = state.content;
  return {
    id: state.id,
    url,
    key: state.key,
    project: state.project,
    agent: state.agent,
    enforcedBy: state.enforcedBy,
    agentState: agentStateOf(state),
    closingMessage: state.observed.closingMessage,
    ...fields,
    status: statusOf(state),
    holds: holdsOf(state),
    block: blockView(state),
    maxAttempts: state.maxAttempts,
    maxSteps: state.maxSteps,
    revision: state.revision,
    seq: state.seq,
    createdAt: state.createdAt,
    updatedAt: state.updatedAt,
    progress: state.progress,
    steps: steps ?? state.content.steps.map(({ uid }) => stepView(state, uid, live)),
    checks: checksOf(state),
    flags: fields.flags.map((flag) => withStepId(state, flag)),
    findings: [...state.findings, ...state.runFindings].map((finding) => findingView(state, finding)),
    comments: state.comments.map((comment) => withStepId(state, comment)),
    source: { format: state.source.format, text: sourceText },
  };
}

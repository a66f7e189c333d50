import { contentOf, indexSteps } from '../model/graph.ts';
import { NOTHING_OBSERVED } from '../model/observed.ts';
import { removedStepsAfter } from '../model/removed-steps.ts';
import { carryRuns, runOf } from '../model/runs.ts';
import { NO_REVIEWER_EDITS, type PlanState } from '../model/state.ts';
import type { StepContent } from '../model/step-fields.ts';
import type { EventOf } from './events.ts';

export function foldCreated({ data, seq, at, actor }: EventOf<'plan_created'>): PlanState {
  const graph = indexSteps(data.steps);
  return {
    id: data.id,
    key: data.key,
    project: data.project,
    agent: data.agent,
    conversation: data.conversation ?? null,
    seq,
    revision: 1,
    createdAt: at,
    updatedAt: at,
    content: { fields: data.fields, steps: data.steps },
    graph,
    ...carryRuns(graph, () => undefined),
    findings: data.findings,
    runFindings: [],
    source: data.source,
    submittedHash: data.source.hash,
    inventory: data.inventory,
    revisions: [{ revision: 1, seq, at, by: actor, source: data.source, partial: false, edit: false, changes: [] }],
    reviewerEdits: NO_REVIEWER_EDITS,
    originalGoal: null,
    uidCount: data.steps.length,
    removedSteps: [],
    isDraft: data.draft,
    outcome: null,
    review: data.held ? { reasons: [], changesRequested: false, since: at } : null,
    paused: false,
    stoppedByAgent: null,
    block: null,
    maxAttempts: data.maxAttempts,
    maxSteps: data.maxSteps,
    limitsByReviewer: false,
    starts: 0,
    approvedRevision: null,
    editMode: null,
    isHeldToPlan: false,
    isWithdrawn: false,
    lastReviewSeq: 0,
    declinePending: false,
    requests: [],
    flaggedSince: null,
    remindedAt: null,
    comments: [],
    enforcedBy: null,
    workspace: null,
    observed: NOTHING_OBSERVED,
    notedCalls: {},
    guardHistory: [],
    heldCalls: [],
    questions: [],
    spentAttempts: {},
    isLoneCall: data.loneCall === true,
    lastDecisionSeq: 0,
  };
}

export function foldRevised(state: PlanState, { data, seq, at, actor }: EventOf<'plan_revised'>): PlanState {
  const changed = new Map(data.steps.map((step) => [step.uid, step]));
  const order = data.order ?? state.content.steps.map((step) => step.uid);
  const steps: StepContent[] = order.map((uid) => changed.get(uid) ?? contentOf(state.graph, uid));
  const graph = indexSteps(steps);
  const edited = new Set(data.edited);
  const { revision, source, partial, edit, changes } = data;
  const { goal } = state.content.fields;
  const goalChanged = data.fields.goal !== undefined && goal !== '' && !state.isDraft;
  return {
    ...state,
    revision,
    content: { fields: { ...state.content.fields, ...data.fields }, steps },
    graph,
    ...carryRuns(graph, (uid) => {
      if (!state.graph.positionOf.has(uid)) return undefined;
      return edited.has(uid) ? { ...runOf(state, uid), action: null, call: null } : runOf(state, uid);
    }),
    findings: data.findings,
    source: source ?? state.source,
    submittedHash: source && !edit ? source.hash : state.submittedHash,
    inventory: data.inventory ?? state.inventory,
    revisions: [...state.revisions, { revision, seq, at, by: actor, source, partial, edit, changes }],
    reviewerEdits: data.reviewerEdits,
    originalGoal: state.originalGoal ?? (goalChanged ? { goal, revision: state.revision } : null),
    uidCount: data.uidCount,
    removedSteps: data.order ? removedStepsAfter(state, graph) : state.removedSteps,
    requests: state.requests.filter(({ step }) => graph.positionOf.has(step) && !edited.has(step)),
  };
}

// From an edit to the revision that it would make. The server saves this one, and the page shows it.
import { deepest } from '../model/content.ts';
import { findContent, isGroup, type PlanGraph } from '../model/graph.ts';
import { Problem } from '../model/problem.ts';
import { removedStepsAfter } from '../model/removed-steps.ts';
import { runOf } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import { blankStep, type StepContent } from '../model/step-fields.ts';
import type { Policy } from '../model/team.ts';
import { buildRevision, type Revision } from '../revision/build.ts';
import { frozenStep, hasStarted } from '../revision/nesting.ts';
import { unchanged } from '../revision/unchanged.ts';
import { byUid, type EditableStep, editableOf, type PlanEdit, withEdit } from './editable.ts';

/** A step that is running or done keeps its text and its dependencies (rule 7). */
export function isFrozen(state: PlanState, uid: string): boolean {
  return state.graph.positionOf.has(uid) && !isGroup(state.graph, uid) && hasStarted(runOf(state, uid).status);
}

/** A step that has run, failed or been skipped stays on record. */
export function hasRun(state: PlanState, uid: string): boolean {
  const step = findContent(state.graph, uid);
  if (!step || isGroup(state.graph, uid)) return false;
  const { status, attempts, failures } = runOf(state, uid);
  return attempts + failures > 0 || (status !== 'pending' && !step.dropped);
}

function refuseFaultyEdit(state: PlanState, edit: PlanEdit, steps: readonly EditableStep[]): void {
  const named = [...edit.removed, ...edit.changed.map(({ uid }) => uid)];
  const unknown = named.find((uid) => !state.graph.positionOf.has(uid));
  if (unknown) throw new Problem('step_not_found', `The plan has no step with the uid "${unknown}".`);
  const uids = byUid(steps);
  if (uids.size < steps.length || edit.added.some(({ uid }) => state.graph.positionOf.has(uid))) {
    throw new Problem('invalid_request', 'An added step needs a uid that no other step has.');
  }
  const ids = new Set<string>();
  for (const { id, dependsOn, parent, replaces } of steps) {
    if (ids.has(id)) throw new Problem('invalid_request', `Another step already has the id "${id}".`);
    ids.add(id);
    const missing = [...dependsOn, parent, replaces].find(
      (uid) => uid && !uids.has(uid) && !findContent(state.graph, uid),
    );
    if (missing) throw new Problem('step_not_found', `Step ${id} names "${missing}", which is no step's uid.`);
  }
  const marked = edit.changed.filter(({ mark }) => mark !== undefined).map(({ uid }) => uid);
  for (const uid of [
    ...edit.removed.filter((each) => hasRun(state, each)),
    ...marked.filter((each) => isFrozen(state, each)),
  ]) {
    const step = findContent(state.graph, uid) ?? blankStep(uid);
    if (isFrozen(state, uid)) throw frozenStep(step, runOf(state, uid).status, 'edit changes it');
    throw new Problem('already_finished', `Step ${step.id} has failed or was skipped, so it stays on record.`);
  }
}

/** An agent may still run a removed irreversible step by its id, so only another irreversible step may take that id. */
function refuseUnguardedHeir(state: PlanState, next: PlanGraph): void {
  const gone = state.isDraft ? [] : state.graph.steps.filter(({ uid }) => !next.positionOf.has(uid));
  for (const { id, irreversible } of [...state.removedSteps, ...gone]) {
    if (!irreversible || findContent(next, next.uidOf.get(id) ?? '')?.irreversible !== false) continue;
    const detail = `The removed step ${id} was irreversible, and the agent may still name it. Use another id.`;
    throw new Problem('invalid_request', detail, { step: id });
  }
}

function contentFor(
  { mark, faulty, irreversible: _, ...step }: EditableStep,
  known = blankStep(step.uid),
): StepContent {
  const marks = { ...known.marks };
  if (mark === null) delete marks.reviewer;
  else marks.reviewer = mark;
  return { ...known, ...step, marks, faults: faulty ? known.faults : [] };
}

/** Throws the `Problem` with which the server would refuse it. */
export function revisionOf(state: PlanState, edit: PlanEdit, policy: Policy): Revision {
  const edited = withEdit(editableOf(state), edit);
  refuseFaultyEdit(state, edit, edited.steps);
  const { maxAttempts: _, maxSteps: __, ...fields } = edited.fields;
  // A list that a reviewer has edited is no longer inferred.
  const files = edit.fields.files?.map(({ path, changeType }) => ({ path, changeType })) ?? fields.files;
  const proposal = {
    fields: { ...fields, files },
    steps: edited.steps.map((step) => contentFor(step, findContent(state.graph, step.uid))),
    gone: byUid(edit.removed.flatMap((uid) => findContent(state.graph, uid) ?? [])),
  };
  const depth = deepest(fields.depth, policy.minDepth);
  const options = { partial: true, edit: true, seen: true, depth, inventory: state.inventory, policy, proposal };
  const revision = buildRevision(state, unchanged(state), options);
  refuseUnguardedHeir(state, revision.graph);
  return revision;
}

export type Preview = Pick<PlanState, 'content' | 'graph' | 'findings' | 'maxAttempts' | 'maxSteps' | 'removedSteps'>;

/**
 * The plan after an edit, as the page shows it. The page does not know the policy, so existing policy marks are kept.
 */
export function previewOf(state: PlanState, edit: PlanEdit): Preview {
  const { content, graph, findings } = revisionOf(state, edit, {});
  for (const step of content.steps) {
    const known = findContent(state.graph, step.uid);
    if (!known?.marks.policy || known.tool !== step.tool) continue;
    step.marks.policy = known.marks.policy;
    step.irreversible = true;
  }
  const { maxAttempts = state.maxAttempts, maxSteps = state.maxSteps } = edit.fields;
  return { content, graph, findings, maxAttempts, maxSteps, removedSteps: removedStepsAfter(state, graph) };
}

// The status of a plan and of its steps.
import { isGroup, prerequisitesOf } from './graph.ts';
import { openCount, runOf } from './runs.ts';
import type { Finding, Hold, PlanStatus } from './schema.ts';
import type { PlanState } from './state.ts';

export function holdsOf(state: PlanState): Hold[] {
  if (state.outcome || state.imported) return [];
  const holds: Hold[] = [];
  if (state.paused) holds.push('pause');
  if (state.block) holds.push('block');
  if (state.review) holds.push('review');
  return holds;
}

export function statusOf(state: PlanState): PlanStatus {
  if (state.outcome) return state.outcome;
  if (state.isDraft) return 'draft';
  if (state.paused) return 'paused';
  if (state.block) return 'blocked';
  if (state.review) return state.review.changesRequested ? 'changes_requested' : 'in_review';
  return 'active';
}

/** Rejected, cancelled or imported. These are final; a completed plan can reopen. */
export function isClosed(state: PlanState): boolean {
  return state.outcome === 'rejected' || state.outcome === 'cancelled' || state.imported !== undefined;
}

export function errorsOf(state: PlanState): Finding[] {
  return state.findings.filter((finding) => finding.severity === 'error');
}

function isSettled(state: PlanState, uid: string): boolean {
  const run = runOf(state, uid);
  if (run.progress) return openCount(run.progress) === 0;
  if (run.status === 'failed') return state.graph.replacedBy.has(uid);
  return run.status === 'cancelled' || (run.status === 'completed' && !run.flagged);
}

/** For a step that was skipped or replaced: the steps that its dependents must wait for instead. */
function prerequisitesThrough(state: PlanState, uid: string): readonly string[] {
  const { graph } = state;
  const run = runOf(state, uid);
  if (run.progress) return run.progress.completed < run.progress.total ? (graph.children.get(uid) ?? []) : [];
  if (run.status === 'failed') return graph.replacedBy.get(uid) ?? [];
  return run.status === 'cancelled' ? prerequisitesOf(graph, uid) : [];
}

/**
 * The steps and groups that keep this one from starting (rule 10). It looks through skipped steps: skipping
 * the middle of a chain must not let its end overtake its beginning.
 */
export function openDependencies(state: PlanState, uid: string): string[] {
  const open: string[] = [];
  const seen = new Set(prerequisitesOf(state.graph, uid));
  for (const dependency of seen) {
    if (!isSettled(state, dependency)) open.push(dependency);
    else for (const earlier of prerequisitesThrough(state, dependency)) seen.add(earlier);
  }
  return open;
}

/** Pending with nothing left to wait for but, perhaps, its confirmation and the plan's holds. */
export function isReady(state: PlanState, uid: string): boolean {
  if (isGroup(state.graph, uid) || runOf(state, uid).status !== 'pending') return false;
  return openDependencies(state, uid).length === 0;
}

export function isUnansweredFailure(state: PlanState, uid: string): boolean {
  return !isGroup(state.graph, uid) && runOf(state, uid).status === 'failed' && !state.graph.replacedBy.has(uid);
}

/**
 * Whether a file's "failed" on this step is a new failure, and not left over from the attempt before a retry (rule 9).
 */
export function isFreshFailureMark(state: PlanState, uid: string): boolean {
  const { status, failures, startReported, progress } = runOf(state, uid);
  if (progress) return false;
  return status === 'pending' || (status === 'in_progress' && (failures === 0 || startReported));
}

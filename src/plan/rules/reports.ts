// Rule 9: the statuses in a submitted file.
import { isConfirmed } from '../model/confirmation.ts';
import { isGroup } from '../model/graph.ts';
import type { ParsedPlan } from '../model/parsed-plan.ts';
import { policyReason } from '../model/policy.ts';
import { runOf, stepOf } from '../model/runs.ts';
import type { Finding, StepStatus } from '../model/schema.ts';
import type { PlanState, StepRun } from '../model/state.ts';
import { isFreshFailureMark, openDependencies } from '../model/status.ts';
import { stepsNamed } from '../text/wording.ts';
import { idOf } from '../views/plan-view.ts';
import { recordFailure } from './failure.ts';
import { blockForStarts } from './holds.ts';
import { openReview } from './review.ts';
import type { Transaction } from './transaction.ts';

export interface Report {
  uid: string;
  status: Exclude<StepStatus, 'pending' | 'cancelled'>;
  reason: string;
}

const MOST_FINDINGS = 20;

export function reportsIn(draft: ParsedPlan, uids: readonly string[]): Report[] {
  return uids.flatMap((uid, position): Report[] => {
    const { status, failure } = draft.steps[position] ?? {};
    if (!status || status === 'pending' || status === 'cancelled') return [];
    return [{ uid, status, reason: failure || 'Marked failed in the plan file.' }];
  });
}

function aboutLeaves({ graph }: PlanState, reports: readonly Report[]): Report[] {
  return reports.filter(({ uid }) => graph.positionOf.has(uid) && !isGroup(graph, uid));
}

function emitCompletion(tx: Transaction, uid: string): void {
  const { content, run } = stepOf(tx.state, uid);
  const attempt = Math.max(run.attempts, 1);
  const unverified = content.doneWhen ? ({ unverified: true } as const) : {};
  tx.emit('step_completed', { step: uid, attempt, evidence: null, ...unverified, reported: true });
}

function emitStart(tx: Transaction, uid: string): void {
  const { attempts, action } = runOf(tx.state, uid);
  tx.emit('step_started', { step: uid, attempt: attempts + 1, action, worker: null, reported: true });
}

/** Records a first revision's status marks as history. They predate the plan, so they break no rule. */
export function recordHistory(tx: Transaction, reports: readonly Report[]): void {
  for (const { uid, status, reason } of aboutLeaves(tx.state, reports)) {
    const { content } = stepOf(tx.state, uid);
    if (content.dropped) continue;
    if (status === 'completed') emitCompletion(tx, uid);
    else if (status === 'failed') tx.emit('step_failed', { step: uid, attempt: 0, reason, reported: true });
    else if (!content.irreversible) emitStart(tx, uid);
  }
}

/** Whether a mark on a failed step tells of a new attempt, and is not left over from the one that failed. */
function isRetry({ failure, attempts }: StepRun, status: Report['status']): boolean {
  if (!failure) return false;
  if (failure.reported || attempts === 0) return true;
  return status === 'completed' && (failure.declined || failure.by.role === 'agent');
}

/** `held`: the plan did not allow work at the time that these reports speak of. */
export function applyReports(tx: Transaction, all: readonly Report[], held: boolean): void {
  const reports = aboutLeaves(tx.state, all);
  const started: string[] = [];
  const unallowed = new Set<string>();
  for (const { uid, status } of reports) {
    const step = stepOf(tx.state, uid);
    if (status === 'failed' || tx.state.graph.replacedBy.has(uid)) continue;
    const mayStart = step.run.status === 'pending' || step.run.status === 'failed';
    if (mayStart && (!step.run.failure || isRetry(step.run, status))) {
      const confirmed = isConfirmed(step, step.run.action, tx.policy);
      const gated = step.content.irreversible || policyReason(tx.policy, step.content) !== undefined;
      if (held || (gated && !confirmed)) unallowed.add(uid);
      started.push(uid);
      emitStart(tx, uid);
    }
    if (status === 'completed' && runOf(tx.state, uid).status === 'in_progress') emitCompletion(tx, uid);
  }

  const { state } = tx;
  const early = started.filter((uid) => openDependencies(state, uid).length > 0);
  for (const uid of early) if (stepOf(state, uid).content.irreversible) unallowed.add(uid);
  raise(tx, early, 'out_of_order', 'reported before the steps that come first were finished');
  raise(tx, [...unallowed], 'ran_without_approval', 'reported as run, but had not been allowed to start');
  if (unallowed.size > 0) openReview(tx, ['ran_without_approval']);
  const last = started.at(-1);
  if (last && state.maxSteps !== null && state.starts > state.maxSteps) blockForStarts(tx, last);

  for (const { uid, status, reason } of reports) {
    if (status !== 'failed' || !isFreshFailureMark(tx.state, uid)) continue;
    recordFailure(tx, uid, { reason, reported: true });
  }
}

function raise(tx: Transaction, uids: readonly string[], code: string, what: string): void {
  const about = (some: readonly string[]): Finding => {
    const ids = some.map((uid) => idOf(tx.state, uid));
    const message = `${stepsNamed(ids).replace('s', 'S')} ${ids.length === 1 ? 'was' : 'were'} ${what}.`;
    return {
      code,
      severity: 'warning',
      step: some[0],
      message,
      remedy: 'Check what was done, and fail it if need be.',
    };
  };
  const findings = uids.length > MOST_FINDINGS ? [about(uids)] : uids.map((uid) => about([uid]));
  for (const finding of findings) tx.emit('finding_raised', { finding });
}

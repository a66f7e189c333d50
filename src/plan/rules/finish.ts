// Rules 10, 13 and 14: how a step ends.
import { descendantsOf, downstreamOf, isGroup } from '../model/graph.ts';
import { Problem } from '../model/problem.ts';
import { runOf } from '../model/runs.ts';
import type { StepState } from '../model/state.ts';
import { isUnansweredFailure } from '../model/status.ts';
import { sentence } from '../text/wording.ts';
import { recordFailure } from './failure.ts';
import { lapseConfirmations } from './lapse.ts';
import { alreadyFinished, findLeaf, findStep, refuseIfClosed, refuseIfFinished, refuseIfReplaced } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export interface CompleteCommand {
  type: 'complete';
  step: string;
  evidence?: string;
  attempt?: number;
}

export interface FailCommand {
  type: 'fail';
  step: string;
  reason: string;
  attempt?: number;
}

export function notRunning({ content, run }: StepState): Problem {
  const detail = run.failure
    ? `Step ${content.id} was marked failed: ${sentence(run.failure.reason)} Ask what is next.`
    : `Step ${content.id} is not running. Start it first.`;
  return new Problem('not_started', detail, { stepStatus: run.status });
}

/** Records a report about an earlier attempt, and says whether it was one. */
function ignoreIfStale(tx: Transaction, step: StepState, report: CompleteCommand | FailCommand): boolean {
  const { content, run } = step;
  const { attempt = run.attempts } = report;
  if (attempt > run.attempts) {
    throw new Problem('not_started', `Attempt ${attempt} of step ${content.id} has not started. Start it first.`);
  }
  if (attempt === run.attempts) return false;
  recordIgnoredReport(tx, step, report, attempt);
  const detail = `Step ${content.id} is at attempt ${run.attempts}, so this report on attempt ${attempt} changes nothing.`;
  tx.refusal = new Problem('stale_attempt', detail, { attempt: run.attempts });
  return true;
}

function recordIgnoredReport(
  tx: Transaction,
  step: StepState,
  report: CompleteCommand | FailCommand,
  attempt: number,
): void {
  const said =
    report.type === 'fail'
      ? ({ outcome: 'failed', text: report.reason } as const)
      : ({ outcome: 'completed', text: report.evidence ?? null } as const);
  tx.emit('report_ignored', { step: step.content.uid, attempt, ...said });
}

// A running step may report under any hold, even on a cancelled plan: what happened belongs on the record.
export function complete(tx: Transaction, command: CompleteCommand): void {
  const step = findLeaf(tx.state, command.step);
  const { content, run } = step;
  if (ignoreIfStale(tx, step, command)) return;
  const isOpen = run.status === 'in_progress' || (run.status === 'completed' && run.endedByCall);
  if (!isOpen && (run.status === 'completed' || run.status === 'cancelled')) throw alreadyFinished(step);
  if (!isOpen) {
    if (run.attempts > 0) recordIgnoredReport(tx, step, command, run.attempts);
    tx.refusal = notRunning(step);
    return;
  }
  const evidence = command.evidence?.trim() || null;
  if (content.doneWhen && !evidence) {
    const detail = `Step ${content.id} is done when: ${sentence(content.doneWhen)} Send what shows that as "evidence".`;
    throw new Problem('evidence_required', detail);
  }
  tx.emit('step_completed', { step: content.uid, attempt: run.attempts, evidence });
}

export function fail(tx: Transaction, command: FailCommand): void {
  const step = findLeaf(tx.state, command.step);
  const { content, run } = step;
  if (ignoreIfStale(tx, step, command)) return;
  if (run.status !== 'in_progress') refuseIfClosed(tx.state);
  if (run.status === 'cancelled' || (run.status === 'completed' && tx.byAgent && !run.endedByCall))
    throw alreadyFinished(step);
  if (run.status === 'failed' && run.endedByCall && tx.byAgent) return;
  if (run.status === 'failed') {
    const detail = `Step ${content.id} has already failed: ${sentence(run.failure?.reason ?? '')} Ask what is next.`;
    throw new Problem('step_failed', detail);
  }
  recordFailure(tx, content.uid, { reason: command.reason.trim() });
}

/** Skipping a group skips all in it that has yet to run. */
export function skip(tx: Transaction, name: string, reason: string): void {
  const { state } = tx;
  refuseIfFinished(state);
  const step = findStep(state, name);
  const { uid, id } = step.content;
  refuseIfReplaced(state, step);
  const skippable = [uid, ...descendantsOf(state.graph, uid)].filter(
    (member) =>
      !isGroup(state.graph, member) &&
      (runOf(state, member).status === 'pending' || isUnansweredFailure(state, member)),
  );
  if (skippable.length === 0) {
    if (step.run.status !== 'in_progress') throw alreadyFinished(step);
    throw new Problem('step_running', `Step ${id} is running. Mark it failed first, then skip it.`);
  }
  lapseConfirmations(tx, [...skippable, ...downstreamOf(state.graph, skippable)], `Step ${id} was skipped.`);
  for (const member of skippable) tx.emit('step_skipped', { step: member, reason: reason.trim() });
}

export function keep(tx: Transaction, name: string): void {
  refuseIfClosed(tx.state);
  const { content, run } = findLeaf(tx.state, name);
  if (!run.flagged) throw new Problem('not_flagged', `Step ${content.id} is not flagged, so there is nothing to keep.`);
  tx.emit('step_kept', { step: content.uid });
}

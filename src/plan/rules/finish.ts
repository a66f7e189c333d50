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
import type { Decision } from './transaction.ts';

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
function setAsideIfStale(decision: Decision, step: StepState, report: CompleteCommand | FailCommand): boolean {
  const { content, run } = step;
  const { attempt = run.attempts } = report;
  if (attempt > run.attempts) {
    throw new Problem('not_started', `Attempt ${attempt} of step ${content.id} has not started. Start it first.`);
  }
  if (attempt === run.attempts) return false;
  setAside(decision, step, report, attempt);
  const detail = `Step ${content.id} is at attempt ${run.attempts}, so this report on attempt ${attempt} changes nothing.`;
  decision.refusal = new Problem('stale_attempt', detail, { attempt: run.attempts });
  return true;
}

function setAside(decision: Decision, step: StepState, report: CompleteCommand | FailCommand, attempt: number): void {
  const said =
    report.type === 'fail'
      ? ({ outcome: 'failed', text: report.reason } as const)
      : ({ outcome: 'completed', text: report.evidence ?? null } as const);
  decision.emit('report_ignored', { step: step.content.uid, attempt, ...said });
}

// A running step may report under any hold, even on a cancelled plan: what happened belongs on the record.
export function complete(decision: Decision, command: CompleteCommand): void {
  const step = findLeaf(decision.state, command.step);
  const { content, run } = step;
  if (setAsideIfStale(decision, step, command)) return;
  if (run.status === 'completed' || run.status === 'cancelled') throw alreadyFinished(step);
  if (run.status !== 'in_progress') {
    if (run.attempts > 0) setAside(decision, step, command, run.attempts);
    decision.refusal = notRunning(step);
    return;
  }
  const evidence = command.evidence?.trim() || null;
  if (content.doneWhen && !evidence) {
    const detail = `Step ${content.id} is done when: ${sentence(content.doneWhen)} Send what shows that as "evidence".`;
    throw new Problem('evidence_required', detail);
  }
  decision.emit('step_completed', { step: content.uid, attempt: run.attempts, evidence });
}

export function fail(decision: Decision, command: FailCommand): void {
  const step = findLeaf(decision.state, command.step);
  const { content, run } = step;
  if (setAsideIfStale(decision, step, command)) return;
  if (run.status !== 'in_progress') refuseIfClosed(decision.state);
  if (run.status === 'cancelled' || (run.status === 'completed' && decision.byAgent)) throw alreadyFinished(step);
  if (run.status === 'failed') {
    const detail = `Step ${content.id} has already failed: ${sentence(run.failure?.reason ?? '')} Ask what is next.`;
    throw new Problem('step_failed', detail);
  }
  recordFailure(decision, content.uid, { reason: command.reason.trim() });
}

/** Skipping a group skips all in it that has yet to run. */
export function skip(decision: Decision, name: string, reason: string): void {
  const { state } = decision;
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
  lapseConfirmations(decision, [...skippable, ...downstreamOf(state.graph, skippable)], `Step ${id} was skipped.`);
  for (const member of skippable) decision.emit('step_skipped', { step: member, reason: reason.trim() });
}

export function keep(decision: Decision, name: string): void {
  refuseIfClosed(decision.state);
  const { content, run } = findLeaf(decision.state, name);
  if (!run.flagged) throw new Problem('not_flagged', `Step ${content.id} is not flagged, so there is nothing to keep.`);
  decision.emit('step_kept', { step: content.uid });
}

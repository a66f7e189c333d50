// Rule 25: the statuses in a titled plan's list, and which sub-agent works on which step.
import type { ListedStep } from '../api/gate.ts';
import { allSteps, runOf } from '../model/runs.ts';
import type { StepState } from '../model/state.ts';
import { complete } from './finish.ts';
import { holdOn } from './holds.ts';
import { matchTodos } from './hook-reports.ts';
import { applyReports, type Report } from './reports.ts';
import type { Transaction } from './transaction.ts';

export type ProgressCommand =
  { type: 'progress'; items: ListedStep[]; worker?: string } | { type: 'assign'; step: string; worker: string };

/** As with a to-do, "in progress" is only an intention under a hold or on an irreversible step. */
function isNewStatus({ content, run }: StepState, { status }: ListedStep, isHeld: boolean, worker?: string): boolean {
  if (run.status === 'in_progress') return status === 'completed' || status === 'failed';
  if (isHeld || (run.status !== 'pending' && run.status !== 'failed')) return false;
  // Lists repeat old statuses. Ignore a failure that a reviewer has reset, and a sub-agent's view of a step that has
  // since failed.
  if (status === 'failed') return run.status === 'pending' && run.failures === 0;
  if (run.status === 'failed' && worker !== undefined) return false;
  return status === 'completed' || (status === 'in_progress' && !content.irreversible);
}

export function applyProgress(tx: Transaction, command: ProgressCommand): void {
  const { state } = tx;
  const { worker } = command;
  const isHeld = holdOn(state) !== undefined;
  const assign = (step: string): void => {
    const run = runOf(tx.state, step);
    if (worker && run.status === 'in_progress' && run.worker === null) tx.emit('step_assigned', { step, worker });
  };
  if (command.type === 'assign') {
    const step = allSteps(state).find(({ content }) => content.uid === command.step);
    if (step?.run.status === 'pending' && !isHeld && !step.content.irreversible)
      applyReports(tx, [{ uid: command.step, status: 'in_progress', reason: '' }], false);
    if (step) assign(command.step);
    return;
  }

  const todos = command.items.map((item) => ({ title: item.content, item }));
  for (const { todo, ...step } of matchTodos(state, todos)) {
    const { item } = todo;
    const { uid } = step.content;
    if (!isNewStatus(step, item, isHeld, worker)) continue;
    const report = (status: Report['status']): void =>
      applyReports(tx, [{ uid, status, reason: item.reason || 'The agent marked it failed.' }], false);
    if (item.status === 'failed') {
      report('failed');
      continue;
    }
    if (step.run.status !== 'in_progress') {
      report(step.run.status === 'failed' && item.status === 'completed' ? 'completed' : 'in_progress');
      assign(uid);
    }
    if (item.status !== 'completed' || runOf(tx.state, uid).status !== 'in_progress') continue;
    if (item.evidence?.trim()) complete(tx, { type: 'complete', step: uid, evidence: item.evidence });
    else report('completed');
  }
}

// Rule 31: a reviewer's answer to a run that the agent says is over.
import { Problem } from '../model/problem.ts';
import { leafSteps } from '../model/runs.ts';
import type { PlanState, StepState } from '../model/state.ts';
import { holdOn } from './holds.ts';
import { lapseConfirmations } from './lapse.ts';
import { refuseIfClosed, refuseIfFinished } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export type RunAnswerCommand =
  | { type: 'accept'; comment?: string }
  | { type: 'send_back'; comment?: string }
  /** For a check that a person does. `check` is its place in the plan's list, from 0. */
  | { type: 'tick_check'; check: number; state: 'passed' | 'failed' | 'not_run' };

function isDone({ heldCalls, observed }: PlanState, { content: { uid, irreversible }, run }: StepState): boolean {
  if (irreversible) return heldCalls.findLast(({ step, state }) => step === uid && state === 'used')?.outcome === 'ok';
  return run.status === 'in_progress' || uid in observed.work;
}

/** What Accept would do to the open steps. A failed step stays failed. */
export function acceptance(state: PlanState): { completed: string[]; cancelled: string[] } {
  const open = leafSteps(state).filter(
    ({ run }) =>
      run.status === 'pending' || run.status === 'in_progress' || (run.status === 'completed' && run.flagged),
  );
  const done = open.filter((step) => step.run.status === 'completed' || isDone(state, step));
  const uidsOf = (steps: StepState[]): string[] => steps.map(({ content }) => content.uid);
  const isListed = new Set(done);
  return { completed: uidsOf(done), cancelled: uidsOf(open.filter((step) => !isListed.has(step))) };
}

function accept(tx: Transaction, comment: string | null): void {
  const { state } = tx;
  refuseIfFinished(state);
  const hold = holdOn(state);
  if (hold) throw new Problem(hold.code, `A run cannot be accepted under a hold. ${hold.message}`);
  if (state.requests.length > 0 || state.heldCalls.some((call) => call.state === 'waiting')) {
    throw new Problem('awaiting_confirmation', 'A call waits for a confirmation. Answer it, then accept the run.');
  }
  const { completed, cancelled } = acceptance(state);
  lapseConfirmations(tx, cancelled, 'The run was accepted without this step.');
  tx.emit('run_accepted', { completed, cancelled, comment });
}

export function answerRun(tx: Transaction, command: RunAnswerCommand): void {
  const { state } = tx;
  if (command.type === 'tick_check') {
    refuseIfClosed(state);
    const check = state.content.fields.checks[command.check];
    if (!check) throw new Problem('not_found', `The plan has no check ${command.check}. Count from 0.`);
    if (check.command !== null)
      throw new Problem('invalid_request', 'That check has a command, so only running it gives it a result.');
    tx.emit('check_ran', { check: check.text, result: command.state === 'not_run' ? null : command.state });
    return;
  }
  const comment = command.comment?.trim() || null;
  if (command.type === 'accept') {
    accept(tx, comment);
    return;
  }
  refuseIfFinished(state);
  if (!comment && !state.comments.some((one) => one.state === 'open')) {
    throw new Problem('invalid_request', 'Say what the agent is to change, here or in a comment.');
  }
  tx.emit('run_sent_back', { comment });
}

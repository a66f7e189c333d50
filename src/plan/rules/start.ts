// Rule 10: starting a step.
import { fingerprintOf, isConfirmed, openConfirmation, validConfirmation } from '../model/confirmation.ts';
import { policyReason } from '../model/policy.ts';
import { Problem } from '../model/problem.ts';
import { stepOf } from '../model/runs.ts';
import type { PlanState, StepState } from '../model/state.ts';
import { openDependencies } from '../model/status.ts';
import { sentence, stepsNamed } from '../text/wording.ts';
import { idOf } from '../views/plan-view.ts';
import { blockForStarts, holdOn } from './holds.ts';
import { lapseConfirmations } from './lapse.ts';
import { alreadyFinished, findLeaf, refuseIfFinished, refuseIfReplaced } from './lookup.ts';
import { markForPolicy } from './revise.ts';
import type { Transaction } from './transaction.ts';

export interface StartCommand {
  type: 'start';
  step: string;
  action?: string;
  worker?: string;
  /** The plan's `seq` when the caller began to wait. A later failure is reported to the caller instead of retried. */
  since?: number;
  /**
   * A retry inside one wait. It does not replace another worker's requested action, or two would replace each
   * other for ever.
   */
  isRetry?: boolean;
}

export function start(tx: Transaction, command: StartCommand): void {
  const { state } = tx;
  const step = findLeaf(state, command.step);
  const { uid, id, tool, irreversible } = step.content;
  refuseIfFinished(state);
  refuseUnlessStartable(state, step, command.since);
  const hold = holdOn(state);
  if (hold) throw hold;
  const open = openDependencies(state, uid).map((other) => idOf(state, other));
  if (open.length > 0) {
    const detail = `Step ${id} waits for ${stepsNamed(open)}. Ask what is next.`;
    throw new Problem('dependencies_open', detail, { dependencies: open });
  }
  if (state.maxSteps !== null && state.starts >= state.maxSteps) {
    blockForStarts(tx, uid);
    tx.refusal = holdOn(tx.state);
    return;
  }

  const worker = command.worker ?? null;
  const action = command.action ?? (irreversible ? step.run.action : null);
  if (!irreversible && policyReason(tx.policy, { tool, action })) markForPolicy(tx, { uid, action });
  const marked = stepOf(tx.state, uid);
  if (marked.content.irreversible && !isConfirmed(marked, action, tx.policy)) {
    requestConfirmation(tx, marked, action, command);
    return;
  }
  tx.emit('step_started', { step: uid, attempt: step.run.attempts + 1, action, worker });
}

function refuseUnlessStartable(state: PlanState, step: StepState, since: number | undefined): void {
  const { content, run } = step;
  if (run.status === 'cancelled') throw alreadyFinished(step);
  if (run.status === 'completed' || run.status === 'in_progress') {
    const how = run.status === 'completed' ? 'is completed' : `is running${run.worker ? ` (${run.worker})` : ''}`;
    throw new Problem('already_started', `Step ${content.id} ${how}. Do not run it again; ask what is next.`);
  }
  refuseIfReplaced(state, step);
  if (run.failure && since !== undefined && run.failure.seq > since) {
    const { declined, reason } = run.failure;
    const detail = `Step ${content.id} ${declined ? 'was declined' : 'was marked failed'}: ${sentence(reason)}`;
    throw new Problem(declined ? 'declined' : 'step_failed', `${detail} Do not run it; revise the plan.`);
  }
}

function requestConfirmation(tx: Transaction, step: StepState, action: string | null, command: StartCommand): void {
  const { uid, id } = step.content;
  const requested = tx.state.requests.some((request) => request.step === uid);
  const anotherIsOpen = step.run.action !== action && (requested || openConfirmation(step.run) !== undefined);
  const fingerprint = fingerprintOf(step, action);
  if (anotherIsOpen ? !command.isRetry : !requested) {
    if (anotherIsOpen) lapseConfirmations(tx, [uid], 'Another action was asked for.');
    else if (validConfirmation(step.run)) lapseConfirmations(tx, [uid], 'The policy now asks for two reviewers.');
    tx.emit('confirmation_requested', { step: uid, fingerprint, action, worker: command.worker ?? null });
  }
  const detail = `Step ${id} is irreversible and awaits a reviewer's confirmation. Do not run it; call start again, with wait.`;
  tx.refusal = new Problem('awaiting_confirmation', detail, { fingerprint });
}

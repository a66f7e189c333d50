// What exactly a reviewer confirms (rule 11).

import { sha256Hex } from '../text/hash.ts';
import type { StepContent } from './content.ts';
import type { Confirmation } from './schema.ts';
import type { StepRun, StepState } from './state.ts';
import type { Policy } from './team.ts';

/** Everything that makes a step the step it is. Its id is left out, because renumbering is no edit. */
export function substanceOf(step: StepContent): string {
  const { uid, title, description, tool, risk, doneWhen, waitsFor, irreversible, parent, replaces, dropped } = step;
  const dependsOn = step.dependsOn.toSorted();
  const text = [title, description, tool, risk, doneWhen, waitsFor];
  return JSON.stringify([uid, text, irreversible, parent, replaces, dropped, dependsOn]);
}

/** The attempt that is under way or done, else the one that a start would begin. */
export function currentAttempt(run: StepRun): number {
  return run.status === 'in_progress' || run.status === 'completed' ? run.attempts : run.attempts + 1;
}

export function fingerprintOf({ content, run }: StepState, action: string | null = run.action): string {
  // A declined attempt never starts, so the count of failures is what tells its retry apart.
  return sha256Hex(JSON.stringify([substanceOf(content), action, currentAttempt(run), run.failures]));
}

export function validConfirmation(run: StepRun): Confirmation | undefined {
  const last = run.confirmations.at(-1);
  return last?.state === 'valid' ? last : undefined;
}

export function needsConfirmation({ content, run }: StepState): boolean {
  const mayStart = !run.progress && (run.status === 'pending' || run.status === 'failed');
  return content.irreversible && mayStart && !validConfirmation(run);
}

/** Given and not yet used, though it may still lack a second reviewer. */
export function openConfirmation(run: StepRun): Confirmation | undefined {
  const last = run.confirmations.at(-1);
  return last?.state === 'valid' || last?.state === 'awaiting_second' ? last : undefined;
}

/** Whether this action may start now. A policy that asks for two reviewers also binds what one confirmed before it. */
export function isConfirmed(step: StepState, action: string | null, { twoReviewers }: Policy): boolean {
  const isSeconded = step.run.confirmations.at(-2)?.state === 'seconded';
  return validConfirmation(step.run)?.fingerprint === fingerprintOf(step, action) && (isSeconded || !twoReviewers);
}

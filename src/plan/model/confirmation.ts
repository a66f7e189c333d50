// What exactly a reviewer confirms (rule 11).

import { dequal } from 'dequal/lite';
import { sha256Hex } from '../text/hash.ts';
import type { Confirmation } from './schema.ts';
import type { StepRun, StepState } from './state.ts';
import { type FieldWith, fieldsWith, STEP_FIELDS, type StepContent, type StepField } from './step-fields.ts';
import type { Policy } from './team.ts';

const ADDED_LATER: StepField[] = fieldsWith('fingerprinted', 2);

/** The fields that a fingerprint covers, as one text. The id is left out, because renumbering is no edit. */
export function fingerprintedText(step: StepContent): string {
  // Version 1 is frozen: stored confirmations hold hashes of exactly this text.
  const v1: Pick<StepContent, FieldWith<{ fingerprinted: 1 }>> = step;
  const text = [v1.title, v1.description, v1.tool, v1.risk, v1.doneWhen, v1.waitsFor];
  const first = [v1.uid, text, v1.irreversible, v1.parent, v1.replaces, v1.dropped, v1.dependsOn.toSorted()];
  // A later field counts only once it has a value, so a step stored without it keeps its fingerprint.
  const later = ADDED_LATER.filter((field) => !dequal(step[field], STEP_FIELDS[field].blank)).toSorted();
  return JSON.stringify([...first, ...later.map((field) => [field, step[field]])]);
}

/** The attempt that is under way or done, else the one that a start would begin. */
export function currentAttempt(run: StepRun): number {
  return run.status === 'in_progress' || run.status === 'completed' ? run.attempts : run.attempts + 1;
}

export function fingerprintOf({ content, run }: StepState, action: string | null = run.action): string {
  // A declined attempt never starts, so the count of failures is what tells its retry apart.
  const parts = [fingerprintedText(content), action, currentAttempt(run), run.failures];
  // The same text in another folder or conversation is another call.
  return sha256Hex(JSON.stringify(run.call ? [...parts, run.call] : parts));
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

/** Whether this action may start now. A two-reviewer policy also applies to confirmations older than the policy. */
export function isConfirmed(step: StepState, action: string | null, { twoReviewers }: Policy): boolean {
  const isSeconded = step.run.confirmations.at(-2)?.state === 'seconded';
  return validConfirmation(step.run)?.fingerprint === fingerprintOf(step, action) && (isSeconded || !twoReviewers);
}

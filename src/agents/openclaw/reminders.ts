// The plan reminder in each turn's prompt. It gets more detailed the longer the model has not updated its plans.
import type { PlanOutline } from '../../plan/api/gate.ts';
import { STATUS_SYMBOLS } from '../../plan/model/status-symbols.ts';
import { clipped, counted } from '../../plan/text/wording.ts';

export const FULL_REMINDER_FROM = 3;
const WARNING_FROM = 8;
const MAX_STEPS = 60;

const NO_PLAN_REMINDER =
  'You have no plan. Before work of three or more steps, or any sub-agent, call plan_write, so that the user can follow it. Answer simple requests without one.';

const HOLDS: Partial<Record<PlanOutline['status'], string>> = {
  draft: 'It is a draft',
  in_review: 'It awaits review',
  paused: 'It is paused',
  blocked: 'It is blocked',
};

/** Joins the parts that are present. */
export function joinParts(separator: string, parts: unknown[]): string {
  return parts.filter(Boolean).join(separator);
}

export function awaitsPerson({ status }: PlanOutline): boolean {
  return status in HOLDS;
}

function statusNote({ status, url }: PlanOutline): string {
  if (status === 'active' || status === 'completed') return '';
  if (status === 'changes_requested') return 'Changes were requested. Send the revised list with plan_write.';
  if (status === 'rejected' || status === 'cancelled') return `It was ${status}. Do no more of it.`;
  return `${HOLDS[status]}, so tools that change things are blocked. Give the user ${url} and end your turn: a decision there wakes you. A yes in the chat does not count.`;
}

function headline({ title, status, steps }: PlanOutline): string {
  const counting = steps.filter((step) => step.status !== 'cancelled');
  const done = counting.filter((step) => step.status === 'completed').length;
  return `Plan "${title}" (${status.replace('_', ' ')}): ${done} of ${counted(counting.length, 'step')} done.`;
}

function stepLine({ id, title, status, irreversible, worker, failure }: PlanOutline['steps'][number]): string {
  const notes = [status, irreversible && 'irreversible', worker, failure && clipped(failure, 200)];
  return `${STATUS_SYMBOLS[status]} ${id}: ${title} [${notes.filter(Boolean).join('; ')}]`;
}

function briefSummary(plan: PlanOutline): string {
  const running = plan.steps.filter(({ status }) => status === 'in_progress').map(({ title }) => title);
  return joinParts(' ', [headline(plan), running.length > 0 && `Now: ${running.join('; ')}.`, statusNote(plan)]);
}

export function fullSummary(plan: PlanOutline): string {
  const { steps } = plan;
  const more = steps.length > MAX_STEPS && `and ${steps.length - MAX_STEPS} more`;
  return joinParts('\n', [headline(plan), ...steps.slice(0, MAX_STEPS).map(stepLine), more, statusNote(plan)]);
}

/** With `idleCalls` unknown, the model may have lost the plan, and gets it in full. */
export function reminder(plans: readonly PlanOutline[], idleCalls = FULL_REMINDER_FROM, worker?: string): string {
  if (plans.length === 0) return worker ? "Your parent's plans are finished." : NO_PLAN_REMINDER;
  if (idleCalls < FULL_REMINDER_FROM && !worker) return plans.map(briefSummary).join('\n');
  return joinParts('\n\n', [
    ...plans.map(fullSummary),
    worker
      ? `You are ${worker}, and these plans are your parent's. Report on your own step with plan_write, under the same title and with the step's exact text. You cannot add or remove steps.`
      : 'Keep each plan current with plan_write, under its title.',
    idleCalls >= WARNING_FROM &&
      `Warning: you have made ${idleCalls} tool calls since your last plan_write. Bring the plan up to date before anything else.`,
  ]);
}

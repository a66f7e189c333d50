// Validates and repairs the `parent` and `replaces` links of a revision.

import { LIMITS } from '../model/limits.ts';
import { Problem } from '../model/problem.ts';
import type { StepStatus } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import type { ProposedContent } from './overlay-file.ts';

export interface StepLookup {
  statusOfStep: (uid: string) => StepStatus;
  /** The step as the plan has it now. */
  currentOf: (uid: string) => StepContent | undefined;
}

export function hasStarted(status: StepStatus): boolean {
  return status === 'in_progress' || status === 'completed';
}

export function frozenStep({ id, title }: StepContent, status: StepStatus, what: string): Problem {
  const step = `Step ${id} ("${title}")`;
  return status === 'in_progress'
    ? new Problem('step_running', `${step} is running, and this ${what}. Complete or fail it first.`, { step: id })
    : new Problem(
        'completed_step_changed',
        `${step} is finished, and this ${what}. Leave it as it was, and add a new step for further work.`,
        { step: id },
      );
}

/** Copies of the proposed steps in which `parent`, `replaces` and `dropped` can be trusted. */
export function repairNesting({ steps, gone }: ProposedContent, standing: StepLookup): Map<string, StepContent> {
  const byUid = new Map(steps.map((step) => [step.uid, { ...step }]));
  for (const step of byUid.values()) repairParent(step, byUid, gone, standing);
  const groups = new Set([...byUid.values()].map(({ parent }) => parent));
  for (const step of byUid.values()) repairReplaces(step, byUid, groups, standing);
  breakReplacementLoops(byUid);

  const replaced = new Set([...byUid.values()].map((step) => (step.dropped ? null : step.replaces)));
  for (const step of byUid.values()) {
    const inCancelledGroup = enclosing(step, byUid).some((group) => group.dropped);
    const status = standing.statusOfStep(step.uid);
    if (step.dropped && status === 'in_progress') throw frozenStep(step, status, 'revision cancels it');
    const canGo = status === 'pending' || (status === 'failed' && !replaced.has(step.uid));
    step.dropped = (step.dropped || inCancelledGroup) && canGo;
  }
  // A group's status is derived from its children, so only they keep the cancelled flag.
  for (const step of byUid.values()) if (groups.has(step.uid)) step.dropped = false;
  return byUid;
}

function repairParent(
  step: StepContent,
  byUid: ReadonlyMap<string, StepContent>,
  gone: ReadonlyMap<string, StepContent>,
  { statusOfStep, currentOf }: StepLookup,
): void {
  for (let hops = 0; step.parent && !byUid.has(step.parent); hops += 1) {
    step.parent = hops < LIMITS.groupDepth ? (gone.get(step.parent)?.parent ?? null) : null;
  }
  const parent = step.parent ? currentOf(step.parent) : undefined;
  const status = parent ? statusOfStep(parent.uid) : 'pending';
  if (!parent || status === 'pending') return;
  if (status !== 'failed') throw frozenStep(parent, status, 'revision gives it subtasks');
  // Subtasks added under a failed step become its replacements.
  step.replaces = parent.uid;
  step.parent = parent.parent && byUid.has(parent.parent) ? parent.parent : null;
}

function repairReplaces(
  step: StepContent,
  byUid: ReadonlyMap<string, StepContent>,
  groups: ReadonlySet<string | null>,
  { statusOfStep, currentOf }: StepLookup,
): void {
  if (!step.replaces) return;
  const target = byUid.get(step.replaces);
  const failed = target && !groups.has(target.uid) && statusOfStep(target.uid) === 'failed';
  if (failed && !enclosing(target, byUid).includes(step)) {
    step.parent ??= target.parent;
    return;
  }
  const meant = currentOf(step.replaces) ?? target;
  step.replaces = null;
  if (meant?.irreversible || meant?.marks.declared) step.marks = { ...step.marks, inheritedFrom: meant.id };
  if (!target || target.dropped) return;
  const message = `"${step.title}" is to replace "${target.title}", which has not failed, so both will run.`;
  const remedy = 'Mark the replaced step failed, or cancel it.';
  step.faults = [
    ...step.faults,
    { code: 'replaces_unfailed_step', severity: 'warning', step: step.uid, message, remedy },
  ];
}

function breakReplacementLoops(byUid: ReadonlyMap<string, StepContent>): void {
  const walkOf = new Map<StepContent, StepContent>();
  for (const first of byUid.values()) {
    for (let step: StepContent | undefined = first; step && !walkOf.has(step); ) {
      walkOf.set(step, first);
      const next: StepContent | undefined = byUid.get(step.replaces ?? '');
      if (next && walkOf.get(next) === first) step.replaces = null;
      step = next;
    }
  }
}

/** The groups around a step, innermost first. Refuses a nesting that is too deep, or has no end. */
export function enclosing(step: StepContent, byUid: Pick<Map<string, StepContent>, 'get'>): StepContent[] {
  const groups: StepContent[] = [];
  for (let group = byUid.get(step.parent ?? ''); group; group = byUid.get(group.parent ?? '')) {
    if (group === step || groups.includes(group)) {
      throw new Problem('unreadable_file', `"${group.title}" is inside itself. Change its parent.`);
    }
    if (groups.push(group) > LIMITS.groupDepth) {
      const detail = `"${step.title}" is inside more than ${LIMITS.groupDepth} groups, the limit. Flatten the plan.`;
      throw new Problem('groups_too_deep', detail, { limit: LIMITS.groupDepth });
    }
  }
  return groups;
}

import { EMPTY_CONTENT } from '../model/content.ts';
import type { Plan } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { planView } from '../views/plan-view.ts';
import { editableOf } from './editable.ts';
import { withMembers } from './operations.ts';

const { title: _title, depth: _depth, checks: _checks, ...NO_FIELDS } = EMPTY_CONTENT.fields;

/**
 * The plan as if nothing had run: every step pending, and a replacement in place of the step that failed.
 * With `uids` it holds only those steps and their members.
 */
export function freshCopyOf(state: PlanState, uids?: readonly string[]): Plan {
  const plan = planView(state, { url: '', sourceText: '' });
  const chosen = uids && withMembers(editableOf(state), uids);
  const dropped = new Set(state.content.steps.filter((step) => step.dropped).map(({ uid }) => uid));
  const kept = plan.steps.filter(({ uid, replacedBy }) =>
    chosen ? chosen.has(uid) : !dropped.has(uid) && replacedBy.length === 0,
  );
  const ids = new Set(kept.map(({ id }) => id));
  const isKept = (id: string | null | undefined): boolean => ids.has(id ?? '');
  const steps = kept.map((step) => ({
    ...step,
    status: 'pending' as const,
    failure: null,
    replaces: null,
    replacedBy: [],
    parent: isKept(step.parent) ? step.parent : null,
    dependsOn: step.dependsOn.filter(isKept),
    impliedDependsOn: step.impliedDependsOn.filter(isKept),
  }));
  const flags = plan.flags.filter(({ step }) => step === undefined || isKept(step));
  const checks = chosen ? [] : plan.checks.map((check) => ({ ...check, state: 'not_run' as const }));
  return { ...plan, steps, flags, checks, ...(chosen && NO_FIELDS) };
}

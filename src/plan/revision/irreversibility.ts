// Rule 12: which steps need a confirmation, and why.
import { inferIrreversibility } from '../checks/irreversible.ts';
import { contentOf, descendantsOf, type PlanGraph } from '../model/graph.ts';
import { type IrreversibleMarks, type StepContent, sameWording } from '../model/step-fields.ts';
import { hasStarted, type StepLookup } from './nesting.ts';

function isIrreversible({ policy, reviewer, declared, inferred, inheritedFrom }: IrreversibleMarks): boolean {
  if (policy !== undefined) return true;
  return reviewer ?? (declared === true || inferred !== undefined || inheritedFrom !== undefined);
}

export interface MarkOptions {
  edit: boolean;
  /** Why the policy wants this step confirmed, if it does. */
  policyOn: (step: StepContent) => string | undefined;
}

/** Sets `marks` and `irreversible` on the steps of a revision that is being built. */
export function markIrreversible(
  graph: PlanGraph,
  { currentOf, statusOfStep }: StepLookup,
  { edit, policyOn }: MarkOptions,
): void {
  const isOpen = (uid: string): boolean => !currentOf(uid) || !hasStarted(statusOfStep(uid));
  for (const step of graph.steps) {
    const current = currentOf(step.uid);
    step.marks = { ...(current && !isOpen(step.uid) ? current : step).marks };
    const reworded = !current || !sameWording(current, step);
    const newlyDeclared = step.marks.declared && !current?.marks.declared;
    if (!edit && step.marks.reviewer === false && (reworded || newlyDeclared)) delete step.marks.reviewer;
    const policy = isOpen(step.uid) ? policyOn(step) : step.marks.policy;
    if (policy) step.marks.policy = policy;
    else delete step.marks.policy;
    if (!reworded) continue;
    const reason = inferIrreversibility(step);
    if (reason) step.marks.inferred = reason;
    else delete step.marks.inferred;
  }

  for (const { uid, marks } of graph.steps) {
    if (marks.reviewer !== false || !currentOf(uid)?.irreversible) continue;
    for (const member of descendantsOf(graph, uid).filter(isOpen)) delete contentOf(graph, member).marks.inheritedFrom;
  }

  const sources = new Set(graph.steps.filter(({ marks }) => isIrreversible(marks)));
  for (const { uid, id } of sources) {
    for (const heir of [...(graph.children.get(uid) ?? []), ...(graph.replacedBy.get(uid) ?? [])].filter(isOpen)) {
      const step = contentOf(graph, heir);
      step.marks.inheritedFrom ??= id;
      if (isIrreversible(step.marks)) sources.add(step);
    }
  }
  for (const step of graph.steps) step.irreversible = sources.has(step);
}

import { checkDecomposeCounts, checkSize } from '../../plan/checks/decompose.ts';
import { warning } from '../../plan/checks/step-findings.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { Problem } from '../../plan/model/problem.ts';
import { StepIndex } from '../shared/steps/references.ts';
import { type JsonFields, listOf, textOf } from '../shared/text/json-values.ts';
import { applyPlanMembers } from './plan-members.ts';
import { readTaskList } from './task-list.ts';

type Findings = NonNullable<ParsedPlan['findings']>;

const REQUIRED_KEYS = ['sub_problems', 'apis', 'risks', 'files_affected', 'order', 'estimated_loc'];

function orderFinding(message: string, step?: number): Findings[number] {
  const remedy = 'List every sub-problem once in "order", after those it depends on.';
  return { ...warning('order_not_topological', message, remedy), ...(step === undefined ? {} : { step }) };
}

/** The sub-problems in the sequence that `order` gives. Any that it leaves out come last. */
function inOrder(tasks: unknown[], order: unknown[], findings: Findings): unknown[] {
  const steps = tasks.flatMap((task) => readTaskList([task]).slice(0, 1));
  const index = new StepIndex(steps);
  const exact = new Map(steps.map((step, at) => [step.title, at] as const).reverse());
  const positions = new Set<number>();
  const unknown = order.map(textOf).filter((title) => {
    const position = exact.get(title) ?? index.byTitle(title) ?? index.byId(title);
    if (position !== undefined) positions.add(position);
    return position === undefined;
  });
  const omitted = steps.find((_, at) => !positions.has(at));
  if (unknown.length > 0) findings.push(orderFinding(`"order" names "${unknown[0]}", which is not a sub-problem.`));
  else if (omitted) findings.push(orderFinding(`"order" leaves out "${omitted.title}".`));
  for (const at of steps.keys()) positions.add(at);
  return [...positions].map((at) => tasks[at]);
}

export function readDecompose(members: JsonFields): ParsedPlan {
  const missing = REQUIRED_KEYS.filter((key) => !members.has(key.replace('_', '')));
  const findings: Findings = [];
  if (missing.length > 0) {
    const message = `The JSON lacks ${missing.map((key) => `"${key}"`).join(', ')}.`;
    findings.push(warning('missing_keys', message, 'Give every key, with [] for an empty list.'));
  }
  const [tasks, order] = [listOf(members.take('subproblems')), members.take('order')];
  const ordered = order === undefined ? tasks : inOrder(tasks, listOf(order), findings);
  const steps = readTaskList(ordered, { titlesFirst: true });
  const early = steps.findIndex((step, at) => step.dependsOn?.some((ref) => typeof ref === 'number' && ref > at));
  if (early !== -1 && order !== undefined) {
    findings.push(
      orderFinding(`"order" puts "${steps[early]?.title}" before a sub-problem that it depends on.`, early),
    );
  }
  const parsed: ParsedPlan = { format: 'decompose-json', native: true, partial: false, steps, findings };
  applyPlanMembers(members, parsed);
  return parsed;
}

export function refuseBrokenRules({ steps, risks = [], estimatedLoc = null, findings = [] }: ParsedPlan): void {
  const unknown = steps.flatMap((step) => step.dependsOn ?? []).find((ref) => typeof ref === 'string');
  const broken = [
    ...findings,
    ...(unknown === undefined ? [] : [orderFinding(`"${unknown}" is a dependency but not a sub-problem.`)]),
    ...checkDecomposeCounts(steps.length, risks.length),
    ...checkSize(estimatedLoc),
  ];
  if (broken.length === 0) return;
  const detail = broken.map(({ code, message, remedy }) => `${code}: ${message} ${remedy}`).join('\n');
  throw new Problem('strict_check_failed', detail, { codes: broken.map(({ code }) => code) });
}

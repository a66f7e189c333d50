import { statedFiles } from '../../plan/model/content.ts';
import { appendTo } from '../../plan/model/graph.ts';
import type { Plan, Step } from '../../plan/model/schema.ts';
import { irreversibleMarks, planDetails, stepDetails, withoutEmpty } from './plan-data.ts';

/** The format has no groups, so each step that does work waits for the working steps behind its groups' dependencies. */
function workingDependencies(steps: readonly Step[]): Map<Step, Step[]> {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const members = new Map<string, Step[]>();
  const lineOf = (step: Step): Step[] => {
    const line = [step];
    for (let up = byId.get(step.parent ?? ''); up && !line.includes(up); up = byId.get(up.parent ?? '')) line.push(up);
    return line;
  };
  const working = steps.filter((step) => !step.isGroup);
  for (const step of working) for (const { id } of lineOf(step)) appendTo(members, id, step);
  const waitsFor = (step: Step): Step[] =>
    lineOf(step).flatMap(({ dependsOn }) => dependsOn.flatMap((id) => members.get(id) ?? []));
  return new Map(working.map((step) => [step, [...new Set(waitsFor(step))]]));
}

/** The plan's own order, except that a step comes after those it waits for. */
function sorted(dependencies: Map<Step, Step[]>): Step[] {
  const [seen, order] = [new Set<Step>(), new Set<Step>()];
  const stack = [...dependencies.keys()].reverse();
  for (let step = stack.pop(); step; step = stack.pop()) {
    if (seen.has(step)) order.add(step);
    else {
      seen.add(step);
      stack.push(step);
      for (const earlier of dependencies.get(step)?.toReversed() ?? []) if (!seen.has(earlier)) stack.push(earlier);
    }
  }
  return [...order];
}

export function writeDecompose(plan: Plan): string {
  const dependencies = workingDependencies(plan.steps);
  const steps = sorted(dependencies);
  const markOf = irreversibleMarks(plan);
  // Titles are the format's references, so a repeated one gets its id.
  const titles = new Map<string, string>();
  const used = new Set<string>();
  for (const { id, title } of steps) {
    titles.set(id, used.has(title) ? `${title} (${id})` : title);
    used.add(title);
  }
  const ownIds = steps.some((step, at) => step.id !== String(at + 1));
  const flags = plan.flags.map(({ step, ...flag }) =>
    step !== undefined && titles.has(step) ? { ...flag, step } : flag,
  );
  const answer = {
    sub_problems: steps.map((step) => ({
      title: titles.get(step.id),
      description: step.description,
      depends_on: dependencies.get(step)?.map(({ id }) => titles.get(id)),
      ...withoutEmpty({ id: ownIds ? step.id : null, replaces: titles.get(step.replaces ?? '') }),
      ...stepDetails(step, markOf(step)),
    })),
    apis: plan.apis.map(({ name, versionRequirement, purpose }) => ({
      name,
      version_requirement: versionRequirement,
      purpose,
    })),
    risks: plan.risks,
    files_affected: statedFiles(plan).map(({ path, changeType }) => ({ path, change_type: changeType })),
    order: steps.map((step) => titles.get(step.id)),
    estimated_loc: plan.estimatedLoc,
    ...planDetails({ ...plan, flags }),
  };
  return `${JSON.stringify(answer, null, 2)}\n`;
}

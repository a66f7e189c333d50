// Compares what the readers make of a folder of plan files with the labels in its manifest.json.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { previewPlan } from '../../plan/rules/preview.ts';
import { decodePlanFile, readPlan } from '../index.ts';

export function corpusFiles(folder) {
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  return manifest.map((label) => ({ label, text: decodePlanFile(readFileSync(join(folder, label.file))) }));
}

export function scoreFile({ label, text }) {
  const parsed = readPlan(text);
  const plan = previewPlan(parsed, { text });
  const groups = new Set(parsed.steps.map((step) => step.parent));
  const parents = new Set((label.parents ?? []).map(String));
  const steps = parsed.steps.filter((step, at) => !groups.has(at) || parents.has(step.id));
  const [fewest, most] = label.stepCountRange ?? [label.stepCount, label.stepCount];
  const ids = steps.map((step) => step.id).join();
  const idOf = (ref) => (typeof ref === 'number' ? parsed.steps[ref]!.id : undefined);
  const membersOf = (ref) => {
    if (!groups.has(ref) || parents.has(idOf(ref))) return [idOf(ref)].filter(Boolean);
    return parsed.steps.flatMap((step, at) => (step.parent === ref ? membersOf(at) : []));
  };
  const read = new Set<string>();
  parsed.steps.forEach((step, at) => {
    for (const from of (step.dependsOn ?? []).flatMap(membersOf))
      for (const to of membersOf(at)) read.add(`${from}>${to}`);
  });
  const stated = label.edges.map((edge) => edge.join('>'));
  const allowed = new Set([...stated, ...(label.optionalEdges ?? []).map((edge) => edge.join('>'))]);
  return {
    plan,
    steps: steps.length,
    stepsRight: label.ambiguous
      ? steps.length >= fewest && steps.length <= most
      : label.steps
        ? ids === label.steps.join()
        : steps.length === label.stepCount,
    doneRight: !!label.ambiguous || steps.filter((step) => step.status === 'completed').length === label.completed,
    titleRight: (parsed.title ?? null) === label.title,
    groupsRight: !!label.ambiguous || parsed.steps.length - steps.length === label.groups,
    stated: stated.length,
    read: read.size,
    missed: stated.filter((edge) => !read.has(edge)),
    invented: [...read].filter((edge) => !allowed.has(edge)),
    gated: plan.steps.filter((step, at) => step.irreversible && !parsed.steps[at]!.irreversible),
  };
}

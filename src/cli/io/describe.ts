// Plans as text for a terminal.
import type { Finding, Plan, Step } from '../../plan/model/schema.ts';
import { STATUS_SYMBOLS } from '../../plan/model/status-symbols.ts';
import { counted } from '../../plan/text/wording.ts';

export function inWords(status: string): string {
  return status.replaceAll('_', ' ');
}

export function describeFinding({ severity, code, step, line, message, remedy }: Finding): string {
  const place = [step && `step ${step}`, line && `line ${line}`].filter(Boolean).join(', ');
  return `${severity} ${code}${place && ` (${place})`}: ${message}${remedy ? ` ${remedy}` : ''}`;
}

export function describeSteps(steps: readonly Step[]): string[] {
  const parents = new Map(steps.map(({ id, parent }) => [id, parent]));
  return steps.map((step) => {
    let indent = '';
    for (let parent = step.parent; parent; parent = parents.get(parent) ?? null) indent += '  ';
    const notes = [
      step.dependsOn.length > 0 && `after ${step.dependsOn.join(', ')}`,
      step.replaces && `replaces ${step.replaces}`,
      step.irreversible && 'IRREVERSIBLE',
      step.status !== 'pending' && inWords(step.status) + (step.failure ? `: ${step.failure}` : ''),
    ].filter(Boolean);
    return `${indent}${STATUS_SYMBOLS[step.status]} ${step.id}. ${step.title}${notes.length > 0 ? `  [${notes.join('; ')}]` : ''}`;
  });
}

export function describePlan(plan: Plan, subtitle: string): string {
  const head = [
    plan.title,
    subtitle,
    plan.goal && `Goal: ${plan.goal}`,
    plan.doneWhen && `Done when: ${plan.doneWhen}`,
  ];
  return [head.filter(Boolean), describeSteps(plan.steps), plan.findings.map(describeFinding)]
    .map((lines) => lines.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

export function statusLine({ status, revision, progress, url }: Plan): string {
  return `${inWords(status)}, revision ${revision}, ${counted(progress.total, 'step')}: ${url}`;
}

import { appendTo } from '../../plan/model/graph.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { applyPlanMembers } from '../json/plan-members.ts';
import { readTaskList } from '../json/task-list.ts';
import { takeMarks } from '../shared/outline/status-marks.ts';
import { StepIndex } from '../shared/steps/references.ts';
import { isObject, JsonFields, type JsonObject, textOf } from '../shared/text/json-values.ts';
import { parseStatus } from '../shared/text/words.ts';
import { type Flowchart, parseFlowchart } from './flowchart.ts';

/** The writer keeps what a diagram cannot show in comments: "%% plan {…}" and "%% step NODE {…}". */
function dataComments({ comments }: Flowchart): Map<string, JsonObject> {
  const data = new Map<string, JsonObject>();
  for (const comment of comments) {
    const [, node = '', json] = /^(?:plan|step (\S+)) (\{.*\})$/s.exec(comment) ?? [];
    try {
      const value: unknown = JSON.parse(json ?? 'null');
      if (isObject(value)) data.set(node, value);
    } catch {
      // Any other comment is only a comment.
    }
  }
  return data;
}

export function flowchartPlan(chart: Flowchart): ParsedPlan {
  const data = dataComments(chart);
  const nodes = [...new Set([...data.keys(), ...chart.nodes.keys()])].flatMap((id) => chart.nodes.get(id) ?? []);
  const idOf = (node: string): string => textOf(data.get(node)?.id ?? node);
  const [stated, implied] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const budget = new StepIndex([]);
  for (const { from, to, dotted } of chart.arrows) {
    budget.countDependencies(from.length * to.length);
    for (const later of to)
      for (const earlier of from) appendTo(dotted && data.has('') ? implied : stated, later, idOf(earlier));
  }
  const tasks = nodes.map(({ id, label = id, parent, className = '' }) => {
    const marked = data.has('') ? { text: label, status: undefined } : takeMarks(label);
    return {
      id,
      title: marked.text,
      ...(className.toLowerCase() === 'irreversible' && { irreversible: true }),
      status: marked.status ?? parseStatus(className),
      dependsOn: stated.get(id) ?? [],
      impliedDependsOn: implied.get(id),
      parent: parent === undefined ? undefined : idOf(parent),
      ...data.get(id),
    };
  });
  const steps = readTaskList(tasks);
  for (const [at, { line }] of nodes.entries()) Object.assign(steps[at] ?? {}, { line });
  const parsed: ParsedPlan = { format: 'mermaid', native: false, partial: false, steps };
  applyPlanMembers(new JsonFields(data.get('') ?? {}), parsed);
  return parsed;
}

export function readMermaid(text: string): ParsedPlan | undefined {
  const chart = /^\s*(?:---|%%|graph|flowchart)/i.test(text) ? parseFlowchart(text, 1) : undefined;
  if (!chart || (chart.nodes.size === 0 && chart.comments.length === 0)) return undefined;
  const title = text.startsWith('---') ? /^title: ?"?(.*?)"?$/m.exec(text.slice(0, 1000))?.[1] : undefined;
  return { ...(title && { title }), ...flowchartPlan(chart) };
}

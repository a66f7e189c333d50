// From a sentence to a plan file.

import { readPlan, writePlan } from '../formats/index.ts';
import { statesSafeguard } from '../formats/shared/text/safeguards.ts';
import { isNone } from '../formats/shared/text/words.ts';
import { type PlannedTask, PlanningError, type TaskKind, type TaskRequest } from '../plan/api/planning.ts';
import { deepest } from '../plan/model/content.ts';
import type { Inventory, ParsedPlan } from '../plan/model/parsed-plan.ts';
import type { Depth, Finding, Plan } from '../plan/model/schema.ts';
import { previewPlan } from '../plan/rules/preview.ts';
import { clipped } from '../plan/text/wording.ts';
import * as prompts from './prompts.ts';
import { askUntilValid, faultOf, type Judgement, type ModelOptions } from './repair.ts';
import { modelSettings } from './settings.ts';
import { triage } from './triage.ts';

export interface TaskOptions extends ModelOptions {
  inventory?: Inventory;
  /** Takes the place of the system prompt. */
  specialistPrompt?: string;
  /** False accepts a coding plan that breaks the rules of the decompose format. */
  forceSchema?: boolean;
}

interface TriagedRequest extends TaskRequest {
  kind: TaskKind;
  depth: Depth;
}

const FORMAT_RULES = new Set(['missing_keys', 'sub_problem_count', 'too_few_risks', 'order_not_topological']);
const ADVICE = new Set([
  'capability_gap',
  'environment_gap',
  'no_done_when',
  'too_coarse',
  'too_fine',
  'collective_target',
]);

/** Removes what a model may not set: statuses, limits and `irreversible: false`. */
function trusted({ maxAttempts: _, maxSteps: __, ...parsed }: ParsedPlan): ParsedPlan {
  const flagged = new Set(parsed.flags?.filter(({ kind }) => kind === 'irreversible').map(({ step }) => step));
  const stated = (text: string | null | undefined): string | null => (text && !isNone(text) ? text : null);
  const steps = parsed.steps.map(({ status: _status, failure: _failure, ...step }, position) => ({
    ...step,
    tool: stated(step.tool),
    risk: stated(step.risk),
    irreversible: step.irreversible || flagged.has(position) || statesSafeguard(step.risk ?? '') || undefined,
  }));
  return { ...parsed, steps, partial: false, native: true };
}

function judgePlan(answer: string, { task, kind, depth }: TriagedRequest, options: TaskOptions): Judgement<Plan> {
  const { inventory, forceSchema = true } = options;
  const read = trusted(readPlan(answer));
  const isCoding = kind === 'coding';
  const hasForm =
    isCoding && forceSchema ? read.format === 'decompose-json' : /json|markdown|task-list/.test(read.format);
  if (!hasForm) return { faults: [`The answer is not a JSON object with "${isCoding ? 'sub_problems' : 'steps'}".`] };
  const blank = read.steps.findIndex(({ title }) => /^(?:untitled step|verb and object|\W*)$/i.test(title));
  if (blank !== -1) return { faults: [`Step ${blank + 1} has no title of its own.`] };

  const parsed = { ...read, title: read.title || clipped(task.split('\n', 1)[0] ?? '', 100), goal: read.goal || task };
  const preview = (floor: Depth): Plan => previewPlan({ ...parsed, depth: floor }, { text: answer, inventory });
  let plan = preview(deepest(depth, parsed.depth));
  if (plan.steps.some((step) => step.irreversible)) plan = preview('deep');
  else if (plan.findings.some(({ code }) => code === 'depth_too_low')) plan = preview('standard');

  const isFatal = ({ code, severity }: Finding): boolean =>
    severity === 'error' || (forceSchema && FORMAT_RULES.has(code));
  // The decompose format has no place for a done-when.
  const isAdvice = ({ code }: Finding): boolean =>
    FORMAT_RULES.has(code) || (ADVICE.has(code) && !(isCoding && code === 'no_done_when'));
  const faults = plan.findings.filter((finding) => isFatal(finding) || isAdvice(finding));
  return { value: faults.some(isFatal) ? undefined : plan, faults: faults.map(faultOf) };
}

async function writeWithModel(request: TriagedRequest, options: TaskOptions): Promise<string> {
  const material = [
    prompts.tagged('task', request.task),
    prompts.tagged('context', request.context),
    ...prompts.inventoryParts(options.inventory),
  ];
  const isCoding = request.kind === 'coding';
  const plan = await askUntilValid(
    {
      system: options.specialistPrompt || (isCoding ? prompts.ENGINEER_ROLE : prompts.PLANNER_ROLE),
      prompt: isCoding ? prompts.codingPrompt(material) : prompts.generalPrompt(material, request.depth),
      shape: isCoding ? prompts.codingShape : prompts.generalShape,
      judge: (answer) => judgePlan(answer, request, options),
    },
    options,
  );
  return writePlan(plan, isCoding ? 'decompose-json' : 'markdown');
}

/**
 * Triages a task and, unless that says to skip it, has a model plan it. Throws `PlanningError` if the model cannot.
 * @example
 * const { text } = await planTask({ task: 'Move the blog to the new host' });
 * if (text) await client.submit(text);
 */
export async function planTask(request: TaskRequest, options: TaskOptions = {}): Promise<PlannedTask> {
  const { settings = modelSettings(), inventory, onProgress } = options;
  const found = triage(request.task);
  const { kind = found.kind, depth = found.level } = request;
  onProgress?.(`Triage: ${found.level}. ${found.reasons.join(' ')}`);
  const result = { triage: { ...found, kind }, inventory };
  if (depth === 'skip') return { ...result, text: null };
  if (!inventory) onProgress?.('Feasibility is unchecked: there is no capabilities.md or environment.md.');
  return { ...result, text: await writeWithModel({ ...request, kind, depth }, { ...options, settings }) };
}

export interface DecomposeInputs {
  task: string;
  rag_context?: string;
  specialist_prompt?: string;
  force_schema?: boolean;
}

export type Decomposition = ReturnType<typeof prompts.codingShape.parse> & { warning?: string };

/** The decompose JSON for a coding task, with no triage. Without `force_schema`, a bad answer is returned, not thrown. */
export async function decomposePlan(
  {
    task,
    rag_context: context,
    specialist_prompt: specialistPrompt,
    force_schema: forceSchema = true,
  }: DecomposeInputs,
  options: ModelOptions & Pick<TaskOptions, 'inventory'> = {},
): Promise<Decomposition | { error: 'parse_failed'; raw: string; faults: string[] }> {
  try {
    const request = { task, context, kind: 'coding', depth: 'standard' } as const;
    const text = await writeWithModel(request, { ...options, specialistPrompt, forceSchema });
    const large = previewPlan(readPlan(text), { text }).findings.find(({ code }) => code === 'too_large');
    return { ...JSON.parse(text), ...(large && { warning: faultOf(large) }) };
  } catch (error) {
    if (forceSchema || !(error instanceof PlanningError) || error.code !== 'invalid_answer') throw error;
    return { error: 'parse_failed', raw: error.raw ?? '', faults: error.faults };
  }
}

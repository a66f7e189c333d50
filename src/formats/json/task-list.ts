// Every JSON format is a list of tasks under some key. They differ in names, which this reader knows
// all of, and in the few rules that a options sets.

import { LIMITS, tooManySteps } from '../../plan/model/limits.ts';
import type { ParsedPlan, ParsedStep, StepRef } from '../../plan/model/parsed-plan.ts';
import { Problem } from '../../plan/model/problem.ts';
import { STEP_DETAILS, type StepDetail } from '../../plan/model/step-fields.ts';
import { StepIndex } from '../shared/steps/references.ts';
import { isObject, JsonFields, listOf, paragraphs, textOf } from '../shared/text/json-values.ts';
import { fieldsOn } from '../shared/text/labels.ts';
import { asksForPerson } from '../shared/text/safeguards.ts';
import { isNone, isYes, parseStatus } from '../shared/text/words.ts';

export interface TaskListOptions {
  /** A number among the dependencies is a position from 0, not an id. */
  numbersArePositions?: boolean;
  /** Dependencies name titles. */
  titlesFirst?: boolean;
  /** Subtask ids start again under each parent. */
  localIds?: boolean;
}

/** Progress, bookkeeping and people's addresses: not part of what a step says. */
const NOT_CONTENT =
  /^(?:isgroup|irreversiblereason|attempts|replacedby|skippedby|flagged|evidence|unverified|worker|fingerprint|action|confirmation.*|activeform|parent(?:task)?id|(?:created|updated|closed|started|ended|completed|deleted)(?:at|by)?|closereason|closedby.*|assignee|owner|contenthash|sourcerepo|comments|.*count|compact.*|originalsize|previousstatus)$/;

interface Links {
  dependsOn: unknown;
  implied: unknown;
  parent: unknown;
  replaces: unknown;
}

const DETAIL_ALIASES: Partial<Record<StepDetail, string[]>> = { tool: ['skill'], doneWhen: ['donecondition'] };

function readStep(members: JsonFields): ParsedStep {
  const title = members.text('title', 'content', 'name', 'action', 'step', 'task', 'subject', 'text', 'summary');
  const description = members.text('description');
  const step: ParsedStep = { title: title || description?.split('\n', 1)[0] || 'Untitled step' };
  if (description !== undefined && (title || description !== step.title)) step.description = description;
  const id = members.text('id', 'taskid', 'stepid');
  if (id) step.id = id;
  const uid = members.text('uid');
  if (uid) step.uid = uid;
  // An export's files were inferred from its text. Anyone else's stay in the description, and are read from there.
  if (members.has('fingerprint')) members.take('files');
  for (const field of STEP_DETAILS) {
    const text = members.text(field.toLowerCase(), ...(DETAIL_ALIASES[field] ?? []));
    if (text !== undefined) step[field] = text || null;
  }
  const irreversible = members.text('irreversible');
  if (irreversible) step.irreversible = isYes(irreversible);
  const asked = members.text('needsconfirmation', 'confirmationrequired', 'confirmation') ?? '';
  if (asksForPerson({ label: 'confirmation', value: asked })) step.irreversible = true;
  const status = parseStatus(members.text('status', 'state') ?? '');
  const done = /^(?:true|yes)$/i.test(members.text('done', 'completed', 'passes') ?? '');
  // A group's status in an export only follows its steps.
  if ((status || done) && members.take('isgroup') !== true) step.status = status ?? 'completed';
  const failure = members.text('failure');
  if (failure) step.failure = failure;
  return step;
}

function resolveLinks(steps: ParsedStep[], links: Links[], options: TaskListOptions): void {
  const index = new StepIndex(steps);
  const exactTitles = new Map(options.titlesFirst ? steps.map((step, at) => [step.title, at] as const).reverse() : []);
  const hasIds = steps.some((step) => step.id !== undefined);
  steps.forEach((step, position) => {
    const parentId = options.localIds && typeof step.parent === 'number' ? steps[step.parent]?.id : undefined;
    const resolve = (value: unknown): StepRef[] => {
      const name = textOf(isObject(value) ? (value.id ?? value.title) : value);
      if (typeof value === 'number' && options.numbersArePositions) return [steps[value] ? value : name];
      const sibling = parentId === undefined ? undefined : index.byId(`${parentId}.${name}`);
      const counted = !hasIds && /^\d+$/.test(name) && steps[Number(name) - 1] ? Number(name) - 1 : undefined;
      const found =
        exactTitles.get(name) ??
        (sibling === position ? undefined : sibling) ??
        index.byId(name) ??
        index.byTitle(name) ??
        counted;
      if (found !== undefined) return [found];
      const { refs, rest } = index.read(name, position);
      return isNone(name) || (refs.length > 0 && rest.length === 0) ? refs : [name];
    };
    const { dependsOn, implied, parent, replaces } = links[position] ?? {};
    if (implied !== undefined) step.impliedDependsOn = listOf(implied).flatMap(resolve);
    const inferred = new Set(step.impliedDependsOn);
    if (dependsOn !== undefined)
      step.dependsOn = [...new Set(listOf(dependsOn).flatMap(resolve))].filter((ref) => !inferred.has(ref));
    if (parent !== undefined) step.parent ??= listOf(parent).flatMap(resolve)[0] ?? null;
    if (replaces !== undefined) step.replaces = listOf(replaces).flatMap(resolve)[0] ?? null;
  });
}

export function readTaskList(tasks: readonly unknown[], options: TaskListOptions = {}): ParsedPlan['steps'] {
  const steps: ParsedStep[] = [];
  const links: Links[] = [];
  const add = (task: unknown, place: number, parent: number | undefined, depth: number): void => {
    if (depth > LIMITS.groupDepth) {
      throw new Problem('groups_too_deep', `Groups are nested more than ${LIMITS.groupDepth} deep. Flatten them.`);
    }
    // A mission may give each task as a pair of action and done-condition.
    const [title, doneWhen] = listOf(task);
    const members = new JsonFields(isObject(task) ? task : { title, doneWhen });
    const step = readStep(members);
    const position = steps.push(step) - 1;
    if (position >= LIMITS.steps) throw tooManySteps(tasks.length > LIMITS.steps ? tasks.length : undefined);
    const parentId = steps[parent ?? -1]?.id;
    if (parent !== undefined) step.parent = parent;
    if (options.localIds && parentId && !step.id?.startsWith(`${parentId}.`))
      step.id = `${parentId}.${step.id ?? place + 1}`;
    links.push({
      dependsOn: members.take('dependson', 'dependencies', 'blockedby', 'deps', 'after', 'needs', 'requires'),
      implied: members.take('implieddependson'),
      parent: members.take('parent'),
      replaces: members.take('replaces'),
    });
    const subtasks = listOf(members.take('subtasks', 'children', 'steps', 'tasks'));
    const rest = members.rest(NOT_CONTENT);
    if (rest.flatMap(fieldsOn).some(asksForPerson)) step.irreversible = true;
    if (rest.length > 0) step.description = paragraphs([step.description, ...rest]);
    for (const [at, subtask] of subtasks.entries()) add(subtask, at, position, depth + 1);
  };
  for (const [at, task] of tasks.entries()) add(task, at, undefined, 0);
  resolveLinks(steps, links, options);
  return steps;
}

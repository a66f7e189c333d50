// Tells the JSON formats apart by their shape.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { implyListOrder } from '../shared/steps/implied-order.ts';
import { isObject, JsonFields, type JsonObject, listOf } from '../shared/text/json-values.ts';
import { isBeadsIssue, readBeads } from './beads.ts';
import { readDecompose } from './decompose.ts';
import { applyPlanMembers } from './plan-members.ts';
import { readTaskList, type TaskListOptions } from './task-list.ts';

const NAMING_KEY = /^(?:title|content|name|action|step|task|subject|text|summary|description)$/i;
/** Keys under which a tool call or a skill's output holds the plan. */
const WRAPPERS = ['plan', 'input', 'tool_input', 'params', 'parameters', 'arguments', 'args', 'function', 'mission'];

function isTaskList(value: unknown): value is unknown[] {
  const isTask = (item: unknown): boolean =>
    typeof item === 'string' ||
    Array.isArray(item) ||
    (isObject(item) && Object.keys(item).some((key) => NAMING_KEY.test(key)));
  return Array.isArray(value) && value.some(isTask);
}

export function readTasksUnder(
  key: string,
  object: JsonObject,
  format: string,
  options: TaskListOptions = {},
): ParsedPlan {
  const { [key]: tasks, ...others } = object;
  const native = ['json', 'mission', 'openclaw'].includes(format);
  const parsed: ParsedPlan = { format, native, partial: false, steps: readTaskList(listOf(tasks), options) };
  applyPlanMembers(new JsonFields(others), parsed);
  // In native formats an empty list means "no dependencies". Other tools write one by default.
  const statesOrder = parsed.steps.some(
    (step) => step.impliedDependsOn || (native ? step.dependsOn : step.dependsOn?.length),
  );
  if (statesOrder || format === 'taskmaster') return parsed;
  for (const step of parsed.steps) delete step.dependsOn;
  implyListOrder(parsed.steps);
  return parsed;
}

function readTaggedTasks(object: JsonObject): ParsedPlan | undefined {
  const tags = Object.keys(object).filter((tag) => isObject(object[tag]) && isTaskList(object[tag].tasks));
  const tag = tags.includes('master') ? 'master' : tags[0];
  if (tag === undefined) return undefined;
  const parsed = readTasksUnder('tasks', object[tag] as JsonObject, 'taskmaster', { localIds: true });
  const others = tags.filter((other) => other !== tag);
  if (others.length === 0) return parsed;
  const named = others.slice(0, 10).map((other) => `"${other}"`);
  const message = `Only the tag "${tag}" is read. The file also has ${named.join(', ')}.`;
  const remedy = 'To review another tag, send a file that holds only that tag.';
  return { ...parsed, findings: [{ code: 'other_tags', severity: 'warning', message, remedy }] };
}

function unwrap(object: JsonObject): unknown {
  const key = WRAPPERS.find(
    (name) => isObject(object[name]) || /^\s*\{/.test(typeof object[name] === 'string' ? object[name] : ''),
  );
  const { [key ?? '']: inner, goal, title, depth, flags } = object;
  try {
    const value: unknown = typeof inner === 'string' ? JSON.parse(inner) : inner;
    return isObject(value) ? { goal, title, depth, flags, ...value } : undefined;
  } catch {
    return undefined;
  }
}

/** The plan in a parsed JSON value, if it has the shape of one. */
export function readJsonValue(value: unknown): ParsedPlan | undefined {
  if (Array.isArray(value)) {
    if (value.some(isBeadsIssue)) return readBeads(value);
    return isTaskList(value) ? readTasksUnder('tasks', { tasks: value }, 'task-list', { localIds: true }) : undefined;
  }
  if (!isObject(value)) return undefined;
  if (isBeadsIssue(value)) return readBeads([value]);
  const keyOf = (name: RegExp): string | undefined =>
    Object.keys(value).find((key) => name.test(key) && isTaskList(value[key]));
  const subProblems = keyOf(/^sub[_-]?problems$/i);
  if (subProblems && listOf(value[subProblems]).some(isObject)) return readDecompose(new JsonFields(value));
  const openTasks = keyOf(/^open[_-]?tasks$/i);
  if (openTasks) return readTasksUnder(openTasks, value, 'mission');
  const steps =
    keyOf(/^steps$/i) ??
    (Array.isArray(value.steps) && value.steps.length === 0 && 'title' in value ? 'steps' : undefined);
  if (steps) return readTasksUnder(steps, value, 'json');
  if (isTaskList(value.items) && value.items.some((item) => isObject(item) && 'content' in item)) {
    return readTasksUnder('items', value, 'openclaw', { numbersArePositions: true });
  }
  const isTaskMasterTask = (task: unknown): boolean => isObject(task) && 'dependencies' in task && 'title' in task;
  if (isTaskList(value.tasks) && value.tasks.some(isTaskMasterTask)) {
    return readTasksUnder('tasks', value, 'taskmaster', { localIds: true });
  }
  const stories = keyOf(/^(?:user[_-]?)?stories$/i);
  if (stories) {
    const { project, description, ...others } = value;
    return readTasksUnder(stories, { title: project, goal: description, ...others }, 'ralph');
  }
  const other = subProblems ?? keyOf(/^(?:tasks|todos|plan|items|subtasks|phases)$/i);
  if (other) return readTasksUnder(other, value, 'task-list', { localIds: other !== 'phases' });
  return readJsonValue(unwrap(value)) ?? readTaggedTasks(value);
}

import type { PlanDraft } from '../../plan/draft.ts';
import { implyListOrder } from '../implied-order.ts';
import { unreadable } from '../unreadable.ts';
import { readPlanMembers } from './plan-members.ts';
import { readTaskList } from './task-list.ts';
import { isObject, listOf, Members } from './values.ts';

export function readJson(text: string): PlanDraft | undefined {
  if (!text.trimStart().startsWith('{')) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw unreadable(1, `the JSON is not valid (${(error as Error).message}).`);
  }
  if (!isObject(value) || !Array.isArray(value.steps)) throw unreadable(1, 'the JSON has no list of steps.');
  const members = new Members(value);
  const draft: PlanDraft = {
    format: 'json',
    native: true,
    partial: false,
    steps: readTaskList(listOf(members.take('steps'))),
  };
  readPlanMembers(members, draft);
  if (!draft.steps.some((step) => step.dependsOn || step.impliedDependsOn)) implyListOrder(draft.steps);
  return draft;
}

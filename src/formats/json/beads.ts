import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { unreadable } from '../shared/text/errors.ts';
import { isObject, listOf, textOf } from '../shared/text/json-values.ts';
import { readTaskList } from './task-list.ts';

export function isBeadsIssue(value: unknown): boolean {
  return isObject(value) && 'id' in value && 'title' in value && 'issue_type' in value;
}

/** One JSON object a line. */
export function parseJsonLines(text: string): unknown[] {
  return text.split('\n').flatMap((line, at): unknown[] => {
    try {
      return line.trim() ? [JSON.parse(line)] : [];
    } catch {
      throw unreadable(at + 1, 'this line is not a whole JSON object. Each line must hold one issue.');
    }
  });
}

export function readBeads(values: readonly unknown[]): ParsedPlan {
  const issues = values.filter(isObject).filter((issue) => issue.status !== 'tombstone' && 'title' in issue);
  const ids = new Set(issues.map((issue) => textOf(issue.id)));
  const tasks = issues.map(({ dependencies, ...issue }) => {
    const targets = (type: string): string[] =>
      listOf(dependencies).flatMap((link) => {
        if (!isObject(link)) return type === 'blocks' ? textOf(link) : [];
        return (link.type ?? link.dependency_type ?? 'blocks') === type ? textOf(link.depends_on_id ?? link.id) : [];
      });
    const parent = [...targets('parent-child'), textOf(issue.id).replace(/\.\d+$/, '')].find(
      (id) => id !== issue.id && ids.has(id),
    );
    return { ...issue, dependsOn: targets('blocks'), parent };
  });
  return { format: 'beads', native: false, partial: false, steps: readTaskList(tasks) };
}

// Markdown with YAML front matter. Cursor lists its steps there; other files only add fields of the plan.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { applyPlanMembers } from '../json/plan-members.ts';
import { readTasksUnder } from '../json/read-json.ts';
import { statesDeep } from '../markdown/plan-fields.ts';
import { readMarkdown } from '../markdown/read-markdown.ts';
import { lineNumbers, parseDocument, proseOf } from '../shared/outline/document.ts';
import { markSafeguardsIn } from '../shared/outline/listed-safeguards.ts';
import { JsonFields, paragraphs } from '../shared/text/json-values.ts';
import { splitFrontMatter } from './split.ts';

export function readWithFrontMatter(text: string, reading?: string): ParsedPlan | undefined {
  const front = splitFrontMatter(text);
  if (!front) return undefined;
  const { todos, isProject: _, status: __, ...data } = front.data;
  if (Array.isArray(todos) && todos.length > 0) {
    const parsed = readTasksUnder('todos', { ...data, todos }, 'cursor');
    const body = parseDocument(front.body);
    markSafeguardsIn([front.body], parsed);
    if (statesDeep(body)) parsed.depth = 'deep';
    const notes = paragraphs([parsed.notes, proseOf(body, lineNumbers(0, body.lines.length))]);
    return notes ? { ...parsed, notes } : parsed;
  }
  const parsed = readMarkdown(front.body, reading);
  const stated: ParsedPlan = { ...parsed, notes: '' };
  applyPlanMembers(new JsonFields(data), stated);
  if (parsed.depth === 'deep') stated.depth = 'deep';
  return { ...stated, ...(parsed.title && { title: parsed.title }), notes: paragraphs([stated.notes, parsed.notes]) };
}

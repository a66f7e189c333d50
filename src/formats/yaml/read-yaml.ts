// A list of tasks in YAML, with the members that a JSON one has.
import { parseDocument } from 'yaml';
import { LIMITS, tooManySteps } from '../../plan/model/limits.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { readJsonValue } from '../json/read-json.ts';
import { countMatches } from '../shared/text/counting.ts';
import { lineAt, unreadable } from '../shared/text/errors.ts';

const OPENS_WITH_KEY = /^(?:\s*(?:#.*|---)\n){0,50}\s*(?:- +)?[a-z][\w-]*:(?: |\n)/;
/** "tasks:" over "- title: …", or such an entry at the margin. */
const TASK_ENTRY =
  /^ *(?:tasks|steps|todos|phases|items|userStories|stories):[ \t]*\n(?:\s*#.*\n){0,9}\s*- +[a-z][\w-]*:(?: |\n)|^- +(?:title|id|name|task): /m;
/** A Markdown plan may open with "owner: me" and quote YAML further down. */
const MARKDOWN_MARK = /^(?:```|## |\d+\. )/m;
const TITLE_KEY = /^ *(?:- +)?title:/gm;

export function readYaml(source: string): ParsedPlan | undefined {
  // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
  const text = source.replaceAll('\u00a0', ' ');
  if (!OPENS_WITH_KEY.test(text.slice(0, 5000)) || !TASK_ENTRY.test(text)) return undefined;
  if (countMatches(text, TITLE_KEY, LIMITS.steps + 2) > LIMITS.steps + 1) throw tooManySteps();
  const document = parseDocument(text, { schema: 'failsafe', prettyErrors: false, logLevel: 'silent' });
  const [error] = document.errors;
  if (error && MARKDOWN_MARK.test(text)) return undefined;
  if (error) throw unreadable(lineAt(text, error.pos[0]), `this is not valid YAML. ${error.message}.`);
  let value: unknown;
  try {
    value = JSON.parse(JSON.stringify(document.toJS()));
  } catch {
    throw unreadable(1, 'the aliases of this YAML name nothing, or repeat too much. Write the tasks out.');
  }
  const parsed = readJsonValue(value);
  return parsed && { ...parsed, format: 'yaml', native: false };
}

// GSD's plans: Markdown whose tasks and sections are XML tags. What the tags hold is free text, so it is not XML.
import { LIMITS, tooManySteps } from '../../plan/model/limits.ts';
import type { ParsedPlan, ParsedStep } from '../../plan/model/parsed-plan.ts';
import { scanLines } from '../shared/outline/lines.ts';
import { markSafeguardsIn } from '../shared/outline/listed-safeguards.ts';
import { readStepLine } from '../shared/outline/step-line.ts';
import { implyListOrder } from '../shared/steps/implied-order.ts';
import { countLineBreaks } from '../shared/text/counting.ts';

const TASK_START = /^[ \t]*<task(?: [^<>\n]{0,300})?>/gm;
const TASK_END = '</task>';
const NAME = /<(name|title)>([^<\n]{1,500})<\/\1>/;
/** A tag that opens a line, or closes one. Those inside a sentence or a code sample are left alone. */
const OPENING_TAG = /^[ \t]*<([a-z][a-z_-]{2,30})(?: [^<>\n]{0,300})?>[ \t]*/;
const CLOSING_TAG = /<\/[a-z][a-z_-]{2,30}>[ \t]*$/;
const UNLABELLED = /^(?:action|tasks|automated)$/;
const OBJECTIVE = /<objective>\s*([^\n<]{1,1000})/;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"' };

const unescaped = (text: string): string =>
  text.replace(/&(?:lt|gt|amp|quot);/g, (entity) => ENTITIES[entity] ?? entity);

/** Each tag becomes the caption that `caption` makes of its name. */
function asMarkdown(tagged: string, caption: (name: string) => string): string {
  const lines = scanLines(tagged).lines.map(({ raw, kind }) => {
    if (kind === 'code') return raw;
    const [tag = '', name = ''] = OPENING_TAG.exec(raw) ?? [];
    const words = name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, ' ');
    const rest = raw.slice(tag.length).replace(OPENING_TAG, '').replace(CLOSING_TAG, '').replace(CLOSING_TAG, '');
    return `${tag ? '\n' : ''}${tag && !UNLABELLED.test(name) ? caption(words) : ''}${unescaped(rest)}`.trimEnd();
  });
  return lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** A task's text is indented with its tags, which Markdown would show as code. */
function outdented(text: string): string {
  const margins = text.split('\n').flatMap((line) => (/^\s*(?:<|$)/.test(line) ? [] : line.search(/\S/)));
  const margin = margins.reduce((least, each) => Math.min(least, each), 16);
  return text.replace(new RegExp(`^ {0,${margin}}`, 'gm'), '');
}

function stepOf(body: string, line: number): ParsedStep {
  const named = NAME.exec(body);
  const description = asMarkdown(outdented(body.replace(NAME, '')), (name) => `**${name}:** `);
  const opening = description.replace(/^\*\*.*?:\*\*\s*/, '').split('\n', 1)[0] ?? '';
  const { id, text, status } = readStepLine({ text: unescaped(named?.[2] ?? opening).trim(), number: undefined });
  return { ...(id && { id }), ...(status && { status }), title: text || 'Untitled step', description, line };
}

export function readTaskTags(text: string): ParsedPlan | undefined {
  if (!text.includes(TASK_END)) return undefined;
  const { lines } = scanLines(text);
  const steps: ParsedStep[] = [];
  let [outside, readTo, counted, line] = ['', 0, 0, 1];
  for (const { 0: tag, index } of text.matchAll(TASK_START)) {
    line += countLineBreaks(text.slice(counted, index));
    counted = index;
    if (index < readTo || lines[line - 1]?.kind === 'code') continue;
    const end = text.indexOf(TASK_END, index);
    if (end === -1) break;
    if (steps.push(stepOf(text.slice(index + tag.length, end), line)) > LIMITS.steps) throw tooManySteps();
    outside += text.slice(readTo, index);
    readTo = end + TASK_END.length;
  }
  if (steps.length === 0) return undefined;
  implyListOrder(steps);
  outside += text.slice(readTo);
  const [goal, notes] = [OBJECTIVE.exec(outside)?.[1]?.trim(), asMarkdown(outside, (name) => `## ${name}\n\n`)];
  const parsed: ParsedPlan = { format: 'gsd', native: false, partial: false, steps, notes, ...(goal && { goal }) };
  markSafeguardsIn([notes], parsed);
  return parsed;
}

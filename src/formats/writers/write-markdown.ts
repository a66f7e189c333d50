// Writes the Markdown plan format. Text that the reader would take for syntax is put in JSON quotes,
// or in a ">" quotation if it has several lines.
import { statedFiles } from '../../plan/model/content.ts';
import { DEFAULT_MAX_ATTEMPTS } from '../../plan/model/limits.ts';
import type { Flag, Plan, Step, StepStatus } from '../../plan/model/schema.ts';
import { takeMarks } from '../shared/outline/status-marks.ts';
import { readStepLine, splitTitle, withoutEmphasis } from '../shared/outline/step-line.ts';
import { flagKindOf } from '../shared/steps/flags.ts';
import { StepIndex } from '../shared/steps/references.ts';
import { fieldOf } from '../shared/text/labels.ts';
import { isNone } from '../shared/text/words.ts';
import { irreversibleMarks, statedDependencies } from './plan-data.ts';

const LIST_NUMBER = /^[1-9]\d{0,5}[b-z]?$/;
const STATUS_MARKS: Record<StepStatus, string> = {
  pending: '',
  in_progress: ' 🔄 in progress',
  completed: ' ✅ completed',
  cancelled: ' 🚫 cancelled',
  failed: ' [FAILED]',
};

function quote(text: string): string {
  return JSON.stringify(text).replace(/[\u2028\u2029]/g, (char) => `\\u${char.charCodeAt(0).toString(16)}`);
}

function isPlain(text: string): boolean {
  const hasSyntax = /^[\s"*_`~#>|=+-]|^\d+\w?[.)]|[\s}#]$|[\p{Cc}\u2028\u2029]|<!--|-->/u.test(text);
  return !hasSyntax && !fieldOf(text) && !isNone(text) && takeMarks(text).text === text;
}

function value(text: string): string {
  return isPlain(text) ? text : quote(text);
}

function isQuotable(text: string): boolean {
  return !/(?![\n\t])\p{Cc}|<!--|-->/u.test(text);
}

function block(label: string, text: string, margin: string): string[] {
  return [label, ...text.split('\n').map((line) => `${margin}>${line && ` ${line}`}`)];
}

function references(ids: readonly string[]): string {
  return (
    ids.map((id) => `step ${/^(?:[A-Z]{1,4})?\d{1,9}[a-z]?(?:\.\d{1,4})*$/.test(id) ? id : quote(id)}`).join(', ') ||
    'none'
  );
}

/** Whether the reader gets this title and description back from a step's first line. */
function fitsOneLine(line: string, title: string, description: string): boolean {
  if (/[\p{Cc}\u2028\u2029]|<!--|-->|irreversible|^(?:```|~~~)|^[^:：]{1,40}[:：]$/iu.test(line)) return false;
  const head = readStepLine({ text: line, number: '1' });
  const read = splitTitle(head.text);
  return head.text === line && line === line.trim() && read.title === title && read.description === description;
}

function firstLine(step: Step): { line: string; details: string[] } {
  const { title, description } = step;
  const whole = `${title} — ${description}`;
  if (description && fitsOneLine(whole, title, description)) return { line: whole, details: [] };
  const line = [title, `**${title}**`].find((candidate) => fitsOneLine(candidate, title, ''));
  const details = line ? [] : [`- Title: ${quote(title)}`];
  if (!isQuotable(description)) details.push(`- Description: ${quote(description)}`);
  else if (description)
    return { line: line ?? 'Step', details: details.concat(block('- Description:', description, '  ')) };
  return { line: line ?? 'Step', details };
}

/** The status as a re-plan marks it, or `undefined` where the reader would not get it back from this line. */
function marksAfter(line: string, { status, failure, replacedBy, isGroup }: Step, ownIds: boolean): string | undefined {
  if (status === 'pending' || isGroup) return '';
  const reason = status === 'failed' ? failure : null;
  const pivot = status === 'failed' && ownIds && replacedBy[0] ? ` → pivoted to step ${replacedBy[0]}` : '';
  const marks = (reason ? ` [FAILED: ${reason}]` : STATUS_MARKS[status]) + pivot;
  const read = takeMarks(line + marks);
  const isSame = read.text === line && read.status === status && (read.failure ?? null) === reason;
  return isSame && (!reason || (isPlain(reason) && !/irreversible/i.test(reason))) ? marks : undefined;
}

function stepLines(step: Step, position: number, irreversible: boolean | undefined, ownIds: boolean): string[] {
  const { line, details } = firstLine(step);
  const marks = marksAfter(line, step, ownIds);
  const field = (label: string, text: string | null): string[] => (text ? [`- ${label}: ${value(text)}`] : []);
  const link = (label: string, ids: (string | null)[]): string[] =>
    ids[0] ? [`- ${label}: ${references(ids as string[])}`] : [];
  const fields = [
    ...(ownIds ? [] : [`- Id: ${value(step.id)}`]),
    `- Depends on: ${references(statedDependencies(step))}`,
    ...link('Implied after', step.impliedDependsOn),
    ...link('In group', [step.parent]),
    ...(step.replaces || /^\d+[b-z]$/.test(step.id)
      ? [`- Replaces: ${references(step.replaces ? [step.replaces] : [])}`]
      : []),
    ...field('Tool/skill', step.tool),
    ...field('Risk', step.risk),
    ...field('Done when', step.doneWhen),
    ...field('Waits for', step.waitsFor),
    ...(irreversible === undefined ? [] : [`- Irreversible: ${irreversible ? 'yes' : 'no'}`]),
    ...field('Status', marks === undefined ? step.status : null),
    ...field('Failure', marks && step.status === 'failed' ? null : step.failure),
  ];
  const head = `${ownIds ? step.id : position + 1}. ${line}${marks ?? ''}`;
  return [head, ...[...fields, ...details].map((text) => `   ${text}`)];
}

function flagLine({ kind, text, step }: Flag, index: StepIndex): string {
  const named = index.mentionedIn(text);
  const isFindable = kind !== 'irreversible' || named.length === 1;
  const needsNoTag =
    isPlain(text) &&
    isFindable &&
    flagKindOf(text) === kind &&
    named.length <= 1 &&
    named[0] === (step === undefined ? undefined : index.byId(step));
  return needsNoTag ? `- ${text}` : `- ${value(text)} {${kind}${step === undefined ? '' : `, ${references([step])}`}}`;
}

function headerLines(plan: Plan): string[] {
  const { title, assumptions } = plan;
  const field = (label: string, text: string | number | null): string[] =>
    text === null || text === '' ? [] : [`**${label}**: ${text}`];
  const fitOneLine = assumptions.every((text) => isPlain(text) && !text.includes(';'));
  return [
    `## Plan: ${withoutEmphasis(title) === title ? value(title) : quote(title)}`,
    '',
    ...field('Goal', plan.goal && value(plan.goal)),
    ...field('Done when', plan.doneWhen && value(plan.doneWhen)),
    ...(fitOneLine
      ? field('Assumptions', assumptions.join('; '))
      : ['**Assumptions**:', ...assumptions.map((text) => `- ${value(text)}`), '']),
    ...field('Depth', plan.depth),
    ...field('Max attempts', plan.maxAttempts === DEFAULT_MAX_ATTEMPTS ? null : plan.maxAttempts),
    ...field('Max steps', plan.maxSteps),
    ...field('Estimated lines', plan.estimatedLoc),
  ];
}

function record(name: string, details: Record<string, string>): string[] {
  return [`- ${value(name)}`, ...Object.entries(details).map(([label, text]) => `  - ${label}: ${value(text)}`)];
}

export function writeMarkdown(plan: Plan): string {
  const { steps, notes } = plan;
  const markOf = irreversibleMarks(plan);
  const index = new StepIndex(steps.map(({ id, title }) => ({ id, title })));
  const ownIds = steps.every((step) => LIST_NUMBER.test(step.id));
  const section = (name: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `### ${name}`, ''].concat(lines) : [];
  const flags = plan.flags.map((flag) => flagLine(flag, index));
  const risks = plan.risks.flatMap((risk) =>
    record(risk.risk, { Mitigation: risk.mitigation, Severity: risk.severity }),
  );
  const apis = plan.apis.flatMap((api) => record(api.name, { Version: api.versionRequirement, Purpose: api.purpose }));
  const files = statedFiles(plan).flatMap((file) => record(file.path, { Change: file.changeType }));
  const lines = [
    headerLines(plan),
    ['', '### Steps', ''],
    steps.flatMap((step, position) => stepLines(step, position, markOf(step), ownIds)),
    section('Flags', flags),
    section('Risks', risks),
    section('APIs', apis),
    section('Files', files),
    notes ? ['', ...(!isQuotable(notes) ? ['### Notes', quote(notes)] : block('### Notes', notes, ''))] : [],
  ];
  return `${lines.flat().join('\n')}\n`;
}

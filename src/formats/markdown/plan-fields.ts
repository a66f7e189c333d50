// Reads what a Markdown file says about the plan as a whole.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { clipped } from '../../plan/text/wording.ts';
import { lineNumbers, listUnder, type MarkdownDocument, proseOf } from '../shared/outline/document.ts';
import type { TextBlock } from '../shared/outline/outline.ts';
import { headingKey } from '../shared/outline/section-roles.ts';
import { takeMarks } from '../shared/outline/status-marks.ts';
import { withoutEmphasis, withoutLinks } from '../shared/outline/step-line.ts';
import { unquote } from '../shared/steps/references.ts';
import { type Field, fieldsOn, labelOf } from '../shared/text/labels.ts';
import { asksForReview } from '../shared/text/safeguards.ts';
import { isNone, parseDepth } from '../shared/text/words.ts';
import { type MarkdownTable, tablesOf } from './tables.ts';

const SECTION_FIELDS: [RegExp, Field['label']][] = [
  [/^(?:(?:core |the )?(?:goal|objective)|目标|目的)$/, 'goal'],
  [/^(?:done when|definition of done|(?:success|acceptance) criteria|成功标准|完了条件)$/, 'doneWhen'],
  [/^assumptions$/, 'assumptions'],
  [/^(?:plan |planning )?depth$/, 'depth'],
];

const SUMMARY =
  /^(?:context|(?:the )?problem(?: statement)?|(?:executive )?summary|overview|purpose(?: big picture)?|background|motivation|tl dr|contexto|objetivo|resumen|背景|概述|概要)$/;
const LONGEST_SUMMARY = 280;
const WHOLE_SENTENCES = /^.{20,}(?:[.!?](?= )|。)/;

function setField(parsed: ParsedPlan, label: Field['label'], values: string[]): boolean {
  const [first = ''] = values;
  if (label === 'goal' || label === 'doneWhen') {
    if (parsed[label] !== undefined) return false;
    parsed[label] = values.map(unquote).join('; ');
  } else if (label === 'assumptions') {
    if (parsed.assumptions) return false;
    parsed.assumptions = values.filter((value) => !isNone(value)).map(unquote);
  } else if (label === 'depth') {
    parsed.depth = parseDepth(first) ?? parsed.depth;
    return /^\W*(?:light|standard|deep)\W*$/i.test(first);
  } else if (label === 'maxAttempts' || label === 'maxSteps' || label === 'estimatedLoc') {
    if (!/^\d{1,9}$/.test(first) || (label !== 'estimatedLoc' && Number(first) === 0)) return false;
    parsed[label] = Number(first);
  } else if (label === 'plan' && parsed.title === undefined && first) parsed.title = withoutEmphasis(first);
  else return false;
  return true;
}

function take({ taken }: MarkdownDocument, numbers: readonly number[]): void {
  for (const at of numbers) taken[at] = 1;
}

function textsOf({ lines }: MarkdownDocument, numbers: readonly number[]): string[] {
  return numbers.map((at) => lines[at]?.text ?? '').map((text) => (text.endsWith('"') ? text : takeMarks(text).text));
}

function readTitle(document: MarkdownDocument, parsed: ParsedPlan): void {
  const planHeading = (block: TextBlock): boolean =>
    block.kind === 'heading' && /^\W*plan\W{0,2}[:：]/i.test(block.head.text);
  const title = (parsed.native && document.blocks.find(planHeading)) || (parsed.partial ? undefined : document.title);
  if (!title || document.taken[title.at]) return;
  const [text = ''] = textsOf(document, [title.at]);
  const name = parsed.native
    ? text.replace(/^(\W*?)plan([*_]{0,2})[:：]\s*/i, (_, open, close) => (close ? '' : open))
    : text;
  parsed.title = name.startsWith('"') && parsed.native ? unquote(name) : withoutEmphasis(name).trim();
  take(document, [title.at]);
}

/** A section stays in the notes unless its field holds all of it. */
function readSections(document: MarkdownDocument, parsed: ParsedPlan): void {
  const { lines, taken } = document;
  for (const block of document.blocks) {
    if (block.kind !== 'heading' || taken[block.at]) continue;
    const label = SECTION_FIELDS.find(([name]) => name.test(headingKey(block.head.text)))?.[1];
    if (!label) continue;
    const body = lineNumbers(block.at + 1, block.end).filter((at) => lines[at]?.text && lines[at]?.kind !== 'rule');
    const kind = lines[body[0] ?? -1]?.kind;
    const fits = (at: number, place: number): boolean =>
      !taken[at] && lines[at]?.kind === kind && (kind === 'item' || (kind === 'text' && at === (body[0] ?? 0) + place));
    const cut = body.findIndex((at, place) => !fits(at, place));
    const texts = textsOf(document, cut === -1 ? body : body.slice(0, cut));
    if (texts.length === 0 || !setField(parsed, label, kind === 'text' ? [texts.join(' ')] : texts)) continue;
    if (cut === -1) take(document, [block.at, ...body]);
  }
}

/** The opening sentences of the section that says why the work is done. That section stays in the notes. */
function summaryOf({ blocks, lines, taken }: MarkdownDocument): string | undefined {
  const section = blocks
    .slice(0, 200)
    .find(({ kind, head, at }) => kind !== 'item' && !taken[at] && SUMMARY.test(headingKey(head.text)));
  const body = section ? lines.slice(section.at + 1, Math.min(section.end, section.at + 20)) : [];
  const start = body.findIndex(({ kind }) => kind !== 'blank');
  if (body[start]?.kind !== 'text' && body[start]?.kind !== 'item') return undefined;
  const end = body.findIndex(({ kind }, at) => at > start && kind !== 'text');
  const paragraph = body
    .slice(start, end === -1 ? undefined : end)
    .map(({ text }) => text)
    .join(' ');
  const plain = withoutLinks(withoutEmphasis(takeMarks(paragraph.slice(0, 2000)).text));
  return plain.length <= LONGEST_SUMMARY
    ? plain
    : (WHOLE_SENTENCES.exec(plain.slice(0, LONGEST_SUMMARY))?.[0] ?? clipped(plain, LONGEST_SUMMARY));
}

/** The fields of a table of keys and values, which has two columns or one row. */
function fieldsOfTable({ header, rows }: MarkdownTable): Field[] {
  const down = header.length === 2 ? [header, ...rows.map(({ cells }) => cells)] : [];
  const across = rows.length === 1 ? header.map((name, at) => [name, rows[0]?.cells[at]]) : [];
  return [...down, ...across].flatMap(([name = '', value = '']) => {
    const label = labelOf(name.slice(0, 60));
    return label && value && !labelOf(value.slice(0, 60)) ? { label, value } : [];
  });
}

/** "Depth = deep", "[depth: deep]", "This is a deep plan", and "Depth" with its value on the next line. */
const DEEP_IN_WORDS =
  /(?:^|[([,;|·•]|\b(?:plan|planning|review) )\W{0,4}depth(?:\W{1,10}| is \W{0,2})deep(?![a-z-])|\b(?:this is|treat (?:this|it) as) a \W{0,2}deep\W{0,2} plan\b|^\W*deep plan\W{0,2}(?:$|[:—–-])|\bplan\b.{0,120}[([]deep[)\]]|^\W*(?:mode|level|type)\W{1,8}deep\W*$/i;
const AWAITS_APPROVAL =
  /\b(?:do not|don['’]t) (?:start|begin|execute|proceed)\b.{0,30} (?:until|before|without) .{0,30}approv.{0,12} (?:this|the) plan\b|\bthis plan (?:requires|needs) (?:\w+ )?(?:approval|sign-off)/i;

function tabledFields(document: MarkdownDocument): Field[] {
  return tablesOf(document).flatMap((table) => (document.taken[table.at] ? [] : fieldsOfTable(table)));
}

export function statesDeep(document: MarkdownDocument): boolean {
  const { lines, taken } = document;
  if (tabledFields(document).some(asksForReview)) return true;
  return lines.some(({ kind, text, indent }, at) => {
    if (kind === 'code' || kind === 'blank') return false;
    // An unindented "Depth" line after the last step applies to the plan.
    if (taken[at] && (kind !== 'text' || indent > 0 || !/^[*_]{0,2}depth\b/i.test(text))) return false;
    const joined = /depth\W{0,3}$/i.test(text) ? `${text} ${lines[at + 1]?.text || lines[at + 2]?.text}` : text;
    return (
      [DEEP_IN_WORDS, AWAITS_APPROVAL].some((words) => words.test(joined.slice(0, 400))) ||
      fieldsOn(text).some(asksForReview)
    );
  });
}

export function applyPlanFields(document: MarkdownDocument, parsed: ParsedPlan): void {
  const tabled = tabledFields(document);
  // "Deep" anywhere in the file overrides any other stated depth.
  const isDeep = statesDeep(document);
  readTitle(document, parsed);
  document.fields.forEach((field, at) => {
    if (!field || document.taken[at]) return;
    const isPlanField = /^(?:goal|doneWhen|assumptions)$/.test(field.label);
    const list = field.value || !isPlanField ? [] : listUnder(document, at).filter((item) => !document.taken[item]);
    const inline = field.label === 'assumptions' ? field.value.split(';').map((part) => part.trim()) : [field.value];
    if (!field.value && list.length === 0 && !parsed.native) return;
    if (setField(parsed, field.label, list.length > 0 ? textsOf(document, list) : inline))
      take(document, [at, ...list]);
  });
  readSections(document, parsed);
  for (const { label, value } of tabled) setField(parsed, label, [value]);
  if (isDeep) parsed.depth = 'deep';
  const summary = parsed.goal === undefined && !parsed.native ? summaryOf(document) : undefined;
  if (summary) parsed.summary = summary;
}

/** What no step or field took. A heading with nothing left under it goes too. */
export function notesOf(document: MarkdownDocument): string {
  const { lines, taken, blocks } = document;
  const bare = (at: number): boolean => !!taken[at] || lines[at]?.kind === 'blank' || lines[at]?.kind === 'rule';
  for (const block of blocks.toReversed()) {
    if (block.kind === 'item' || block.role !== 'work' || taken[block.at]) continue;
    const isStepsHeading = /^(?:steps|tasks|task list|to-?dos?)$/.test(headingKey(block.head.text));
    if (isStepsHeading && lineNumbers(block.at + 1, block.end).every(bare)) taken[block.at] = 1;
  }
  return proseOf(
    document,
    lineNumbers(0, lines.length).filter((at) => !taken[at]),
  );
}

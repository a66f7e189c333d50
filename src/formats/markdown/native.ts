// What is particular to the Markdown plan format: its Steps section, re-plan marks and closing sections.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { flagSchema } from '../../plan/model/schema.ts';
import { lineNumbers, type MarkdownDocument, takeQuotation } from '../shared/outline/document.ts';
import type { TextBlock } from '../shared/outline/outline.ts';
import { headingKey } from '../shared/outline/section-roles.ts';
import { takeMarks } from '../shared/outline/status-marks.ts';
import { type ParsedFlag, readFlag, setIrreversible } from '../shared/steps/flags.ts';
import { unquote } from '../shared/steps/references.ts';
import { isNone, parseDepth } from '../shared/text/words.ts';
import { outermost } from './marked-steps.ts';
import type { Reading } from './step-bodies.ts';

const UPDATED = /^\W*steps\W{1,6}(?:updated|revised)/i;
/** Written after a flag whose kind or step its words do not give: "{input, step 3}". */
const FLAG_TAG = / \{(capability|environment|input|irreversible|other)(?:, (step .{1,400}))?\}$/;

function sectionsNamed({ blocks }: MarkdownDocument, key: string): TextBlock[] {
  return outermost(blocks, (block) => block.kind !== 'item' && headingKey(block.head.text) === key);
}

export interface NativeSteps {
  section: TextBlock;
  picked: TextBlock[];
  partial: boolean;
}

/** The Steps section of a file in the Markdown plan format. Where a re-plan follows its plan, the later one counts. */
export function nativeSteps(document: MarkdownDocument): NativeSteps | undefined {
  const { blocks, fields, lines } = document;
  const updated = blocks.findLast((block) => block.kind !== 'item' && UPDATED.test(block.head.text));
  const section = updated ?? sectionsNamed(document, 'steps')[0];
  if (!section) return undefined;
  const has = (label: string): boolean => fields.some((field) => field?.label === label);
  const statesDepth = fields.some((field) => field?.label === 'depth' && parseDepth(field.value));
  const hasToolLine = fields.some((field, at) => field?.label === 'tool' && /skill/i.test(lines[at]?.text ?? ''));
  if (!updated && !statesDepth && !hasToolLine && !(has('dependsOn') && (has('doneWhen') || has('goal'))))
    return undefined;
  const inside = blocks.filter((block) => block.at > section.at && block.at < section.end && !block.repeats);
  const picked = outermost(inside, ({ head }) => head.id !== undefined && head.style !== 'phase');
  const isEmptyPlan = statesDepth && inside.length === 0;
  return picked.length > 0 || isEmptyPlan ? { section, picked, partial: !!updated } : undefined;
}

/** An id that is no list number is given on an "Id" line. */
export function applyIdLines({ document, blocks, steps }: Pick<Reading, 'document' | 'blocks' | 'steps'>): void {
  blocks.forEach((block, position) => {
    const [field, step] = [document.fields[block.at + 1], steps[position]];
    if (step && field?.label === 'id' && field.value) step.id = unquote(field.value);
  });
}

/** "3b" replaces "3" where 3 points to it, or where 3 has failed. */
export function applyReplacements({ blocks, steps, stated }: Reading, section: TextBlock | undefined): void {
  const failedByHeading = /after step (\w+) fail/i.exec(section?.head.text ?? '')?.[1];
  blocks.forEach(({ head }, position) => {
    const [step, replacement] = [steps[position], steps[head.pivot ? (stated.index.byId(head.pivot) ?? -1) : -1]];
    if (!step || !replacement || replacement === step) return;
    step.status = 'failed';
    if (replacement.replaces === undefined) replacement.replaces = position;
  });
  for (const step of steps) {
    const [, number, letter] = /^(\d+)([b-z])$/.exec(step.id ?? '') ?? [];
    if (!number || !letter || step.replaces !== undefined) continue;
    const earlier = [number + String.fromCharCode(letter.charCodeAt(0) - 1), ...(letter === 'b' ? [number] : [])];
    const failed = earlier.find(
      (id) => id === failedByHeading || steps[stated.index.byId(id) ?? -1]?.status === 'failed',
    );
    if (failed) step.replaces = stated.index.byId(failed) ?? failed;
  }
}

function flagOf(text: string, { steps, stated }: Reading): ParsedFlag {
  const tag = FLAG_TAG.exec(text);
  if (!tag) return readFlag(text, steps, stated.index);
  const flag = { kind: flagSchema.shape.kind.parse(tag[1]), text: unquote(text.slice(0, tag.index)) };
  const { refs } = stated.index.read(tag[2] ?? '');
  if (flag.kind === 'irreversible') setIrreversible(steps, refs);
  const [step] = refs;
  return step === undefined ? flag : { ...flag, step };
}

export function applyFlags(reading: Reading, parsed: ParsedPlan): void {
  const { lines, taken } = reading.document;
  for (const section of sectionsNamed(reading.document, 'flags')) {
    if (taken[section.at]) continue;
    const texts: string[] = [];
    let margin = Infinity;
    for (const at of lineNumbers(section.at + 1, section.end)) {
      const line = lines[at];
      if (line?.kind === 'heading') break;
      const continues = texts.length > 0 && line !== undefined && line.indent > margin;
      if (!line?.text || line.kind === 'code' || (line.kind !== 'item' && !continues && texts.length > 0)) continue;
      const text = line.text.endsWith('}') ? line.text : takeMarks(line.text).text;
      texts.push(continues ? `${texts.pop()} ${text}` : text);
      margin = Math.min(margin, line.indent);
      taken[at] = 1;
    }
    taken[section.at] = 1;
    parsed.flags ??= [];
    for (const text of texts) if (!isNone(text)) parsed.flags.push(flagOf(text, reading));
  }
}

/** A list of items with named details, read only if the whole section has that shape. */
function readRecords(document: MarkdownDocument, key: string, details: string[]): string[][] | undefined {
  const [section] = sectionsNamed(document, key);
  if (!section || document.taken[section.at]) return undefined;
  const numbers = lineNumbers(section.at + 1, section.end).filter((at) => document.lines[at]?.text);
  const records: string[][] = [];
  for (const [place, at] of numbers.entries()) {
    const line = document.lines[at];
    const detail = details[(place % (details.length + 1)) - 1];
    if (line?.kind !== 'item' || (detail && !line.text.toLowerCase().startsWith(`${detail}:`))) return undefined;
    if (detail) records.at(-1)?.push(unquote(line.text.slice(detail.length + 1).trim()));
    else records.push([unquote(line.text)]);
  }
  if (numbers.length === 0 || numbers.length % (details.length + 1) !== 0) return undefined;
  document.taken.fill(1, section.at, section.end);
  return records;
}

/** Risks, APIs and files, and the quoted notes, as the Markdown writer gives them. */
export function applyClosingSections(document: MarkdownDocument, parsed: ParsedPlan): void {
  const risks = readRecords(document, 'risks', ['mitigation', 'severity']);
  const apis = readRecords(document, 'apis', ['version', 'purpose']);
  const files = readRecords(document, 'files', ['change']);
  if (risks)
    parsed.risks = risks.map(([risk = '', mitigation = '', severity = '']) => ({ risk, mitigation, severity }));
  if (apis)
    parsed.apis = apis.map(([name = '', versionRequirement = '', purpose = '']) => ({
      name,
      versionRequirement,
      purpose,
    }));
  if (files) parsed.files = files.map(([path = '', changeType = '']) => ({ path, changeType }));
  const [section] = sectionsNamed(document, 'notes');
  const notes = section && !document.taken[section.at] ? takeQuotation(document, section.at + 1) : undefined;
  if (!section || notes === undefined) return;
  parsed.notes = notes;
  document.taken[section.at] = 1;
}

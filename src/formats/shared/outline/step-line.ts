// Reads the line that names a step: "- [x] T004 [P] Add the model", "### Task 3: Wire it up".
import { PHASE_WORD, STEP_WORD } from '../steps/references.ts';
import type { Line } from './lines.ts';
import { type Marked, takeLeadingMarks, takeMarks } from './status-marks.ts';

export interface StepLine extends Marked {
  id: string | undefined;
  /** How the id is written: "Task 3", "Phase 2", "T004" or "2.1". */
  style: 'keyword' | 'phase' | 'coded' | 'number' | undefined;
  keyword: string;
  parallel: boolean;
}

const NUMBER = '\\d{1,6}[a-zA-Z]?(?:\\.\\d{1,4}[a-z]?){0,15}';
const CODE = '[A-Z]{1,6}[-_]?\\d{1,6}[a-z]?(?:[.-][A-Z]?\\d{1,4}[a-z]?){0,4}';
const END = '(?![\\p{sc=Latin}\\d])';
const KEYWORD = new RegExp(`^(?:(${STEP_WORD})|(${PHASE_WORD}))`, 'iu');
const AFTER_KEYWORD = new RegExp(
  `^(?: ?#?(\\d{1,4}-\\d{1,4}(?=[:：])|${NUMBER}|${CODE}|[一二三四五六七八九十]{1,3})| ([IVX]{1,4}|[A-Z])(?=\\s?(?:$|[-–—:：.(*])))${END}`,
  'u',
);
const CJK_ORDINAL = /^第([一二三四五六七八九十\d]{1,3})(?:(步)|阶段|階段|段階|部分)/;
const CODED = new RegExp(`^\\[?(${CODE})\\]?${END}`, 'u');
const NUMBERED = new RegExp(`^(${NUMBER})(?:(?<=\\.\\d+[a-z]?)(?=[\\s*:])|(?=[.)、．:：](?!\\d)| [-–—] ))`, 'u');
const LETTERED = /^[A-Z]\.\d{1,3}(?:\.\d{1,3}){0,3}(?=[.):]?\s)/;
/** An ExecPlan dates each entry of its progress: "(2026-03-02 14:00Z) ". */
const TIMESTAMP = /^\(\d{4}-\d\d-\d\d[^()]{0,24}\):? /;
const LINK = /(?<![\w\]!])\[((?:[^[\]]|\[[^[\]]*\]){1,300})\]\((?:[^()\s]|\([^()\s]*\)){1,500}\)/g;
const SEPARATOR = /^[.)、．]?\s*(?:[:：]|[-–—]{1,2}(?=\s)|—)?\s*/;
const OPENING = /^(?:(?:\p{Extended_Pictographic}|\ufe0f|\u200d){1,8}\s*)?(\*\*|__|~~|`(?=[A-Z]+-?\d+`))?/u;
/** Requirements, criteria and the like are numbered too, and so are some products. */
const NOT_A_STEP_CODE =
  /^(?:N?FR|REQ|AC|SC|TC|ADR|CON|SEC|GUD|PAT|ALT|DEP|FILE|TEST|RISK|UTF|SHA|ES|EC|HTTP|ISO|RFC|CVE|GPT|MD|Q|R|V)[-_]?\d|^(?:S3|D3|H[1-6])$/;

function arabic(numeral: string): string {
  if (!/^[一-鿿]/.test(numeral)) return numeral;
  const digit = (char = ''): number => (char ? '一二三四五六七八九'.indexOf(char) + 1 : 0);
  const [tens, ones] = numeral.split('十');
  return String(ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones));
}

type Named = Pick<StepLine, 'id' | 'style' | 'keyword'> & { length: number };

function nameAtStart(text: string): Named | undefined {
  const keyword = KEYWORD.exec(text);
  const after = keyword && AFTER_KEYWORD.exec(text.slice(keyword[0].length));
  if (keyword && after) {
    const id = arabic(after[1] ?? after[2] ?? '');
    const length = keyword[0].length + after[0].length;
    return { id, style: keyword[1] ? 'keyword' : 'phase', keyword: keyword[0].toLowerCase(), length };
  }
  const ordinal = CJK_ORDINAL.exec(text);
  if (ordinal) {
    const style = ordinal[2] ? 'keyword' : 'phase';
    return { id: arabic(ordinal[1] ?? ''), style, keyword: ordinal[2] ? 'step' : 'phase', length: ordinal[0].length };
  }
  const coded = CODED.exec(text);
  if (coded && !NOT_A_STEP_CODE.test(coded[1] ?? '')) {
    return { id: coded[1], style: 'coded', keyword: '', length: coded[0].length };
  }
  const number = NUMBERED.exec(text);
  const id = number?.[1] ?? LETTERED.exec(text)?.[0];
  return id ? { id, style: 'number', keyword: '', length: id.length } : undefined;
}

function takeName(step: StepLine, listNumber: string | undefined): void {
  const opening = OPENING.exec(step.text);
  const emphasis = opening?.[1] ?? '';
  const inner = step.text.slice(opening?.[0].length);
  const name = nameAtStart(step.checkbox ? inner.replace(/^(\d{1,3}) (?=[A-Z][a-z])/, '$1.') : inner);
  if (!name) return;
  let rest = inner.slice(name.length);
  // In a numbered list, "1. S4 upload" and "2. Phase 1 review" start with words of the title.
  if (listNumber && !/^(?:\*\*|__)?\s?[-–—:：]/.test(rest) && !/^T\d{3}/.test(inner)) return;
  if (name.style === 'phase' && listNumber) return;
  let open = emphasis;
  for (let pass = 0; pass < 2; pass++) {
    rest = rest.replace(SEPARATOR, '');
    if (open && rest.startsWith(open)) [rest, open] = [rest.slice(open.length), ''];
  }
  Object.assign(step, { id: name.id, style: name.style, keyword: name.keyword, text: rest });
  takeLeadingMarks(step);
  step.text = open + step.text;
}

export function readStepLine(line: Pick<Line, 'text' | 'number'>): StepLine {
  const style = line.number === undefined ? undefined : 'number';
  const step: StepLine = Object.assign(takeMarks(line.text), {
    id: line.number,
    style,
    keyword: '',
    parallel: false,
  } as const);
  if (step.checkbox && step.text[0] === '(') step.text = step.text.replace(TIMESTAMP, '');
  takeName(step, line.number);
  if (step.text.includes('[P]')) {
    step.parallel = true;
    step.text = step.text.replace(/\*\*\[P\]\*\* ?|\[P\] ?/, '').trim();
  }
  step.parallel ||= PARALLEL_NOTE.test(step.text);
  if (step.checkbox) step.text = step.text.replace(/^(\*\*)?(?:sub-?)?task: ?/i, '$1');
  return step;
}

const BOLD_TITLE = /^(\*\*|__|\*(?=\w))(.{1,200}?)(?:[:：]\1|\1(?:\s?[:：]|\s?[-–—]{1,2}\s|\s?—|(?= \()|$)|(?<=\.)\1)/;
const SENTENCE_END = /(?<!e\.g|i\.e|etc|vs)\. (?=[A-Z])|。/;
const PARALLEL_NOTE = /[([][*_]?(?:can run )?(?:in )?parallel(?: with\b|[*_]?[)\]])/i;

const LONGEST_TITLE = 140;

export function withoutEmphasis(text: string): string {
  if (!/[*_~]/.test(text)) return text;
  return text.replace(/(`[^`]*`)|\*\*|~~/g, '$1').replace(/^(__|[*_])([^*_]+)\1$/, '$2');
}

export function withoutLinks(text: string): string {
  return text.includes('](') ? text.replace(LINK, '$1') : text;
}

function dashOutsideBrackets(text: string): RegExpExecArray | undefined {
  let [depth, inCode] = [0, false];
  for (const mark of text.slice(0, 2 * LONGEST_TITLE).matchAll(/[`()]|\s(?:[-–—―−]|--)\s|—/g)) {
    if (mark[0] === '`') inCode = !inCode;
    else if (inCode) continue;
    else if (mark[0] === '(') depth++;
    else if (mark[0] === ')') depth--;
    else if (depth <= 0 && mark.index > 0) return mark;
  }
  return undefined;
}

/** Splits "Name — what it is about" and "**Name**: what it is about". A long title is cut at its first sentence. */
export function splitTitle(text: string): { title: string; description: string } {
  const parts = (title: string, description: string): { title: string; description: string } => ({
    title: withoutEmphasis(title).trim(),
    description: description.trim(),
  });
  const bold = BOLD_TITLE.exec(text);
  if (bold && !bold[2]?.includes(bold[1] ?? '')) return parts(bold[2] ?? '', text.slice(bold[0].length));
  const dash = dashOutsideBrackets(text);
  if (dash) return parts(text.slice(0, dash.index), text.slice(dash.index + dash[0].length));
  const stop = text.length > LONGEST_TITLE ? SENTENCE_END.exec(text) : null;
  return stop ? parts(text.slice(0, stop.index), text.slice(stop.index + 1)) : parts(text.replace(/[:：]$/, ''), '');
}

// Separates status marks from text, so that ticking a box changes only a step's status.
import type { StepStatus } from '../../../plan/model/schema.ts';
import { unquote } from '../steps/references.ts';
import { fieldOf } from '../text/labels.ts';
import { parseStatus, STATUS_SYMBOL } from '../text/words.ts';
import { cellsOf, type Line } from './lines.ts';

export interface Marked {
  text: string;
  checkbox: boolean;
  status: StepStatus | undefined;
  failure?: string;
  /** The id in "→ pivoted to step 3b". */
  pivot?: string;
}

const WORD =
  'completed?|done|finished|in[ _-]progress|wip|pending|not started|failed|cancell?ed|skipped|已?完成|完了|进行中|進行中';
const DATE = '(?: \\(?\\d{4}-\\d\\d-\\d\\d\\)?)?';
const CHECKBOX = /^\[([ xX✓✔~/>!-]?)\](?![(])(?:\\?\*(?=\s))?\s*/;
const LEADING = new RegExp(`^(?:(${STATUS_SYMBOL})|[[(](${WORD})[\\])])\\s*`, 'iu');
const TRAILING = new RegExp(
  `(?:^|\\s|(?=[✅✔✓（]))(?:[-–—] )?(?:[*_([]{0,3}(${STATUS_SYMBOL})(?: ?[*_([]{0,3}(${WORD})[*_)\\]]{0,3})?[*_)\\]]{0,3}|[*_]{0,2}[([（](${WORD})${DATE}[)\\]）][*_]{0,2}|(?<=[-–—] )[*_]{0,2}(${WORD})[*_]{0,2}(?: \\((?:PR )?#\\d+\\))?|\\*\\*(${WORD})\\*\\*)${DATE}$`,
  'iu',
);
const MAY_TRAIL = /[^\p{L}\d.]$|(?:ed|te|done|progress|wip|ing|-\d\d|[成了中])$/iu;
const FAILURE = /\[FAILED\b[:：\s]*/i;
const PIVOT = /(?:→|-{1,2}>|=>)? ?\(?(?:pivot(?:ed)? to|replaced by) (?:step )?(\d[\w.]{0,20}?)\.?\)?$/i;
const BOX_STATUS: Record<string, StepStatus> = { '': 'pending', ' ': 'pending', '!': 'failed' };

const COMMIT_HASH = / (?:\[checkpoint: \w{7,40}\]|[[(]?(?=[a-f]*\d)[\da-f]{7}[\])]?)$|^\((?=[a-f]*\d)[\da-f]{7}\) /;

function takeTrailing(marked: Marked): boolean {
  const tail = marked.text.slice(-60);
  const match = MAY_TRAIL.test(tail.slice(-10)) ? TRAILING.exec(tail) : null;
  if (!match || match[0].length === marked.text.length) return false;
  const status = parseStatus(match.slice(2).find(Boolean) ?? match[1] ?? '');
  if (marked.status === undefined || marked.status === 'pending') marked.status = status;
  const before = marked.text.slice(0, -match[0].length).trimEnd();
  // "**Title ✅**" keeps its closing bold mark.
  marked.text = match[0].endsWith('**') && before.split('**').length % 2 === 0 ? `${before}**` : before;
  return true;
}

function takeFailure(marked: Marked): void {
  const opening = FAILURE.exec(marked.text);
  const close = marked.text.lastIndexOf(']');
  if (!opening || close < opening.index) return;
  const reason = marked.text.slice(opening.index + opening[0].length, close).trim();
  const before = marked.text.slice(0, opening.index).trimEnd();
  marked.text = `${before.replace(/ ?[-–—]{1,2}$| ?❌$/, '')}${marked.text.slice(close + 1)}`.trim();
  marked.status = 'failed';
  if (reason) marked.failure = unquote(reason);
}

/** Takes a checkbox or status symbol off the start of `marked.text`. */
export function takeLeadingMarks(marked: Marked): void {
  const box = CHECKBOX.exec(marked.text);
  if (box) {
    const mark = box[1] ?? '';
    marked.checkbox = true;
    marked.status = BOX_STATUS[mark] ?? (/[~/>-]/.test(mark) ? 'in_progress' : 'completed');
    marked.text = marked.text.slice(box[0].length);
  }
  const symbol = LEADING.exec(marked.text);
  if (!symbol) return;
  if (marked.status !== 'completed') marked.status = parseStatus(symbol[1] ?? symbol[2] ?? '');
  marked.checkbox ||= /[☐☑☒⬜○◉●]/u.test(symbol[0]);
  marked.text = marked.text.slice(symbol[0].length);
}

/** A step's line without its status marks, and what they said. */
export function takeMarks(text: string): Marked {
  const marked: Marked = { text, checkbox: false, status: undefined };
  takeLeadingMarks(marked);
  const pivot = /pivot|replaced by/i.test(text) ? PIVOT.exec(marked.text.slice(-60)) : null;
  if (pivot && /failed|❌|→|>/i.test(text)) {
    marked.pivot = pivot[1];
    marked.text = marked.text.slice(0, -pivot[0].length).trimEnd();
  }
  takeFailure(marked);
  // Conductor adds a commit hash to each task and phase that it finishes.
  if (marked.status === 'completed' || text.endsWith(']')) {
    marked.text = marked.text.replace(COMMIT_HASH, '');
  }
  if (takeTrailing(marked)) takeTrailing(marked);
  const struck = /^~~([^~]+)~~(.*)$/s.exec(marked.text);
  if (struck) marked.text = `${struck[1]}${struck[2]}`;
  if (struck && marked.status !== 'cancelled') marked.status = 'completed';
  return marked;
}

/** A line of prose as it is kept, or `undefined` where it only reports progress. A cross stays: it often means "do not". */
export function withoutMarks(line: Line): string | undefined {
  const raw = line.raw.trimEnd();
  if (line.kind === 'row') {
    const cells = cellsOf(line).map((cell) => (parseStatus(cell) && !/[❌✗]/u.test(cell) ? '' : cell));
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  }
  if (line.kind !== 'item' && line.kind !== 'heading' && line.kind !== 'text') return raw;
  const field = fieldOf(line.text);
  if (field?.label === 'status' && parseStatus(field.value)) return undefined;
  if (!raw.endsWith(line.text)) return raw;
  const marked = takeMarks(line.text);
  const isReport = marked.status !== 'failed' && marked.status !== 'cancelled' && !marked.pivot;
  return isReport ? raw.slice(0, raw.length - line.text.length) + marked.text : raw;
}

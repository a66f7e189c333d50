// A hunk's lines, numbered and highlighted, and paired for two columns.
import hljs from 'highlight.js/lib/common';
import type { DiffLine, Hunk } from '../../../run/hunks.ts';
import { withChangedWords } from './changed-words.ts';

export interface Row {
  sign: DiffLine['sign'];
  oldLine?: number;
  newLine?: number;
  html: string;
}

/** A longer hunk stays plain, because the library runs on the page's own thread. */
const LONGEST_HIGHLIGHTED = 50_000;
const SPAN_TAG = /<span[^>]*>|<\/span>/g;
const LINE_END = /\r?\n$/;
/** Direction marks and zero-width characters, which can make code read as something that it is not. */
const DECEIVING = /[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

function languageOf(path: string): string {
  const ending = path.split(/[./]/).at(-1) ?? '';
  return hljs.getLanguage(ending) ? ending : 'plaintext';
}

/** Escaped by the library. A span that runs over several lines is closed and opened again on each. */
function highlighted(lines: readonly DiffLine[], path: string): string[] {
  const named = (character: string): string => `‹U+${character.charCodeAt(0).toString(16).toUpperCase()}›`;
  const code = lines.map(({ text }) => text.replace(LINE_END, '').replace(DECEIVING, named)).join('\n');
  const language = code.length > LONGEST_HIGHLIGHTED ? 'plaintext' : languageOf(path);
  const open: string[] = [];
  return hljs
    .highlight(code, { language, ignoreIllegals: true })
    .value.split('\n')
    .map((line) => {
      const start = open.join('');
      for (const [tag] of line.matchAll(SPAN_TAG)) {
        if (tag === '</span>') open.pop();
        else open.push(tag);
      }
      return start + line + '</span>'.repeat(open.length);
    });
}

export function rowsOf({ oldOffset, newOffset, lines }: Hunk, path: string): Row[] {
  const side = (other: string): string[] =>
    highlighted(
      lines.filter(({ sign }) => sign !== other),
      path,
    );
  const [before, after] = [side('+'), side('-')];
  let [oldCount, newCount] = [0, 0];
  const rows = lines.map(({ sign }): Row => {
    const oldLine = sign === '+' ? undefined : oldOffset + ++oldCount;
    const newLine = sign === '-' ? undefined : newOffset + ++newCount;
    return { sign, oldLine, newLine, html: (sign === '-' ? before[oldCount - 1] : after[newCount - 1]) ?? '' };
  });
  for (const [removed, added] of sideBySide(rows))
    if (removed && added && removed !== added) [removed.html, added.html] = withChangedWords(removed.html, added.html);
  return rows;
}

/** Each added line stands beside the removed line that it follows in turn. */
export function sideBySide(rows: readonly Row[]): [Row | undefined, Row | undefined][] {
  const pairs: [Row | undefined, Row | undefined][] = [];
  let unpaired = 0;
  for (const row of rows) {
    const waiting = pairs[unpaired];
    if (row.sign === '+' && waiting) waiting[1] = row;
    else pairs.push([row.sign === '+' ? undefined : row, row.sign === '-' ? undefined : row]);
    if (row.sign !== '-') unpaired = row.sign === '+' ? unpaired + 1 : pairs.length;
  }
  return pairs;
}

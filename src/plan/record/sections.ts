// What a report is made of. The page and the Markdown both show these. In any text, `backticks` mark code.
import type { LineCounts } from '../api/changes.ts';
import { clipped, numeral } from '../text/wording.ts';
import type { Moment } from './track.ts';

/** A text, a list, or a command or output that is shown exactly. */
export type Cell = string | string[] | { code: string };

/** It links to its moment, if it has one. */
export interface Row extends Partial<Moment> {
  cells: Cell[];
}

export interface Section {
  title: string;
  lines: string[];
  table?: { head: string[]; rows: Row[] };
}

export function tabled(title: string, head: string[], rows: Row[], none: string, lines: string[] = []): Section {
  return rows.length > 0 ? { title, lines, table: { head, rows } } : { title, lines: [...lines, none] };
}

export function timeText(at: string | number): string {
  return new Date(at).toISOString().slice(0, 19).replace('T', ' ');
}

/** On one line, and cut at `most` characters without leaving a code span open. */
export function excerpt(text: string, most: number): string {
  const cut = clipped(text.replace(/\s+/g, ' ').trim(), most);
  return cut.endsWith('…') && cut.split('`').length % 2 === 0 ? `${cut}\`` : cut;
}

/** A path or a command within a sentence. */
export function inline(code: string, most = 200): string {
  const text = clipped(code.replace(/[\r\n]+/g, ' ↵ '), most);
  return text === '' || text.includes('`') ? text : `\`${text}\``;
}

export function countsText({ additions, deletions }: LineCounts): string {
  return `+${numeral(additions)} −${numeral(deletions)}`;
}

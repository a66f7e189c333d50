import { answersOf, type Line } from './answers.ts';
import { blockText, exactText, fenced, inlineText } from './markdown-text.ts';
import type { Recording } from './recording.ts';
import { maskedText, reportOf } from './report.ts';
import type { Cell, Row } from './sections.ts';
import type { Moment } from './track.ts';

export interface ReportOptions {
  /** The address of the record's page. Without one, a line only names its event or call. */
  url?: string;
  /** The time up to which an open wait counts. */
  now?: number;
  /** The run's changes, for a report with code. */
  patch?: string;
}

function reference({ seq, call }: Partial<Moment>, url: string | undefined): string {
  if (seq === undefined) return '';
  const name = call ? `call ${call}` : `event ${seq}`;
  return url ? `[${name}](${url.replace(/[()\s<>|]/g, percentEncoded)}?at=${seq}${call ? `&call=${call}` : ''})` : name;
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

function cellText(cell: Cell): string {
  if (typeof cell === 'string') return inlineText(cell);
  return Array.isArray(cell) ? cell.map(inlineText).join('; ') : exactText(cell.code);
}

function tableText(head: string[], rows: Row[], url: string | undefined): string {
  const isLinked = rows.some(({ seq }) => seq !== undefined);
  const names = isLinked ? [...head, 'Replay'] : head;
  const cells = rows.map((row) => [...row.cells.map(cellText), ...(isLinked ? [reference(row, url)] : [])]);
  return [names, names.map(() => '---'), ...cells].map((line) => `| ${line.join(' | ')} |`).join('\n');
}

/** `masked` is how many secrets were hidden, or null where none was looked for. */
export function reportMarkdown(recording: Recording, masked: number | null, options: ReportOptions = {}): string {
  const { url, now, patch } = options;
  const item = (line: Line): string => `- ${blockText(line.text)}${line.seq ? ` (${reference(line, url)})` : ''}`;
  const blocks = [`# Post-mortem: ${inlineText(recording.last.content.fields.title)}`];
  for (const { question, lines } of answersOf(recording, now))
    blocks.push(`**${question}**`, lines.map(item).join('\n'));
  if (masked !== null) blocks.push(maskedText(masked));
  for (const { title, lines, table } of reportOf(recording, now)) {
    blocks.push(`## ${title}`, ...lines.map(blockText));
    if (table) blocks.push(tableText(table.head, table.rows, url));
  }
  if (patch) blocks.push('## Patch', fenced(patch, 'diff'));
  return `${blocks.join('\n\n')}\n`;
}

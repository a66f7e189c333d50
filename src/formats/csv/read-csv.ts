import Papa from 'papaparse';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { readTableSteps, type TableRow, tableOf } from '../shared/outline/task-table.ts';
import { implyListOrder } from '../shared/steps/implied-order.ts';
import { lineAt, unreadable } from '../shared/text/errors.ts';
import { labelOf } from '../shared/text/labels.ts';

/** A sheet often has a title and a blank row above its header. */
const MOST_ROWS_ABOVE = 8;
const BAD_QUOTE = 'a quoted cell is never closed. Add the closing quote.';
const HEADING_MARK_OR_QUOTE = /^#+ |"/g;
const MARKDOWN_LINE = /^\s*(?:[|*-] |#+ )/;
const LIST_OR_FENCE = /^\s*(?:[-*] |\d+[.)] |```)/;

/** People type `1, "Add a, b"` or `1,"Save" button`, which Papa Parse does not take. Moves the quotes to the cell's edges. */
function withStrictQuotes(text: string, separator: string): string {
  const quotedCell = new RegExp(`(^|${separator}) *"([^"]*(?:""[^"]*)*)"(?!")([^${separator}\\n]*)`, 'gm');
  return text.replace(quotedCell, (_, start, quoted, rest) => `${start}"${quoted}${rest.replaceAll('"', '""')}"`);
}

function parseRows(text: string, delimiter: string, firstLine: number): TableRow[] {
  const csv = withStrictQuotes(text, delimiter);
  const { data, errors } = Papa.parse<string[]>(`${csv}\n`, { delimiter, newline: '\n' });
  const [error] = errors;
  if (error) throw unreadable(firstLine + lineAt(csv, error.index ?? 0) - 1, BAD_QUOTE);
  let nextLine = firstLine;
  const rows = data.map((cells) => {
    const line = nextLine;
    nextLine += cells.join().split('\n').length;
    return { cells: cells.map((cell) => cell.trim()), line };
  });
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function separatorOf(header: string): string | undefined {
  if (header.length > 20_000 || MARKDOWN_LINE.test(header)) return undefined;
  return ['\t', ',', ';'].find((separator) => {
    const names = header.split(separator).map((name) => name.replaceAll('"', '').trim());
    const labels = names.map((name) => (name.length > 60 ? undefined : labelOf(name)));
    const isNamed = labels.includes('title') || labels.includes('description');
    const isSentence = names.some((name) => /[.:!]$/.test(name) && name.length > 5) || header.includes(`${separator} `);
    return names.length > 1 && isNamed && (labels.filter(Boolean).length > 1 || !isSentence);
  });
}

/** Reads a CSV or TSV file, which it knows by a header row that names a column of tasks. */
export function readCsv(text: string): ParsedPlan | undefined {
  const top = text.split('\n', MOST_ROWS_ABOVE);
  const headerAt = top.findIndex(separatorOf);
  const separator = separatorOf(top[headerAt] ?? '');
  const above = top.slice(0, headerAt);
  if (!separator || above.some((line) => LIST_OR_FENCE.test(line))) return undefined;
  const start = above.reduce((length, line) => length + line.length + 1, 0);
  const [header, ...rows] = parseRows(text.slice(start), separator, headerAt + 1);
  if (!header || !rows.some(({ cells }) => cells.length > 1)) return undefined;
  // Data tools save a column of whole numbers as "1.0"; beside "1.1" that is an id of its own.
  if (!rows.some(({ cells }) => cells.some((cell) => /^\d+\.[1-9]$/.test(cell)))) {
    for (const row of rows) row.cells = row.cells.map((cell) => cell.replace(/^(\d+)\.0$/, '$1'));
  }
  const stated = readTableSteps([tableOf(header.cells, rows)]);
  stated.apply();
  const { steps } = stated;
  if (!steps.some((step) => step.dependsOn?.length)) {
    for (const step of steps) delete step.dependsOn;
    implyListOrder(steps);
  }
  const textOf = (line: string): string =>
    line.split(separator).filter(Boolean).join(' ').replace(HEADING_MARK_OR_QUOTE, '');
  const [title, ...notes] = above.map((line) => textOf(line).trim()).filter((line) => line && !line.startsWith('sep='));
  return {
    format: 'csv',
    native: false,
    partial: false,
    steps,
    ...(title && { title }),
    ...(notes[0] && { notes: notes.join('\n\n') }),
  };
}

import type { ParsedPlan } from '../plan/model/parsed-plan.ts';
import { implyListOrder } from './implied-order.ts';
import { labelOf } from './labels.ts';
import { type Row, readTableSteps, tableOf } from './table.ts';
import { unreadable } from './unreadable.ts';

/** A sheet often has a title and a blank row above its header. */
const MOST_ROWS_ABOVE = 8;

function closingQuote(text: string, open: number): number {
  let close = text.indexOf('"', open + 1);
  while (close !== -1 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  return close;
}

function parseRows(text: string, separator: string, firstLine: number): Row[] {
  const rows: Row[] = [{ cells: [], line: firstLine }];
  const cellEnd = new RegExp(`[${separator}\\n]|$`, 'g');
  for (let [at, line] = [0, firstLine]; at <= text.length; at++) {
    while (text[at] === ' ') at++;
    const close = text[at] === '"' ? closingQuote(text, at) : at - 1;
    if (text[at] === '"' && close === -1)
      throw unreadable(line, 'a quoted cell is never closed. Add the closing quote.');
    const quoted = text.slice(at + 1, Math.max(close, 0)).replaceAll('""', '"');
    cellEnd.lastIndex = close + 1;
    at = cellEnd.exec(text)?.index ?? text.length;
    rows.at(-1)?.cells.push((quoted + text.slice(close + 1, at)).trim());
    line += quoted.split('\n').length - 1;
    if (text[at] === '\n') rows.push({ cells: [], line: ++line });
  }
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function separatorOf(header: string): string | undefined {
  if (header.length > 20_000 || /^\s*(?:[|*-] |#+ )/.test(header)) return undefined;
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
  if (!separator || above.some((line) => /^\s*(?:[-*] |\d+[.)] |```)/.test(line))) return undefined;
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
  const [title, ...notes] = above
    .map((line) =>
      line
        .split(separator)
        .filter(Boolean)
        .join(' ')
        .replace(/^#+ |"/g, '')
        .trim(),
    )
    .filter((line) => line && !line.startsWith('sep='));
  return {
    format: 'csv',
    native: false,
    partial: false,
    steps,
    ...(title && { title }),
    ...(notes[0] && { notes: notes.join('\n\n') }),
  };
}

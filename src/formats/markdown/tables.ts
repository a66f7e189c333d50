import type { MarkdownDocument } from '../shared/outline/document.ts';
import { cellsOf } from '../shared/outline/lines.ts';
import { readStepLine, withoutEmphasis } from '../shared/outline/step-line.ts';
import {
  applySafeguardCells,
  cellUnder,
  statesDependencies,
  type Table,
  tableOf,
} from '../shared/outline/task-table.ts';
import { labelOf } from '../shared/text/labels.ts';
import { parseStatus } from '../shared/text/words.ts';
import type { Reading } from './step-bodies.ts';

export interface MarkdownTable extends Table {
  at: number;
  end: number;
  /** It refers to steps that are defined elsewhere in the file. */
  repeats: boolean;
}

const DIVIDER = /^[|:\s-]+$/;

export function tablesOf({ lines, blocks }: MarkdownDocument): MarkdownTable[] {
  const tables: MarkdownTable[] = [];
  const listed = new Uint8Array(lines.length);
  for (const block of blocks) if (block.guards && block.repeats) listed.fill(1, block.at, block.end);
  for (let at = 0; at < lines.length; at++) {
    const [header, divider] = [lines[at], lines[at + 1]?.text ?? ''];
    if (!header?.text.includes('|') || header.kind === 'code' || !divider.includes('|') || !DIVIDER.test(divider))
      continue;
    const rows: Table['rows'] = [];
    let end = at + 2;
    for (let row = lines[end]; row?.text.includes('|') && row.kind !== 'code'; row = lines[++end]) {
      rows.push({ cells: cellsOf(row), line: end + 1 });
    }
    const names = cellsOf(header);
    if (names.length <= 100) tables.push({ ...tableOf(names, rows), at, end, repeats: listed[at] === 1 });
    at = end - 1;
  }
  return tables;
}

/** The tables whose rows are tasks. `ordered` asks for those with a column of dependencies. */
export function taskTables(tables: readonly MarkdownTable[], ordered: boolean): MarkdownTable[] {
  const filled = tables.filter((table) => table.labels.includes('title') && table.rows.length > 0);
  // A table under "Irreversible steps" holds steps only where it carries on a table of the same columns.
  const headers = new Set(filled.flatMap((table) => (table.repeats ? [] : table.header.join())));
  const named = filled.filter((table) => headers.has(table.header.join()));
  const listsTasks = ({ header }: Table): boolean =>
    header.some((name) => /\b(?:task|step|action)|任务|タスク/i.test(name) && labelOf(name));
  const [first] = named.filter((table) =>
    ordered ? statesDependencies(table) && (table.labels.includes('id') || listsTasks(table)) : listsTasks(table),
  );
  return named.filter((table) => table.header.join() === first?.header.join());
}

/** A table that repeats the steps gives their dependencies and statuses. */
export function applyStepTables(tables: readonly MarkdownTable[], { steps, stated }: Reading): void {
  const { index } = stated;
  for (const table of tables) {
    const keys = (['id', 'title', 'group'] as const).filter((label) => table.labels.includes(label));
    if (keys.length === 0 && !statesDependencies(table)) continue;
    for (const row of table.rows) {
      const name = withoutEmphasis(keys[0] ? cellUnder(table, row, keys[0]) : (row.cells[0] ?? ''));
      const phase =
        keys[0] === 'group' || (keys[0] === 'id' && !keys.includes('title') && keys.includes('group')) ? 'phase ' : '';
      const head = readStepLine({ text: name, number: undefined });
      const leadingId = head.style === 'phase' ? `phase ${head.id}` : phase + (head.id ?? name.split(/[\s:]/, 1)[0]);
      const position = index.byTitle(name) ?? index.read(leadingId).refs[0];
      const step = typeof position === 'number' ? steps[position] : undefined;
      if (!step || typeof position !== 'number') continue;
      for (const label of ['dependsOn', 'dependencies'] as const) {
        const found = table.labels.includes(label) ? index.read(cellUnder(table, row, label), position) : undefined;
        if (found && (found.refs.length > 0 || found.rest.length === 0)) stated.add(position, found.refs);
      }
      stated.link([position], index.read(cellUnder(table, row, 'blocks')).refs);
      // "# | Name | Status" may number anything, so a status needs the step's title or a column of tasks.
      const isSameStep =
        index.byTitle(cellUnder(table, row, 'title')) === position || /task|step|phase/i.test(table.header.join());
      const status = isSameStep ? parseStatus(cellUnder(table, row, 'status')) : undefined;
      if (isSameStep) applySafeguardCells(table, row, step);
      if (status && (step.status ?? 'pending') === 'pending') step.status = status;
    }
  }
}

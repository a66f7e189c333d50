// A table of tasks, whether from a spreadsheet or from Markdown.
import { LIMITS, tooManySteps } from '../../../plan/model/limits.ts';
import type { ParsedStep } from '../../../plan/model/parsed-plan.ts';
import { StatedDependencies } from '../steps/dependencies.ts';
import { StepIndex } from '../steps/references.ts';
import { applyField } from '../steps/step-fields.ts';
import { paragraphs } from '../text/json-values.ts';
import { type Label, labelOf } from '../text/labels.ts';
import { asksForPerson, marksIrreversible } from '../text/safeguards.ts';
import { isYes, parseStatus } from '../text/words.ts';
import { readStepLine, withoutEmphasis } from './step-line.ts';

export interface TableRow {
  cells: string[];
  line: number;
}

export interface Table {
  header: string[];
  labels: (Label | undefined)[];
  rows: TableRow[];
}

const BARE_ID = /^[A-Za-z]{0,8}[-_]?\d[\w.-]{0,20}$/;

const LINK_TYPE_AND_LAG = /(?<=\d)(?:FS|SS|FF|SF)(?:[+-][\d.]+ ?\w+)?/g;
const IDS_WITHOUT_COMMAS = /^[A-Z]*[\d.]+(?:[ |][A-Z]*[\d.]+)+$/;

export function tableOf(header: string[], rows: TableRow[]): Table {
  const labels = header.map((name) => (name.length > 60 ? undefined : labelOf(name)));
  // "Task | Description" often holds the id under "Task".
  const named = labels.indexOf('title');
  const holdsIds = rows.length > 0 && rows.every(({ cells }) => BARE_ID.test(withoutEmphasis(cells[named] ?? '')));
  if (holdsIds && !labels.includes('id')) labels[named] = 'id';
  const described = labels.indexOf('description');
  if (!labels.includes('title') && described !== -1) labels[described] = 'title';
  return { header, rows, labels: labels.map((label, at) => (labels.indexOf(label) === at ? label : undefined)) };
}

export function cellUnder({ labels }: Table, { cells }: TableRow, label: Label): string {
  return cells[labels.indexOf(label)] ?? '';
}

export function statesDependencies({ labels }: Table): boolean {
  return labels.includes('dependsOn') || labels.includes('dependencies');
}

export function statesSafeguards({ labels }: Table): boolean {
  return labels.some((label) => /^(?:(?:ir)?reversible|confirmation|rollback|risk)$/.test(label ?? ''));
}

/** A status column, or a "Done" column of ticks, TRUE or dates. */
function statusIn(cell: string, header: string): ParsedStep['status'] {
  if (!/^\W*(?:done|completed)/i.test(header)) return parseStatus(cell);
  return parseStatus(cell) ?? (isYes(cell) ? 'completed' : 'pending');
}

/** Marks the step if a column such as "Reversible" or "Needs approval" says so. */
export function applySafeguardCells({ labels }: Table, { cells }: TableRow, step: ParsedStep): void {
  const fields = labels.flatMap((label, at) => (label && label !== 'title' ? { label, value: cells[at] ?? '' } : []));
  if (fields.some(asksForPerson)) step.irreversible = true;
  else if (fields.some(marksIrreversible)) step.irreversible ??= true;
}

/** Normalises a cell of dependencies: "3FS+2d" from a project tool, ids on separate lines, or "1 2". */
function commaSeparated(cell: string, label: Label): string {
  const text = label === 'dependsOn' ? cell.replace(LINK_TYPE_AND_LAG, '').replaceAll('\n', ', ') : cell;
  return IDS_WITHOUT_COMMAS.test(text) ? text.replace(/[ |]/g, ', ') : text;
}

function applyRow(table: Table, row: TableRow, step: ParsedStep, position: number, stated: StatedDependencies): void {
  const details = row.cells.map((value, column) => {
    const [label, header = ''] = [table.labels[column], table.header[column]];
    const status = label === 'status' ? statusIn(value, header) : undefined;
    if (status) step.status = status;
    if (label === 'id' || label === 'title' || label === 'group' || status) return undefined;
    if (label === 'description') return value;
    const isList = label === 'dependsOn' || label === 'dependencies';
    if (!value && !isList) return undefined;
    const isField = label && (label !== 'doneWhen' || /done/i.test(header));
    const text = isList ? commaSeparated(value, label) : value;
    const isApplied = isField && applyField(step, position, { label, value: text }, stated);
    return isApplied ? undefined : `${header ? `**${withoutEmphasis(header)}:** ` : ''}${value}`;
  });
  const description = paragraphs(details);
  if (description) step.description = description;
  applySafeguardCells(table, row, step);
}

/** One step a row, with a group for each value in a "Phase" column. */
export function readTableSteps(tables: readonly Table[]): StatedDependencies {
  const count = tables.reduce((sum, { rows }) => sum + rows.length, 0);
  if (count > LIMITS.steps) throw tooManySteps(count);
  const steps: ParsedStep[] = [];
  const groups = new Map<string, number>();
  const positionOfId = new Map<string, number>();
  const placed = tables.flatMap((table) => {
    let group = '';
    return table.rows.map((row) => {
      // A merged cell is saved with its value in the first row only.
      group = withoutEmphasis(cellUnder(table, row, 'group')) || group;
      if (group && !groups.has(group)) groups.set(group, steps.push({ title: group, line: row.line }) - 1);
      const ownId = withoutEmphasis(cellUnder(table, row, 'id')).replace(/^#|\.$/g, '');
      const name = cellUnder(table, row, 'title').replace(/\s+/g, ' ');
      const head = readStepLine({ text: name, number: ownId || undefined });
      const step: ParsedStep = {
        title: withoutEmphasis(head.text) || name || ownId || 'Untitled step',
        line: row.line,
      };
      const id = ownId ? ownId.replace(/^(?:task|step) /i, '') : head.id;
      const parent = positionOfId.get(/^(.+)\.\d+$/.exec(id ?? '')?.[1] ?? '') ?? groups.get(group);
      if (id) positionOfId.set(id, steps.length);
      if (id) step.id = id;
      if (head.status) step.status = head.status;
      if (parent !== undefined) step.parent = parent;
      return { table, row, step, position: steps.push(step) - 1 };
    });
  });
  const index = new StepIndex(steps);
  if (positionOfId.size === 0) for (const [at, { position }] of placed.entries()) index.alias(String(at + 1), position);
  const stated = new StatedDependencies(steps, index);
  for (const { table, row, step, position } of placed) applyRow(table, row, step, position, stated);
  return stated;
}

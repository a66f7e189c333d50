import { warning } from '../../plan/checks/step-findings.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { parseFlowchart } from '../mermaid/flowchart.ts';
import { flowchartPlan } from '../mermaid/read-mermaid.ts';
import type { MarkdownDocument } from '../shared/outline/document.ts';
import { fenceText } from '../shared/outline/lines.ts';
import { markListedSafeguards, markSafeguardsIn } from '../shared/outline/listed-safeguards.ts';
import type { TextBlock } from '../shared/outline/outline.ts';
import { readTableSteps, statesSafeguards } from '../shared/outline/task-table.ts';
import { StatedDependencies } from '../shared/steps/dependencies.ts';
import { implyListOrder, leavesOrderUnstated } from '../shared/steps/implied-order.ts';
import { StepIndex } from '../shared/steps/references.ts';
import { paragraphs } from '../shared/text/json-values.ts';
import { plainSteps, structuredSteps } from './choose-steps.ts';
import { applyChecklistStatuses, applyFlowcharts, applyOrderSentences } from './cross-references.ts';
import { dialectOf, implyOrder } from './dialects.ts';
import {
  applyClosingSections,
  applyFlags,
  applyIdLines,
  applyReplacements,
  type NativeSteps,
  nativeSteps,
} from './native.ts';
import { applyPlanFields, notesOf } from './plan-fields.ts';
import { applyStepBodies, type Reading } from './step-bodies.ts';
import { type StepTree, stepTreeOf } from './step-tree.ts';
import { applyStepTables, type MarkdownTable, tablesOf, taskTables } from './tables.ts';

function startReading(document: MarkdownDocument, tree: StepTree, native: boolean): Reading {
  if (native) applyIdLines({ document, ...tree });
  const index = new StepIndex(tree.steps);
  tree.blocks.forEach(({ head }, position) => {
    const step = tree.steps[position];
    if (head.style === 'phase') index.alias(`phase-${head.id}`, position);
    else if (!native && head.id && head.id !== step?.id) index.alias(`${step?.parent}/${head.id}`, position);
  });
  return { ...tree, document, native, stated: new StatedDependencies(tree.steps, index) };
}

function readBlocks(
  document: MarkdownDocument,
  picked: TextBlock[],
  tables: MarkdownTable[],
  native?: NativeSteps,
): ParsedPlan {
  const reading = startReading(document, stepTreeOf(document, picked, !!native), !!native);
  const { steps, stated, blocks } = reading;
  const format = dialectOf(reading);
  const parsed: ParsedPlan = { format, native: !!native, partial: !!native?.partial, steps };
  applyStepBodies(reading);
  applyReplacements(reading, native?.section);
  applyFlags(reading, parsed);
  if (native) {
    document.taken[native.section.at] = 1;
    applyClosingSections(document, parsed);
    markSafeguardsIn([parsed.notes, ...(parsed.risks ?? []).map(({ risk }) => risk)], parsed);
  }
  applyChecklistStatuses(reading);
  applyStepTables(tables, reading);
  markListedSafeguards(document, reading.blocks, stated.index, parsed);
  // spec-kit's sentences about phases only restate its template's order, which is implied below.
  applyOrderSentences(
    reading,
    (ref) => format !== 'spec-kit' || typeof ref !== 'number' || blocks[ref]?.head.style !== 'phase',
  );
  applyFlowcharts(reading);
  stated.apply();
  if (!parsed.partial) implyOrder(reading, format);
  return parsed;
}

function readTables(document: MarkdownDocument, tables: MarkdownTable[]): ParsedPlan {
  const stated = readTableSteps(tables);
  const { steps } = stated;
  const reading: Reading = { document, blocks: [], steps, stated, native: false };
  for (const { at, end } of tables) document.taken.fill(1, at, end);
  const parsed: ParsedPlan = { format: 'table', native: false, partial: false, steps };
  applyFlags(reading, parsed);
  applyStepTables(
    tablesOf(document).filter((table) => !document.taken[table.at] && statesSafeguards(table)),
    reading,
  );
  markListedSafeguards(document, reading.blocks, stated.index, parsed);
  applyOrderSentences(reading, () => true);
  applyFlowcharts(reading);
  stated.apply();
  if (leavesOrderUnstated(steps)) implyListOrder(steps);
  return parsed;
}

function readLoneFlowchart(document: MarkdownDocument): ParsedPlan | undefined {
  for (const fence of document.fences) {
    const chart = parseFlowchart(fenceText(document.lines, fence), fence.open + 2);
    if (!chart?.arrows.length && !chart?.comments.length) continue;
    document.taken.fill(1, fence.open, fence.close + 1);
    const parsed = flowchartPlan(chart);
    markSafeguardsIn([notesOf(document)], parsed);
    return parsed;
  }
  return undefined;
}

function withPlanFields(document: MarkdownDocument, parsed: ParsedPlan): ParsedPlan {
  applyPlanFields(document, parsed);
  const notes = paragraphs([parsed.notes, notesOf(document)]);
  return notes && !parsed.partial ? { ...parsed, notes } : parsed;
}

/** Reads a file that marks its steps with ids, checkboxes, phases or numbers. */
export function readStructuredMarkdown(document: MarkdownDocument): ParsedPlan | undefined {
  const tables = tablesOf(document);
  const native = nativeSteps(document);
  const picked = native?.picked ?? structuredSteps(document, document.lines);
  const ordered = taskTables(tables, true);
  const listed = ordered.length > 0 ? ordered : taskTables(tables, false);
  const rows = listed.reduce((count, table) => count + table.rows.length, 0);
  // Tables of tasks under phase headings are the steps; one table that sums up the headings is not.
  const arePhases = picked?.every(
    ({ head, kind }) => head.style === 'phase' || (kind === 'heading' && head.style === 'number'),
  );
  const hasOrder = ordered.length > 0;
  const outrankPicked = arePhases ? listed.length > 1 || hasOrder : hasOrder && !picked?.[0]?.head.id;
  const tablesAreSteps = picked ? rows > picked.length && outrankPicked : hasOrder;
  if (!native && tablesAreSteps) return withPlanFields(document, readTables(document, listed));
  return picked && withPlanFields(document, readBlocks(document, picked, tables, native));
}

/** Reads any other text: a table, a flowchart, a plain list or sections, and at worst prose, as one step. */
export function readPlainMarkdown(document: MarkdownDocument): ParsedPlan {
  const tables = tablesOf(document);
  const listed = taskTables(tables, false);
  if (listed.length > 0) return withPlanFields(document, readTables(document, listed));
  const picked = plainSteps(document);
  const isThin = document.lines.filter((line) => line.kind === 'item' || line.kind === 'text').length <= 6;
  const chart = !picked || isThin ? readLoneFlowchart(document) : undefined;
  if (chart || picked) return withPlanFields(document, chart ?? readBlocks(document, picked ?? [], tables));

  return readAsOneStep(document);
}

function readAsOneStep(document: MarkdownDocument): ParsedPlan {
  const empty: ParsedPlan = { format: 'prose', native: false, partial: false, steps: [] };
  const { notes = '', ...parsed } = withPlanFields(document, empty);
  const opening = notes
    .slice(0, 200)
    .split(/\n|[.!?。] /, 1)[0]
    ?.replace(/^[#>*\s-]+/, '');
  const title = parsed.title || parsed.goal || opening || 'Carry out the plan';
  const message = 'No steps were found, so the whole text is reviewed as one step.';
  return {
    ...parsed,
    steps: [{ title, description: notes, line: 1 }],
    findings: [warning('prose_only', message, 'Write the work as a numbered list, one action an item.')],
  };
}

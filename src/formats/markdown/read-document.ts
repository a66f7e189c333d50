import { warning } from '../../plan/checks/step-findings.ts';
import { LIMITS, tooManySteps } from '../../plan/model/limits.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { Problem } from '../../plan/model/problem.ts';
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
import { type Choice, chooseSteps, markedSeries } from './choose-steps.ts';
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
import { applyStepTables, type MarkdownTable, tablesOf } from './tables.ts';

export const AS_ONE_STEP = 'whole';

const PROSE_ONLY = warning(
  'prose_only',
  'No steps were found, so the whole text is reviewed as one step.',
  'Write the work as a numbered list, one action an item.',
);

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
  if (picked.length > LIMITS.steps) throw tooManySteps(picked.length);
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

function readChoice(document: MarkdownDocument, tables: MarkdownTable[], choice: Choice): ParsedPlan {
  const read =
    choice.blocks.length > 0 ? readBlocks(document, choice.blocks, tables) : readTables(document, choice.tables);
  if (choice.doubt) read.findings = [choice.doubt, ...(read.findings ?? [])];
  return withPlanFields(document, read);
}

/** Reads a file that marks its steps with ids, checkboxes, phases or numbers. */
export function readStructuredMarkdown(document: MarkdownDocument): ParsedPlan | undefined {
  const tables = tablesOf(document);
  const native = nativeSteps(document);
  if (native) return withPlanFields(document, readBlocks(document, native.picked, tables, native));
  const marked = markedSeries(document, tables);
  const choice = marked && chooseSteps(document, tables, marked);
  return choice && readChoice(document, tables, choice);
}

/** Reads any other text: a table, a flowchart, a plain list or sections, and at worst prose, as one step. */
export function readPlainMarkdown(document: MarkdownDocument): ParsedPlan {
  const tables = tablesOf(document);
  const choice = chooseSteps(document, tables, undefined);
  const isThin = document.lines.filter((line) => line.kind === 'item' || line.kind === 'text').length <= 6;
  const chart = !choice || (isThin && choice.tables.length === 0) ? readLoneFlowchart(document) : undefined;
  if (chart) return withPlanFields(document, chart);
  return choice ? readChoice(document, tables, choice) : { ...readAsOneStep(document), findings: [PROSE_ONLY] };
}

/** Reads the text as a reviewer chose to. */
export function readAsPicked(document: MarkdownDocument, reading: string): ParsedPlan {
  if (reading === AS_ONE_STEP) return readAsOneStep(document);
  const tables = tablesOf(document);
  const choice = chooseSteps(document, tables, markedSeries(document, tables), reading);
  if (!choice) throw new Problem('invalid_request', 'The text has no such reading. List its readings again.');
  return readChoice(document, tables, choice);
}

function readAsOneStep(document: MarkdownDocument): ParsedPlan {
  const empty: ParsedPlan = { format: 'prose', native: false, partial: false, steps: [] };
  const { notes = '', ...parsed } = withPlanFields(document, empty);
  const opening = notes
    .slice(0, 200)
    .split(/\n|[.!?。] /, 1)[0]
    ?.replace(/^[#>*\s-]+/, '');
  const title = parsed.title || parsed.goal || opening || 'Carry out the plan';
  return { ...parsed, steps: [{ title, description: notes, line: 1 }] };
}

import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { StatedDependencies } from '../dependencies.ts';
import { implyListOrder, leavesOrderUnstated } from '../implied-order.ts';
import { paragraphs } from '../json/values.ts';
import { parseFlowchart } from '../mermaid/flowchart.ts';
import { flowchartPlan } from '../mermaid/read-mermaid.ts';
import { StepIndex } from '../references.ts';
import { readTableSteps, statesSafeguards } from '../table.ts';
import { plainSteps, shapedSteps } from './choose-steps.ts';
import type { MarkdownDocument } from './document.ts';
import { familyOf, implyOrder } from './families.ts';
import { fenceText } from './lines.ts';
import { readListedSafeguards, readSafeguardsBeside } from './listed-safeguards.ts';
import {
  type NativeSteps,
  nativeSteps,
  readClosingSections,
  readFlags,
  readIdLines,
  readReplacements,
} from './native.ts';
import type { Block } from './outline.ts';
import { notesOf, readPlanFields } from './plan-fields.ts';
import { readFlowcharts, readOrderSentences, readRepeats } from './stated-elsewhere.ts';
import { type Reading, readStepBodies } from './step-bodies.ts';
import { type StepTree, stepTreeOf } from './step-tree.ts';
import { type MarkdownTable, readTablesAboutSteps, tablesOf, taskTables } from './tables.ts';

function startReading(document: MarkdownDocument, tree: StepTree, native: boolean): Reading {
  if (native) readIdLines({ document, ...tree });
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
  picked: Block[],
  tables: MarkdownTable[],
  native?: NativeSteps,
): ParsedPlan {
  const reading = startReading(document, stepTreeOf(document, picked, !!native), !!native);
  const { steps, stated, blocks } = reading;
  const format = familyOf(reading);
  const draft: ParsedPlan = { format, native: !!native, partial: !!native?.partial, steps };
  readStepBodies(reading);
  readReplacements(reading, native?.section);
  readFlags(reading, draft);
  if (native) {
    document.taken[native.section.at] = 1;
    readClosingSections(document, draft);
    readSafeguardsBeside([draft.notes, ...(draft.risks ?? []).map(({ risk }) => risk)], draft);
  }
  readRepeats(reading);
  readTablesAboutSteps(tables, reading);
  readListedSafeguards(reading, draft);
  // spec-kit's sentences about phases only restate its template's order, which is implied below.
  readOrderSentences(
    reading,
    (ref) => format !== 'spec-kit' || typeof ref !== 'number' || blocks[ref]?.head.style !== 'phase',
  );
  readFlowcharts(reading);
  stated.apply();
  if (!draft.partial) implyOrder(reading, format);
  return draft;
}

function readTables(document: MarkdownDocument, tables: MarkdownTable[]): ParsedPlan {
  const stated = readTableSteps(tables);
  const { steps } = stated;
  const reading: Reading = { document, blocks: [], steps, stated, native: false };
  for (const { at, end } of tables) document.taken.fill(1, at, end);
  const draft: ParsedPlan = { format: 'table', native: false, partial: false, steps };
  readFlags(reading, draft);
  readTablesAboutSteps(
    tablesOf(document).filter((table) => !document.taken[table.at] && statesSafeguards(table)),
    reading,
  );
  readListedSafeguards(reading, draft);
  readOrderSentences(reading, () => true);
  readFlowcharts(reading);
  stated.apply();
  if (leavesOrderUnstated(steps)) implyListOrder(steps);
  return draft;
}

function readLoneFlowchart(document: MarkdownDocument): ParsedPlan | undefined {
  for (const fence of document.fences) {
    const chart = parseFlowchart(fenceText(document.lines, fence), fence.open + 2);
    if (!chart?.arrows.length && !chart?.comments.length) continue;
    document.taken.fill(1, fence.open, fence.close + 1);
    const draft = flowchartPlan(chart);
    readSafeguardsBeside([notesOf(document)], draft);
    return draft;
  }
  return undefined;
}

function withPlanFields(document: MarkdownDocument, draft: ParsedPlan): ParsedPlan {
  readPlanFields(document, draft);
  const notes = paragraphs([draft.notes, notesOf(document)]);
  return notes && !draft.partial ? { ...draft, notes } : draft;
}

/** Reads a file whose steps have a clear shape. */
export function readShapedMarkdown(document: MarkdownDocument): ParsedPlan | undefined {
  const tables = tablesOf(document);
  const native = nativeSteps(document);
  const picked = native?.picked ?? shapedSteps(document, document.lines);
  const ordered = taskTables(tables, true);
  const listed = ordered.length > 0 ? ordered : taskTables(tables, false);
  const rows = listed.reduce((count, table) => count + table.rows.length, 0);
  // Tables of tasks under phase headings are the steps; one table that sums up the headings is not.
  const arePhases = picked?.every(
    ({ head, kind }) => head.style === 'phase' || (kind === 'heading' && head.style === 'number'),
  );
  const tablesWin =
    !native &&
    (picked
      ? rows > picked.length &&
        (arePhases ? listed.length > 1 || ordered.length > 0 : ordered.length > 0 && !picked[0]?.head.id)
      : ordered.length > 0);
  if (tablesWin) return withPlanFields(document, readTables(document, listed));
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

  const { notes = '', ...draft } = withPlanFields(document, {
    format: 'prose',
    native: false,
    partial: false,
    steps: [],
  });
  const opening = notes
    .slice(0, 200)
    .split(/\n|[.!?。] /, 1)[0]
    ?.replace(/^[#>*\s-]+/, '');
  const title = draft.title || draft.goal || opening || 'Carry out the plan';
  const message = 'No steps were found, so the whole text is reviewed as one step.';
  return {
    ...draft,
    steps: [{ title, description: notes, line: 1 }],
    findings: [
      {
        code: 'prose_only',
        severity: 'warning',
        message,
        remedy: 'Write the work as a numbered list, one action an item.',
      },
    ],
  };
}

import type { PlanDraft } from '../../plan/draft.ts';
import { StatedDependencies } from '../dependencies.ts';
import { implyListOrder, leavesOrderUnstated } from '../implied-order.ts';
import { StepIndex } from '../references.ts';
import { plainSteps, shapedSteps } from './choose-steps.ts';
import { type MarkdownDocument, parseDocument } from './document.ts';
import { nativeSteps, readClosingSections, readFlags, readIdLines, readReplacements } from './native.ts';
import { notesOf, readPlanFields } from './plan-fields.ts';
import { type Reading, readStepBodies } from './step-bodies.ts';
import { type StepTree, stepTreeOf } from './step-tree.ts';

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

export function readMarkdown(text: string): PlanDraft {
  const document = parseDocument(text);
  const native = nativeSteps(document);
  const picked = native?.picked ?? shapedSteps(document, document.lines) ?? plainSteps(document) ?? [];
  const reading = startReading(document, stepTreeOf(document, picked, !!native), !!native);
  const { steps, stated } = reading;
  const draft: PlanDraft = {
    format: native ? 'markdown' : 'free-form',
    native: !!native,
    partial: !!native?.partial,
    steps,
  };
  readStepBodies(reading);
  readReplacements(reading, native?.section);
  readFlags(reading, draft);
  if (native) {
    document.taken[native.section.at] = 1;
    readClosingSections(document, draft);
  }
  readPlanFields(document, draft);
  stated.apply();
  if (!draft.partial && leavesOrderUnstated(steps)) implyListOrder(steps);
  const notes = [draft.notes, notesOf(document)].filter(Boolean).join('\n\n');
  if (notes && !draft.partial) draft.notes = notes;
  if (steps.length === 0 && !native) steps.push({ title: draft.title ?? 'Carry out the plan', line: 1 });
  return draft;
}

// A file laid over a plan (rule 7): which steps come, stay and go, and in what order.
import { EMPTY_CONTENT, type PlanContent, type PlanFields } from '../model/content.ts';
import { appendTo } from '../model/graph.ts';
import type { ParsedPlan } from '../model/parsed-plan.ts';
import type { Flag } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { clipped } from '../text/wording.ts';
import { overlayStep, type StepOverlayOptions, wholeIdOf } from './overlay-step.ts';

/** A revision in the making: its edges may still name steps that have left. */
export interface ProposedContent {
  fields: PlanFields;
  steps: StepContent[];
  gone: Map<string, StepContent>;
}

export interface OverlayOptions extends StepOverlayOptions {
  /** The uid of each of the file's steps. */
  uids: readonly string[];
  /** Pending steps that stay although the file omits them. */
  retained: ReadonlySet<string>;
}

export function overlayFile(base: PlanContent, draft: ParsedPlan, options: OverlayOptions): ProposedContent {
  const known = new Map(base.steps.map((step) => [step.uid, step]));
  const inFile = new Map<string, StepContent>();
  options.uids.forEach((uid, position) => {
    const step = draft.steps[position];
    if (step) inFile.set(uid, overlayStep({ draft: step, position, uid, known: known.get(uid) }, options));
  });
  inheritFromWholes(draft, inFile, known, options);

  const staying = new Set(inFile.keys());
  for (const { uid, dropped } of base.steps) {
    if (options.partial || dropped || options.retained.has(uid) || options.standingOf(uid) !== 'pending')
      staying.add(uid);
  }
  const stepOf = (uid: string): StepContent | undefined => inFile.get(uid) ?? known.get(uid);
  for (const uid of staying) {
    const parent = stepOf(uid)?.parent;
    if (parent) staying.add(parent);
  }

  const knownOrder = base.steps.map(({ uid }) => uid).filter((uid) => staying.has(uid));
  const order = options.partial ? orderOfPartial(base, inFile, options) : interleaved(options.uids, knownOrder);
  return {
    fields: layFields(base.fields, draft, options),
    steps: order.flatMap((uid) => stepOf(uid) ?? []),
    gone: new Map(base.steps.filter(({ uid }) => !staying.has(uid)).map((step) => [step.uid, step])),
  };
}

function inheritFromWholes(
  draft: ParsedPlan,
  inFile: Map<string, StepContent>,
  known: ReadonlyMap<string, StepContent>,
  { uids, references }: OverlayOptions,
): void {
  draft.steps.forEach(({ partOf }, position) => {
    const whole = partOf === undefined ? undefined : known.get(references.resolve(partOf) ?? '');
    const part = inFile.get(uids[position] ?? '');
    if (whole?.irreversible && part) part.marks.inheritedFrom = whole.id;
  });
}

/** `leading`, with whatever only `other` has placed after the item that it follows there. */
export function interleaved(leading: readonly string[], other: readonly string[]): string[] {
  const isLeading = new Set(leading);
  const after = new Map<string | null, string[]>();
  let anchor: string | null = null;
  for (const uid of other) {
    if (isLeading.has(uid)) anchor = uid;
    else appendTo(after, anchor, uid);
  }
  return [...(after.get(null) ?? []), ...leading.flatMap((uid) => [uid, ...(after.get(uid) ?? [])])];
}

function orderOfPartial(base: PlanContent, inFile: Map<string, StepContent>, { references }: OverlayOptions): string[] {
  const isKnown = new Set(base.steps.map(({ uid }) => uid));
  const lastChildOf = new Map(base.steps.map(({ uid, parent }) => [parent, uid]));
  const written = [...inFile.values()];
  const lastKnown = written.findLastIndex(({ uid }) => isKnown.has(uid));
  const after = new Map<string | undefined, string[]>();
  let previous: string | undefined;
  written.forEach((step, position) => {
    if (isKnown.has(step.uid)) {
      previous = step.uid;
      return;
    }
    const kin =
      step.replaces ??
      (step.parent && (lastChildOf.get(step.parent) ?? step.parent)) ??
      references.formerly(wholeIdOf(step.id) ?? '')?.uid;
    const besideNeighbour = position < lastKnown ? previous : undefined;
    appendTo(after, kin && isKnown.has(kin) ? kin : besideNeighbour, step.uid);
  });
  return [...base.steps.flatMap(({ uid }) => [uid, ...(after.get(uid) ?? [])]), ...(after.get(undefined) ?? [])];
}

function layFields(base: PlanFields, draft: ParsedPlan, { partial, references }: OverlayOptions): PlanFields {
  const unstated = partial ? base : EMPTY_CONTENT.fields;
  const flags = draft.flags?.map(({ kind, text, step: ref }): Flag => {
    const step = ref === undefined ? undefined : references.resolve(ref);
    return { kind, text, ...(step && { step }) };
  });
  const notes = draft.notes ?? '';
  return {
    title: draft.title || base.title || clipped(draft.goal || draft.steps[0]?.title || 'Untitled plan', 100),
    goal: draft.goal ?? unstated.goal,
    doneWhen: draft.doneWhen ?? unstated.doneWhen,
    assumptions: draft.assumptions ?? unstated.assumptions,
    // The prose around a re-plan adds to the plan's; it is not all that is left of it.
    notes: unstated.notes.includes(notes) ? unstated.notes : [unstated.notes, notes].filter(Boolean).join('\n\n'),
    depth: base.depth,
    flags: flags ?? unstated.flags,
    risks: draft.risks ?? unstated.risks,
    apis: draft.apis ?? unstated.apis,
    files: draft.files ?? unstated.files,
    estimatedLoc: draft.estimatedLoc === undefined ? unstated.estimatedLoc : draft.estimatedLoc,
  };
}

// Applies a file to a plan (rule 7): which steps are added, kept and removed, and in what order.
import { EMPTY_CONTENT, type PlanContent, type PlanFields, statedFiles } from '../model/content.ts';
import { appendTo } from '../model/graph.ts';
import type { ParsedPlan } from '../model/parsed-plan.ts';
import type { Flag } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { clipped } from '../text/wording.ts';
import { overlayStep, type StepOverlayOptions, wholeIdOf } from './overlay-step.ts';

/** An unfinished revision: its edges may still name removed steps. */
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

export function overlayFile(base: PlanContent, parsed: ParsedPlan, options: OverlayOptions): ProposedContent {
  const known = new Map(base.steps.map((step) => [step.uid, step]));
  const inFile = new Map<string, StepContent>();
  options.uids.forEach((uid, position) => {
    const step = parsed.steps[position];
    if (step) inFile.set(uid, overlayStep({ parsed: step, position, uid, known: known.get(uid) }, options));
  });
  inheritFromWholes(parsed, inFile, known, options);

  const staying = new Set(inFile.keys());
  for (const { uid, dropped } of base.steps) {
    if (options.partial || dropped || options.retained.has(uid) || options.statusOfStep(uid) !== 'pending')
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
    fields: overlayFields(base.fields, parsed, options),
    steps: order.flatMap((uid) => stepOf(uid) ?? []),
    gone: new Map(base.steps.filter(({ uid }) => !staying.has(uid)).map((step) => [step.uid, step])),
  };
}

function inheritFromWholes(
  parsed: ParsedPlan,
  inFile: Map<string, StepContent>,
  known: ReadonlyMap<string, StepContent>,
  { uids, references }: OverlayOptions,
): void {
  parsed.steps.forEach(({ partOf }, position) => {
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

function overlayFields(base: PlanFields, parsed: ParsedPlan, { partial, references }: OverlayOptions): PlanFields {
  const unstated = partial ? base : EMPTY_CONTENT.fields;
  const flags = parsed.flags?.map(({ kind, text, step: ref }): Flag => {
    const step = ref === undefined ? undefined : references.resolve(ref);
    return { kind, text, ...(step && { step }) };
  });
  const notes = parsed.notes ?? '';
  // A plan that was stored without a goal does not gain one by inference, which would count as a change of goal.
  const summary = !partial && (base.goal || !base.title) ? parsed.summary : undefined;
  return {
    title: parsed.title || base.title || clipped(parsed.goal || parsed.steps[0]?.title || 'Untitled plan', 100),
    goal: parsed.goal ?? summary ?? unstated.goal,
    doneWhen: parsed.doneWhen ?? unstated.doneWhen,
    assumptions: parsed.assumptions ?? unstated.assumptions,
    // A partial file's notes are appended to the plan's, and do not replace them.
    notes: unstated.notes.includes(notes) ? unstated.notes : [unstated.notes, notes].filter(Boolean).join('\n\n'),
    depth: base.depth,
    flags: flags ?? unstated.flags,
    risks: parsed.risks ?? unstated.risks,
    apis: parsed.apis ?? unstated.apis,
    files: parsed.files ?? statedFiles(unstated),
    checks: [],
    estimatedLoc: parsed.estimatedLoc === undefined ? unstated.estimatedLoc : parsed.estimatedLoc,
  };
}

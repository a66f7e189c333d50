// A new text for one step of a large plan, applied without running the rules over all of it.
import { inferIrreversibility } from '../../../plan/checks/irreversible.ts';
import { editableStep, patchBetween } from '../../../plan/edit/editable.ts';
import { isFrozen, type Preview } from '../../../plan/edit/revision.ts';
import { findContent, isGroup } from '../../../plan/model/graph.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import type { Draft } from './draft.ts';
import { type Typing, typedValue } from './typing.ts';

/** A tool is not among them, since a policy may mark a step by it. */
const PLAIN_TEXTS: readonly string[] = ['title', 'description', 'risk', 'doneWhen', 'waitsFor'];

/**
 * The draft and its preview after this typing. The findings and inferred files stay as they were until the next full
 * preview. Undefined where more than the step's words would change.
 */
export function reworded(
  saved: PlanState,
  shown: Preview,
  draft: Draft,
  typing: Typing,
): { draft: Draft; preview: Preview } | undefined {
  const { uid, field } = typing;
  if (uid === null || !PLAIN_TEXTS.includes(field) || isFrozen(saved, uid) || isGroup(shown.graph, uid))
    return undefined;
  const [known, before, value] = [findContent(saved.graph, uid), findContent(shown.graph, uid), typedValue(typing)];
  if (!known || !before || value === undefined) return undefined;
  const step = { ...before, [field]: value };
  const patch = patchBetween(editableStep(known), editableStep(step));
  if (!patch || (inferIrreversibility(step) || undefined) !== before.marks.inferred) return undefined;

  const positionOf = (each: { uid: string }): number => saved.graph.positionOf.get(each.uid) ?? 0;
  const withEntry = <Entry extends { uid: string }>(list: readonly Entry[], entry: Entry): Entry[] =>
    [...list.filter((other) => other.uid !== uid), entry].sort((a, b) => positionOf(a) - positionOf(b));
  const steps = shown.content.steps.with(shown.graph.positionOf.get(uid) ?? -1, step);
  const { findings, maxAttempts, maxSteps, removedSteps } = shown;
  return {
    draft: {
      ...draft,
      edit: { ...draft.edit, changed: withEntry(draft.edit.changed, patch) },
      was: { ...draft.was, steps: withEntry(draft.was.steps, editableStep(known)) },
    },
    preview: {
      content: { ...shown.content, steps },
      graph: { ...shown.graph, steps },
      findings,
      maxAttempts,
      maxSteps,
      removedSteps,
    },
  };
}

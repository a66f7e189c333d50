// A reviewer's unsaved work on one plan, as a value: what undo goes back to, and what is stored.
import { dequal } from 'dequal/lite';
import { type Editable, NO_EDIT, sizeOf } from '../../../plan/edit/editable.ts';
import { type Changes, type Conflict, changesBetween, merge, type RunFacts } from '../../../plan/edit/merge.ts';
import { type Typing, withTyped } from './typing.ts';

/** Source text that has an error, and so is not in the plan. */
export interface UnreadSource {
  text: string;
  /** The last text that was in the plan. Once the error is mended, only the difference from it is applied. */
  lastRead: string;
}

/** A `source` conflict holds another tab's unread text, where this one has its own. */
export type DraftConflict = (Conflict | { kind: 'source'; theirs: UnreadSource }) & { isFromTab?: true };

export interface Draft extends Changes {
  /** The revision that the draft was last merged onto. */
  revision: number;
  conflicts: DraftConflict[];
  source?: UnreadSource | null;
  /** Only in a stored draft: what was being typed. */
  typing?: Typing | null;
}

/** The saved plan, which a draft is laid on. */
export interface Ground extends RunFacts {
  plan: Editable;
  revision: number;
}

export function emptyDraft(revision: number): Draft {
  return { revision, edit: NO_EDIT, was: { fields: {}, steps: [] }, conflicts: [], source: null };
}

export function isEmpty({ edit, conflicts, source }: Draft): boolean {
  return sizeOf(edit) + conflicts.length === 0 && !source;
}

export function isSame(one: Draft, other: Draft): boolean {
  const partsOf = ({ edit, conflicts, source }: Draft): unknown => [edit, conflicts, source ?? null];
  return dequal(partsOf(one), partsOf(other));
}

function subjectOf(conflict: DraftConflict): string {
  // What was typed in another tab is kept nowhere else, so no later conflict may take its place.
  const typed = conflict.isFromTab && 'theirs' in conflict && conflict.theirs;
  return JSON.stringify([
    conflict.kind,
    'step' in conflict && conflict.step.uid,
    'field' in conflict && conflict.field,
    typed,
  ]);
}

/** Joins lists of conflicts. Of two about the same field, the later is kept. */
export function joined(...lists: DraftConflict[][]): DraftConflict[] {
  return [...new Map(lists.flat().map((conflict) => [subjectOf(conflict), conflict])).values()];
}

function laidOn(ground: Ground, draft: Draft | null): { plan: Editable; conflicts: DraftConflict[] } {
  if (!draft) return { plan: ground.plan, conflicts: [] };
  const { plan, conflicts } = merge(draft, ground.plan, ground);
  return { plan: draft.typing ? withTyped(plan, draft.typing) : plan, conflicts: joined(draft.conflicts, conflicts) };
}

/** The draft as changes to the plan as it now is. */
export function rebased(ground: Ground, draft: Draft): Draft {
  const { plan, conflicts } = laidOn(ground, draft);
  return { ...changesBetween(ground.plan, plan), revision: ground.revision, conflicts, source: draft.source ?? null };
}

/** Joins two drafts that both began as `base`. What either side took back stays out. */
export function combined(ground: Ground, base: Draft | null, mine: Draft | null, theirs: Draft | null): Draft {
  const [was, my, their] = [laidOn(ground, base), laidOn(ground, mine), laidOn(ground, theirs)];
  const { plan, conflicts } = merge(changesBetween(was.plan, my.plan), their.plan, ground);
  const isAmong = (conflict: DraftConflict, side: { conflicts: DraftConflict[] }): boolean =>
    side.conflicts.some((other) => subjectOf(other) === subjectOf(conflict));
  const unsettled = joined(their.conflicts, my.conflicts).filter(
    (conflict) => !isAmong(conflict, was) || (isAmong(conflict, my) && isAmong(conflict, their)),
  );
  const changedSource = [mine, theirs].filter((side) => side?.source?.text !== base?.source?.text);
  const [source = null, other] = (changedSource.length > 0 ? changedSource : [base]).flatMap(
    (side) => side?.source ?? [],
  );
  const found: DraftConflict[] =
    other && other.text !== source?.text ? [...conflicts, { kind: 'source', theirs: other }] : conflicts;
  return {
    ...changesBetween(ground.plan, plan),
    revision: ground.revision,
    conflicts: joined(
      unsettled,
      found.map((conflict) => ({ ...conflict, isFromTab: true })),
    ),
    source,
  };
}

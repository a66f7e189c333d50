// One reviewer's unsaved edits to one plan. Undo goes through earlier drafts, each laid on the plan as it now is,
// so it never takes back an agent's progress or another person's revision.

import { createStore } from 'zustand';
import { type Editable, type EditableFields, editableOf, sizeOf } from '../../../plan/edit/editable.ts';
import { editFromFile } from '../../../plan/edit/from-file.ts';
import {
  type Changes,
  type Conflict,
  changesBetween,
  merge,
  type RunFacts,
  settle,
  touchesFrozen,
} from '../../../plan/edit/merge.ts';
import { updateStep } from '../../../plan/edit/operations.ts';
import { hasRun, isFrozen, type Preview, previewOf } from '../../../plan/edit/revision.ts';
import { findContent } from '../../../plan/model/graph.ts';
import type { ParsedPlan } from '../../../plan/model/parsed-plan.ts';
import { Problem } from '../../../plan/model/problem.ts';
import type { Finding } from '../../../plan/model/schema.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { isClosed } from '../../../plan/model/status.ts';
import type { Decision } from '../context/decision.ts';
import {
  combined,
  type Draft,
  type DraftConflict,
  emptyDraft,
  type Ground,
  isEmpty,
  isSame,
  joined,
  rebased,
  type UnreadSource,
} from './draft.ts';
import { DraftSync, type StoredDraft } from './draft-sync.ts';
import { withPreview } from './preview.ts';
import { reworded } from './rewording.ts';
import { type Typing, withTyped } from './typing.ts';

export type SaveAct = 'save' | 'approve' | 'request_changes' | 'release';

/** A section of the plan's text: one field, the notes that follow the steps, or the plan's title and limits together. */
export type PlanSectionName =
  | keyof Pick<EditableFields, 'goal' | 'doneWhen' | 'assumptions' | 'flags' | 'risks' | 'apis' | 'files' | 'notes'>
  | 'closingNotes'
  | 'about';

/** `between` is a dependency on which a new step is to be put. */
export type StepLinkName = 'dependsOn' | 'parent' | 'replaces' | 'between';

export interface EditorState {
  draft: Draft;
  hasEdits: boolean;
  preview: Preview | null;
  /** Why the draft no longer fits the plan, if so. */
  refusal: string | null;
  past: readonly Draft[];
  future: readonly Draft[];
  typing: Typing | null;
  /** The multiple selection. Empty when at most one step is selected. */
  picked: readonly string[];
  edge: { from: string; to: string } | null;
  /** The step being named. A new step is removed again if it gets no name. */
  naming: { uid: string; isNew: boolean } | null;
  message: { text: string; isRefusal: boolean } | null;
  saving: SaveAct | null;
  /** The link of the chosen step for which another step is being picked. */
  picking: StepLinkName | null;
  /** The section of the overview that is open for editing. */
  section: PlanSectionName | null;
  showsSource: boolean;
  isKept: boolean;
}

interface ChangeOptions {
  /** Changes in a row with the same key are undone together. */
  key?: string;
  /** What to tell the reviewer. */
  said?: string;
  conflicts?: DraftConflict[];
  /** Null when the change is the source's text, now read. */
  source?: null;
  /** Allows the change to add a cycle. Files may contain one, to be fixed later; gestures may not. */
  mayLoop?: boolean;
}

const MOST_UNDONE = 200;
/** Checking a larger plan would delay typing, so typing in it is checked with the next other edit, or on saving. */
export const MOST_CHECKED_WHILE_TYPING = 300;
const LONGEST_LAG_MS = 1000;
const TYPING_PAUSE_MS = 600;

export function newUid(): string {
  return `uid-e${Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

const cyclesIn = (findings: readonly Finding[]): Finding[] => findings.filter(({ code }) => code === 'cycle');
export class EditSession {
  readonly store;
  saved: PlanState;
  /** Set by the source view. Applies its text that is typed but not yet parsed. */
  readSource: (() => void) | undefined;
  private readonly sync: DraftSync;
  private lastKey: string | undefined;
  private pause: number | undefined;
  /** The draft that Discard left. Until the server has it, it also discards what another tab has stored meanwhile. */
  private discarded: Draft | undefined;
  private readonly runFacts: RunFacts = {
    isFrozen: (uid) => isFrozen(this.saved, uid),
    hasRun: (uid) => hasRun(this.saved, uid),
  };

  constructor(saved: PlanState, stored: StoredDraft) {
    this.saved = saved;
    this.store = createStore<EditorState>(() => ({
      draft: emptyDraft(saved.revision),
      hasEdits: false,
      preview: null,
      refusal: null,
      past: [],
      future: [],
      typing: null,
      picked: [],
      edge: null,
      naming: null,
      message: null,
      saving: null,
      picking: null,
      section: null,
      showsSource: false,
      isKept: true,
    }));
    this.sync = new DraftSync(saved.id, stored, {
      read: () => (this.now.hasEdits ? { ...this.now.draft, typing: this.now.typing } : null),
      onOther: (theirs, base) => this.takeOther(theirs, base),
      onReach: (isKept) => this.set({ isKept }),
      onSaved: () => {
        this.discarded = undefined;
      },
    });
    const [first, ...others] = this.sync.found;
    const draft = others.reduce(
      (soFar, other) => combined(this.ground, other.base ?? null, other.draft, soFar),
      first?.draft ?? null,
    );
    if (draft) this.show(draft, { past: [emptyDraft(saved.revision)] });
  }

  private get ground(): Ground {
    return { plan: editableOf(this.saved), revision: this.saved.revision, ...this.runFacts };
  }

  get now(): EditorState {
    return this.store.getState();
  }

  get shown(): PlanState {
    return withPreview(this.saved, this.now.preview);
  }

  get plan(): Editable {
    return editableOf(this.now.preview ?? this.saved);
  }

  set(change: Partial<EditorState>): void {
    this.store.setState(change);
  }

  say(text: string, isRefusal = false): void {
    this.set({ message: { text, isRefusal } });
  }

  follow(saved: PlanState): void {
    const isNew = saved.revision !== this.saved.revision || isClosed(saved) !== isClosed(this.saved);
    const { typing } = this.now;
    if (isNew || (typing?.uid && isFrozen(saved, typing.uid))) this.commitTyping();
    this.saved = saved;
    const { draft } = this.now;
    const isOvertaken =
      draft.edit.changed.some((patch) => isFrozen(saved, patch.uid) && touchesFrozen(patch)) ||
      draft.edit.removed.some((uid) => hasRun(saved, uid)) ||
      draft.edit.added.some(({ parent }) => parent && isFrozen(saved, parent));
    if (!isNew && !isOvertaken) return;
    this.lastKey = undefined;
    this.show(draft);
    if (isEmpty(draft)) return;
    this.sync.markChanged();
    const { draft: merged } = this.now;
    if (merged.conflicts.length === 0 && !this.now.saving && !isEmpty(merged) && !isClosed(saved)) {
      this.say(`Revision ${saved.revision} arrived. Your edits were merged into it.`);
    }
  }

  /** Applies an edit. If the rules refuse it, shows the reason and returns false. */
  change(
    operation: (plan: Editable) => Editable,
    { key, said, conflicts, source, mayLoop }: ChangeOptions = {},
  ): boolean {
    this.commitTyping();
    const { draft: before, preview: shown, refusal } = this.now;
    try {
      if (refusal ?? isClosed(this.saved)) throw new Problem('plan_closed', refusal ?? 'This plan has ended.');
      const changes = changesBetween(editableOf(this.saved), operation(this.plan));
      const draft = {
        ...changes,
        revision: this.saved.revision,
        conflicts: conflicts ?? before.conflicts,
        source: source === null ? null : before.source,
      };
      if (isSame(draft, before)) {
        this.set({ hasEdits: !isEmpty(before) });
        return true;
      }
      const preview = sizeOf(draft.edit) > 0 ? previewOf(this.saved, draft.edit) : null;
      const cycles = cyclesIn(preview?.findings ?? []);
      const cycle = !mayLoop && cycles.length > cyclesIn((shown ?? this.saved).findings).length && cycles.at(-1);
      if (cycle) throw new Problem('plan_has_errors', cycle.message);
      this.record(draft, key, { preview, message: said ? { text: said, isRefusal: false } : null });
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.set({ hasEdits: !isEmpty(before) });
      this.say(error.message, true);
      return false;
    }
  }

  /** Keeps source text that cannot be read, or with null drops it. */
  keepSource(source: UnreadSource | null, key?: string): void {
    const draft = { ...this.now.draft, source };
    if (!isSame(draft, this.now.draft)) this.record(draft, key);
  }

  /** Takes changes that were made on another version of the plan, as one edit. */
  mergeIn(changes: Changes & { conflicts?: Conflict[] }, terms: ChangeOptions = {}): boolean {
    this.commitTyping();
    const { plan, conflicts } = merge(changes, this.plan, this.runFacts);
    const all = joined(this.now.draft.conflicts, changes.conflicts ?? [], conflicts);
    return this.change(() => plan, { ...terms, conflicts: all, mayLoop: true });
  }

  /**
   * Takes a proposed plan, whole or partial, as one edit that can be undone. `madeFrom` is `shown` as it was when
   * the proposal was asked for; what has changed since then is merged. Throws a `Problem` if the rules refuse the file.
   */
  propose(file: ParsedPlan, said: string, madeFrom: PlanState = this.shown): boolean {
    return this.mergeIn(changesBetween(editableOf(madeFrom), editFromFile(madeFrom, file, newUid).plan), { said });
  }

  type(typing: Typing): void {
    const { typing: before } = this.now;
    if (before && (before.uid !== typing.uid || before.field !== typing.field)) this.commitTyping();
    this.set({ typing, hasEdits: true });
    this.sync.markChanged();
    clearTimeout(this.pause);
    if (this.saved.content.steps.length > MOST_CHECKED_WHILE_TYPING) return;
    this.pause = window.setTimeout(() => this.commitTyping(), TYPING_PAUSE_MS);
  }

  /** Puts what was typed into the plan. */
  commitTyping(): void {
    const { typing } = this.now;
    clearTimeout(this.pause);
    if (!typing) return;
    this.set({ typing: null });
    const { saved, now } = this;
    const key = `${typing.uid}.${typing.field}`;
    const isLarge = saved.content.steps.length > MOST_CHECKED_WHILE_TYPING && !now.refusal && !isClosed(saved);
    const quick = isLarge ? reworded(saved, now.preview ?? saved, now.draft, typing) : undefined;
    if (!quick) this.change((plan) => withTyped(plan, typing), { key });
    else if (!isSame(quick.draft, now.draft)) this.record(quick.draft, key, { preview: quick.preview, message: null });
  }

  /** Takes back what was typed in a field since it got the focus. */
  cancelTyping(key: string): void {
    this.set({ typing: null, hasEdits: !isEmpty(this.now.draft) });
    if (this.lastKey === key) this.retract();
    else this.sync.markChanged();
  }

  leaveField(): void {
    this.readSource?.();
    this.commitTyping();
    this.lastKey = undefined;
  }

  undo(): void {
    this.leaveField();
    const { past, future, draft } = this.now;
    const earlier = past.at(-1);
    if (earlier) this.restore(earlier, { past: past.slice(0, -1), future: [...future, draft] });
  }

  redo(): void {
    this.leaveField();
    const { past, future, draft } = this.now;
    const later = future.at(-1);
    if (later) this.restore(later, { past: [...past, draft], future: future.slice(0, -1) });
  }

  /** Undoes the last edit and clears the redo history. */
  retract(): void {
    this.undo();
    this.set({ future: [] });
  }

  /** The plan with the edits applied, even if it has ended and the page hides them. */
  withEdits(): PlanState {
    const { saved, now } = this;
    return withPreview(saved, now.preview ?? (now.hasEdits && !now.refusal ? previewOf(saved, now.draft.edit) : null));
  }

  /** Opens the dialog that lists the edits and saves them. */
  review(saving: SaveAct): void {
    this.leaveField();
    // A large plan's findings may be behind its typing.
    if (this.now.hasEdits) this.show(this.now.draft, { saving });
  }

  discard(): void {
    this.leaveField();
    this.restore(emptyDraft(this.saved.revision), { past: [...this.now.past, this.now.draft], future: [] });
    this.discarded = this.now.draft;
    this.say('Your edits were discarded. Undo brings them back.');
  }

  settle(conflict: DraftConflict, side: 'mine' | 'theirs'): void {
    const conflicts = this.now.draft.conflicts.filter((other) => other !== conflict);
    if (conflict.kind !== 'source')
      this.change((plan) => settle(plan, conflict, side, newUid), { conflicts, mayLoop: true });
    else {
      const { draft } = this.now;
      this.record({ ...draft, conflicts, source: side === 'mine' ? draft.source : conflict.theirs }, undefined);
    }
  }

  mark(uid: string, irreversible: boolean): void {
    const known = findContent(this.saved.graph, uid);
    const isRemarked = this.now.draft.edit.changed.some((patch) => patch.uid === uid && 'mark' in patch);
    const mark = isRemarked && known?.irreversible === irreversible ? (known.marks.reviewer ?? null) : irreversible;
    if (!irreversible && known?.marks.policy)
      this.say(`${known.marks.policy} Only a change to the policy ends that.`, true);
    else this.change((plan) => updateStep(plan, uid, { mark }));
  }

  intercept({ act, step }: Decision): boolean {
    this.leaveField();
    const { hasEdits, draft } = this.now;
    if (!hasEdits) return false;
    if (act === 'approve' || act === 'request_changes' || act === 'release') this.review(act);
    else if (step === undefined) return false;
    else if (act === 'mark' || act === 'clear') this.mark(step, act === 'mark');
    else if ([...draft.edit.added, ...(act === 'confirm' ? draft.edit.changed : [])].some(({ uid }) => uid === step)) {
      this.say('This step has unsaved edits. Save or discard them first.', true);
    } else return false;
    return true;
  }

  /** Clears the draft after the edits were saved as `revision`. */
  async finish(revision: number): Promise<void> {
    // Wait for the live stream to deliver the revision, or the edits would briefly disappear.
    const giveUpAt = Date.now() + LONGEST_LAG_MS;
    while (this.saved.revision < revision && Date.now() < giveUpAt) await new Promise((done) => setTimeout(done, 20));
    this.restore(emptyDraft(this.saved.revision), { past: [], future: [] });
    void this.sync.flush();
  }

  close(): void {
    this.commitTyping();
    this.sync.close();
  }

  /** Makes `draft` the current one, as a step in the history. */
  private record(draft: Draft, key: string | undefined, rest: Partial<EditorState> = {}): void {
    const { past, draft: before } = this.now;
    const joinsLast = key !== undefined && key === this.lastKey;
    this.lastKey = key;
    const history = { past: joinsLast ? past : [...past.slice(1 - MOST_UNDONE), before], future: [] };
    this.set({ ...rest, ...history, draft, hasEdits: !isEmpty(draft) });
    this.sync.markChanged();
  }

  private takeOther(theirs: Draft | null, base: Draft | null): void {
    this.leaveField();
    const { draft: mine, past } = this.now;
    if (mine === this.discarded) {
      this.set({ past: theirs ? [...past, theirs] : past });
      return;
    }
    const draft = combined(this.ground, base, mine, theirs);
    if (isSame(draft, mine)) return;
    // An open dialog lists the edits as they were, so it must not send these.
    this.show(draft, { past: [...past.slice(1 - MOST_UNDONE), mine], future: [], saving: null });
    this.say('Your edits were changed in another tab.');
  }

  private restore(draft: Draft, history: Pick<EditorState, 'past' | 'future'>): void {
    this.show(draft, { ...history, message: null, edge: null, naming: null });
    this.sync.markChanged();
  }

  private show(from: Draft, rest: Partial<EditorState> = {}): void {
    const { saved } = this;
    const draft = isEmpty(from) && !from.typing ? emptyDraft(saved.revision) : rebased(this.ground, from);
    const shown = { ...rest, draft, hasEdits: !isEmpty(draft), preview: null, refusal: null };
    try {
      this.set(
        sizeOf(draft.edit) > 0 && !isClosed(saved) ? { ...shown, preview: previewOf(saved, draft.edit) } : shown,
      );
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.set({ ...shown, refusal: `Your edits no longer fit the plan. ${error.message}` });
    }
  }
}

// What checkpoints show that calls changed, and requests to take it back. Both are stored beside the plan's log.
import { sha256Hex } from '../text/hash.ts';

/** `id` tells one content from another, and says nothing about it. */
export interface FileVersion {
  mode: string;
  id: string;
}

/** `private`: the agent's machine sends no code to this server. `unshared`: the server has it, and this record does not. */
export type Withheld = 'secret' | 'large' | 'private' | 'unshared';

export interface FilePatch {
  path: string;
  /** Its earlier path, if it was renamed. */
  from?: string;
  before: FileVersion | null;
  after: FileVersion | null;
  additions: number;
  deletions: number;
  isBinary: boolean;
  /** The hunks with secrets masked, or git's binary patch from its `index` line on. */
  patch?: string;
  withheld?: Withheld;
}

/** What the hook sends with a changing call's result. */
export interface CallCheckpoint {
  /** Names the record on the agent's machine. Later ones sort after earlier ones. */
  id: string;
  files: FilePatch[];
  /** Files that changed, or may have, and that the checkpoints lack. */
  uncovered: string[];
  /** Another call ran meanwhile, and may have made some of these changes. */
  overlaps: boolean;
}

export type ChangeKind = 'added' | 'modified' | 'deleted' | 'renamed';

export interface LineCounts {
  additions: number;
  deletions: number;
}

export interface ChangedFile extends LineCounts {
  path: string;
  from?: string;
  change: ChangeKind;
  /** The ids of the steps that changed it. */
  steps: string[];
  planned: boolean;
  overlaps: boolean;
  /** Only if asked for. There are several where something else changed the file in between. */
  parts?: FilePatch[];
}

export interface UndoOrder {
  id: string;
  /** Each is a record's id and a file's place in it, as `000012-k3j9x0:2`. */
  changes: string[];
  /** Of those changes, as they were previewed. */
  hash: string;
  /** The undo that this one takes back, in place of `changes`. */
  redoes?: string;
}

export interface UndoResult {
  state: 'done' | 'clash' | 'failed';
  /** The files that were written, or that clash. */
  paths: string[];
  detail?: string;
}

export interface Undo extends UndoOrder, Omit<UndoResult, 'state'> {
  state: UndoResult['state'] | 'pending' | 'withdrawn';
  at: string;
  by: string;
  /** A step's uid in the store, and its id in the API. */
  step: string | null;
  reason?: string;
}

export type UndoRequest = Omit<UndoOrder, 'id'> & { step?: string; reason?: string };

/** What no checkpoint covers, and so no undo. */
export interface Uncovered {
  uncovered: string[];
  /** Why some changing calls have no checkpoint. */
  gaps: { reason: string; calls: number }[];
}

export interface Changes extends Uncovered {
  files: ChangedFile[];
  /** By step id. */
  steps: Record<string, LineCounts>;
  undos: Undo[];
}

export interface UndoableChange extends LineCounts {
  id: string;
  digest: string;
  path: string;
  from?: string;
  change: ChangeKind;
  /** Nobody said that its call was the step's, or its call overlapped another. */
  isInferred: boolean;
}

export interface UndoPreview extends Uncovered {
  /** Oldest first. */
  changes: UndoableChange[];
}

type Change = Pick<FilePatch, 'path' | 'from' | 'before' | 'after'>;

export function kindOf({ from, before, after }: Change): ChangeKind {
  if (!before || !after) return before ? 'deleted' : 'added';
  return from === undefined ? 'modified' : 'renamed';
}

export function digestOf({ path, from, before, after }: Change): string {
  return sha256Hex(JSON.stringify([path, from, before?.mode, before?.id, after?.mode, after?.id])).slice(0, 32);
}

export function orderFor(changes: readonly Pick<UndoableChange, 'id' | 'digest'>[]): Omit<UndoOrder, 'id'> {
  const lines = changes.map(({ id, digest }) => `${id} ${digest}`).sort();
  return { changes: changes.map(({ id }) => id), hash: sha256Hex(lines.join('\n')) };
}

/** The undos that were carried out, and have not been taken back. */
export function standingUndos(undos: readonly Undo[]): Undo[] {
  const done = undos.filter(({ state }) => state === 'done');
  return done.filter(({ id, redoes }) => !redoes && !done.some((other) => other.redoes === id));
}

export const NOT_UNDONE = 'Ignored files, commits and anything outside the project are not taken back.';

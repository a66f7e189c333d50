// A run's changes as they now stand: each belongs to its call's step, until it is undone.
import type { ActivityCall } from '../plan/api/activity.ts';
import {
  type Changes,
  digestOf,
  type FilePatch,
  kindOf,
  NOT_UNDONE,
  standingUndos,
  type Uncovered,
  type Undo,
  type UndoPreview,
} from '../plan/api/changes.ts';
import { findContent } from '../plan/model/graph.ts';
import { NO_STEP } from '../plan/model/observed.ts';
import type { PlanState } from '../plan/model/state.ts';
import type { Observed } from '../plan/rules/observed.ts';
import { listed, sentence } from '../plan/text/wording.ts';
import { isPlanned } from '../plan/views/drift.ts';
import { netChanges, totalOf, writePatch } from './net-changes.ts';

export interface RunChanges {
  /** Those that may change things. */
  calls: readonly ActivityCall[];
  /** By the id of the call's checkpoint. */
  patches: ReadonlyMap<string, readonly FilePatch[]>;
  /** Oldest first. */
  undos: readonly Undo[];
}

export interface Scope {
  /** A step's uid. A group stands for the steps in it. */
  step?: string;
  path?: string;
}

export interface RecordedChange {
  id: string;
  file: FilePatch;
  call: ActivityCall;
}

const MOST_NAMED = 30;

function stepsUnder(state: PlanState, uid: string): string[] {
  return [uid, ...(state.graph.children.get(uid) ?? []).flatMap((child) => stepsUnder(state, child))];
}

function callsIn(state: PlanState, { calls }: RunChanges, { step }: Scope): readonly ActivityCall[] {
  const steps = new Set(step === undefined ? [] : stepsUnder(state, step));
  return step === undefined ? calls : calls.filter((call) => steps.has(call.step ?? NO_STEP));
}

/** Oldest first. */
export function standingChanges(state: PlanState, run: RunChanges, scope: Scope = {}): RecordedChange[] {
  const undone = new Set(standingUndos(run.undos).flatMap(({ changes }) => changes));
  const record = ({ checkpoint }: ActivityCall): string => checkpoint?.id ?? '';
  return callsIn(state, run, scope)
    .toSorted((a, b) => Number(record(a) > record(b)) - Number(record(a) < record(b)))
    .flatMap((call) =>
      (run.patches.get(record(call)) ?? []).map((file, at) => ({ id: `${record(call)}:${at}`, file, call })),
    )
    .filter(
      ({ id, file }) => !undone.has(id) && (scope.path === undefined || [file.path, file.from].includes(scope.path)),
    );
}

function uncoveredIn(calls: readonly ActivityCall[]): Uncovered {
  const gaps = new Map<string, number>();
  const hasCheckpoints = calls.some(({ checkpoint }) => checkpoint);
  for (const { checkpoint, noCheckpoint, outcome } of calls) {
    const hasRun = outcome !== 'refused' && outcome !== 'running';
    const reason = noCheckpoint ?? (hasCheckpoints && hasRun && !checkpoint && 'The agent gave no result for it.');
    if (reason) gaps.set(reason, (gaps.get(reason) ?? 0) + 1);
  }
  return {
    uncovered: [...new Set(calls.flatMap(({ checkpoint }) => checkpoint?.uncovered ?? []))],
    gaps: [...gaps].map(([reason, count]) => ({ reason, calls: count })),
  };
}

const idOf = (state: PlanState, uid: string | null): string | undefined => findContent(state.graph, uid ?? NO_STEP)?.id;

export function undoView(state: PlanState, undo: Undo): Undo {
  return { ...undo, step: idOf(state, undo.step) ?? null };
}

export function changesView(state: PlanState, run: RunChanges, scope: Scope, withParts: boolean): Changes {
  const changes = standingChanges(state, run, scope);
  const stepsOf = (some: readonly RecordedChange[]): string[] => [
    ...new Set(some.flatMap(({ call }) => idOf(state, call.step) ?? [])),
  ];
  const files = netChanges(changes).map(({ parts, sources, before, after, ...file }) => ({
    ...file,
    change: kindOf({ ...file, before, after }),
    steps: stepsOf(sources),
    planned: isPlanned(state, file.path) || (file.from !== undefined && isPlanned(state, file.from)),
    overlaps: sources.some(({ call }) => call.checkpoint?.overlaps),
    parts: withParts ? parts : undefined,
  }));
  const steps = stepsOf(changes).map((id) => [
    id,
    totalOf(netChanges(changes.filter(({ call }) => idOf(state, call.step) === id))),
  ]);
  return {
    files,
    steps: Object.fromEntries(steps),
    ...uncoveredIn(callsIn(state, run, scope)),
    undos: run.undos.map((undo) => undoView(state, undo)),
  };
}

export function patchView(state: PlanState, run: RunChanges, scope: Scope): string {
  return writePatch(netChanges(standingChanges(state, run, scope)));
}

export function undoPreview(state: PlanState, run: RunChanges, scope: Scope): UndoPreview {
  const changes = standingChanges(state, run, scope).map(({ id, file, call }) => ({
    id,
    digest: digestOf(file),
    path: file.path,
    from: file.from,
    change: kindOf(file),
    additions: file.additions,
    deletions: file.deletions,
    isInferred: scope.step !== undefined && (call.basis === 'inferred' || call.checkpoint?.overlaps === true),
  }));
  return { changes, ...uncoveredIn(callsIn(state, run, scope)) };
}

export function pathsOf({ path, from }: Pick<FilePatch, 'path' | 'from'>): string[] {
  return from === undefined ? [path] : [from, path];
}

/** For the log, and through it for the model. `run` is as it was before this undo was done. */
export function undoneEvent(state: PlanState, run: RunChanges, undo: Undo): Observed & { type: 'changes_undone' } {
  const filesBy = (undos: readonly Undo[], uid: string): string[] =>
    standingChanges(state, { ...run, undos }).flatMap(({ file, call }) =>
      (call.step ?? NO_STEP) === uid ? pathsOf(file) : [],
    );
  const after = [...run.undos.filter(({ id }) => id !== undo.id), undo];
  const work = Object.entries(state.observed.work).map(([uid, { calls, files }]) => {
    const was = new Set(filesBy(run.undos, uid));
    return [uid, { calls, files: [...new Set([...files.filter((path) => !was.has(path)), ...filesBy(after, uid)])] }];
  });
  const files = listed(undo.paths, MOST_NAMED) || 'no file';
  const text = undo.redoes
    ? `An earlier undo was taken back, so the changes to ${files} are there again.`
    : `Your changes to ${files} were taken back. ${NOT_UNDONE}`;
  const why = undo.reason ? ` Why: ${sentence(undo.reason)}` : '';
  return {
    type: 'changes_undone',
    data: {
      undo: undo.id,
      step: undo.step,
      text: `${text}${why} Read those files again before you change them.`,
      work: Object.fromEntries(work),
      by: undo.by,
      paths: undo.paths,
      ...(undo.redoes && { isRedo: true as const }),
    },
  };
}

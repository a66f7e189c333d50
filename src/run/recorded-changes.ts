// A record's changes as they stood at one moment of its replay.
import type { RecordedCall } from '../plan/api/run-record.ts';
import type { Recording } from '../plan/record/recording.ts';
import type { RunChanges } from './changes.ts';

/** `calls` are those made by then, and `seq` is the last event. */
export function recordedChanges({ events, run }: Recording, calls: readonly RecordedCall[], seq: number): RunChanges {
  const undone = new Set(
    events.flatMap((event) => (event.type === 'changes_undone' && event.seq <= seq ? event.data.undo : [])),
  );
  return {
    calls: calls.filter(({ changes }) => changes),
    patches: new Map(calls.flatMap(({ checkpoint, files }) => (checkpoint && files ? [[checkpoint.id, files]] : []))),
    undos: run.undos.filter(({ id }) => undone.has(id)),
  };
}

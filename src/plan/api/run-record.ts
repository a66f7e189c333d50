// The observed run as a record carries it, beside the log.
import { type ActivityCall, type ActivityNote, isCall } from './activity.ts';
import type { ChangedFile, FilePatch, Undo } from './changes.ts';

/** `step` is a uid. `files` is what its checkpoint shows that it changed. */
export interface RecordedCall extends ActivityCall {
  files?: FilePatch[];
}

export type RecordedEntry = RecordedCall | ActivityNote;

export type NetFile = Pick<ChangedFile, 'path' | 'from' | 'change' | 'additions' | 'deletions'>;

export interface RunRecord {
  /** Oldest first. One that was sent before replaces the earlier copy. */
  entries: RecordedEntry[];
  /** What the calls add up to, less the undos. A page has it only if it may have changed. */
  changes?: { files: NetFile[]; undos: Undo[] };
  /** Whether patches and failures' outputs are included. */
  hasCode: boolean;
}

export interface RunPage extends RunRecord {
  /** To be sent with the next request, which then gives only what is new or may have changed. */
  cursor: string;
  hasMore: boolean;
}

function entryWithoutCode(entry: RecordedEntry): RecordedEntry {
  if (!isCall(entry)) return entry;
  const { error, files, ...call }: RecordedCall = entry;
  return {
    ...call,
    // A refused call printed nothing: its `error` is why it was refused.
    error: call.outcome === 'refused' ? error : undefined,
    files: files?.map(({ patch, ...file }) =>
      patch === '' ? { ...file, patch } : { ...file, withheld: file.withheld ?? 'unshared' },
    ),
  };
}

/** Keeps each file's name and line counts, and each call's exit status. */
export function withoutCode<Run extends RunRecord>(run: Run): Run {
  return { ...run, entries: run.entries.map(entryWithoutCode), hasCode: false };
}

// What the run had changed by one position of the replay.
import '../../plan/changes/changes.css';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import type { ChangedFile } from '../../../plan/api/changes.ts';
import { changedBy, foldersIn } from '../../../plan/record/coverage.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { trackOf } from '../../../plan/record/track.ts';
import { counted } from '../../../plan/text/wording.ts';
import { changesView } from '../../../run/changes.ts';
import { totalOf } from '../../../run/net-changes.ts';
import { recordedChanges } from '../../../run/recorded-changes.ts';
import { FileCard } from '../../plan/changes/FileCard.tsx';
import { Counts, KindMark } from '../../plan/changes/notes.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Capped } from '../../ui/Capped.tsx';

interface ChangesSoFarProps {
  recording: Recording;
  position: number;
  offPlan: ReadonlySet<string>;
}

/** `named` are the files of calls that have no checkpoint, of which only the names are known. */
function changesAt(recording: Recording, position: number): { files: ChangedFile[]; named: string[] } {
  const track = trackOf(recording);
  const { seq } = track.stop(position);
  const calls = track.calls.slice(0, position - seq);
  const { files } = changesView(recording.last, recordedChanges(recording, calls, seq), {}, true);
  // What the last call changed comes first.
  const latest = new Set(calls.at(-1)?.paths);
  files.sort((a, b) => Number(latest.has(b.path)) - Number(latest.has(a.path)));
  const known = new Set([...files.map(({ path }) => path), ...foldersIn(recording)]);
  const named = new Set(calls.flatMap((call) => (call.files ? [] : changedBy(call))));
  return { files, named: [...named].filter((path) => !known.has(path)).sort() };
}

/** The last position at which the changes may have differed, so that a read costs no new diff. */
function lastChangeBy(recording: Recording, position: number): number {
  const { stops } = trackOf(recording);
  for (let at = position; at > 1; at -= 1) {
    const { seq = 1, call } = stops[at - 1] ?? {};
    if (call ? recording.call(call)?.changes : recording.event(seq).type === 'changes_undone') return at;
  }
  return 1;
}

export function ChangesSoFar({ recording, position, offPlan }: ChangesSoFarProps): ReactNode {
  const { run } = recording;
  const at = useDeferredValue(lastChangeBy(recording, position));
  const { files, named } = useMemo(() => changesAt(recording, at), [recording, run, at]);
  const listed: (Partial<ChangedFile> & { path: string })[] = [
    ...(run.hasCode ? [] : files),
    ...named.map((path) => ({ path })),
  ];
  const count = files.length + named.length;
  return (
    <section
      aria-label="Changes"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="@container min-h-0 space-y-3 overflow-y-auto p-3 -outline-offset-2"
    >
      <h2 className="flex items-center gap-2 px-1 font-medium">
        {count > 0 ? `${counted(count, 'file')} changed so far` : 'No file has been seen to change yet'}
        <Counts {...totalOf(files)} />
      </h2>
      {run.hasCode &&
        files.map((file) => (
          <FileCard
            key={`${file.from} ${file.path}`}
            file={file}
            isSplit={false}
            isOffPlan={offPlan.has(file.path)}
            onUndo={undefined}
          />
        ))}
      {listed.length > 0 && (
        <>
          <Capped items={listed} most={200} className="divide-y rounded-lg border">
            {({ path, change, additions = 0, deletions = 0 }) => (
              <div className="flex min-h-9 items-center gap-2 px-2.5">
                {change && <KindMark change={change} />}
                <bdi className="min-w-0 flex-1 py-1 font-mono text-xs wrap-anywhere">{path}</bdi>
                {offPlan.has(path) && <Badge tone="caution">Off plan</Badge>}
                <Counts {...{ additions, deletions }} />
              </div>
            )}
          </Capped>
          <p className="px-1 text-xs/5 text-muted">
            {listed.length > named.length &&
              'This record was made without its code, so a line that changed twice counts twice. '}
            {named.length > 0 && 'Where a call has no checkpoint, only the names of its files are known.'}
          </p>
        </>
      )}
    </section>
  );
}

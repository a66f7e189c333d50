import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type ChangeScope, ChangesClient } from '../../../client/changes.ts';
import type { PlanholdClient } from '../../../client/index.ts';
import { type ChangeKind, NOT_UNDONE, orderFor, type UndoableChange } from '../../../plan/api/changes.ts';
import { counted } from '../../../plan/text/wording.ts';
import { callServer } from '../../session/session.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { NotCovered } from './notes.tsx';

interface UndoPreview {
  /** The files, each with a box to leave it out. */
  list: ReactNode;
  /** How many files there are, and how many are ticked. */
  files: number;
  ticked: number;
  send: (client: PlanholdClient, reason: string | undefined) => Promise<unknown>;
}

const BOX = 'size-4 shrink-0 accent-accent';
const MOST_WITHOUT_ALL = 4;
const EFFECTS: Record<ChangeKind, string> = {
  added: 'delete',
  modified: 'restore',
  deleted: 'bring back',
  renamed: 'rename back',
};

/** The preview is read once, so that what is sent is what was seen. Without a scope it is empty. */
export function useUndoPreview(plan: string, scope: ChangeScope | undefined): UndoPreview {
  const { data, error } = useQuery({
    queryKey: ['undo', plan, scope],
    queryFn: () => callServer((client) => new ChangesClient(client).previewUndo(plan, scope)),
    enabled: scope !== undefined,
    gcTime: 0,
  });
  const [unticked, setUnticked] = useState<string[]>([]);
  const byPath = new Map<string, UndoableChange[]>();
  for (const change of data?.changes ?? []) byPath.set(change.path, [...(byPath.get(change.path) ?? []), change]);
  const chosen = data?.changes.filter(({ path }) => !unticked.includes(path)) ?? [];
  const effectOn = (changes: UndoableChange[]): string =>
    EFFECTS[changes.at(-1)?.change === 'deleted' ? 'deleted' : (changes[0]?.change ?? 'modified')];

  const list = error ? (
    <Callout tone="danger">{explain(error)}</Callout>
  ) : (
    data && (
      <div className="space-y-2">
        <ul aria-label="Files to undo" className="max-h-72 overflow-y-auto rounded-lg border px-2.5 py-1">
          {byPath.size > MOST_WITHOUT_ALL && (
            <li className="mb-1 border-b pb-1">
              <label className="flex min-h-7 items-center gap-2 text-xs font-medium">
                <input
                  type="checkbox"
                  className={BOX}
                  checked={unticked.length === 0}
                  onChange={({ target }) => setUnticked(target.checked ? [] : [...byPath.keys()])}
                />
                All {counted(byPath.size, 'file')}
              </label>
            </li>
          )}
          {[...byPath].map(([path, changes]) => (
            <li key={path}>
              <label className="flex min-h-7 items-center gap-2">
                <input
                  type="checkbox"
                  className={BOX}
                  checked={!unticked.includes(path)}
                  onChange={({ target }) =>
                    setUnticked(target.checked ? unticked.filter((other) => other !== path) : [...unticked, path])
                  }
                />
                <bdi className="min-w-0 flex-1 font-mono text-xs wrap-anywhere">
                  {path}
                  {changes[0]?.from !== undefined && <span className="text-muted"> → {changes[0].from}</span>}
                </bdi>
                {changes.some(({ isInferred }) => isInferred) && <Badge>Inferred</Badge>}
                <span className="w-19 shrink-0 text-right text-xs text-muted">{effectOn(changes)}</span>
              </label>
            </li>
          ))}
        </ul>
        <p className="text-xs text-muted">
          {data.changes.some(({ isInferred }) => isInferred) && "Inferred: nobody said that it was this step's work. "}
          Later edits are kept, and if one is in the way nothing changes. {NOT_UNDONE}
        </p>
        <NotCovered {...data} />
      </div>
    )
  );
  return {
    list,
    files: byPath.size,
    ticked: new Set(chosen.map(({ path }) => path)).size,
    send: (client, reason) =>
      new ChangesClient(client).requestUndo(plan, { ...orderFor(chosen), step: scope?.step, reason }),
  };
}

/** For "Mark failed": offers to take back the step's changes too, if it has any. */
export function useUndoOffer(plan: string, step: string | undefined): Pick<UndoPreview, 'list' | 'send'> {
  const preview = useUndoPreview(plan, step === undefined ? undefined : { step });
  const [isWanted, setWanted] = useState(false);
  const list = preview.files > 0 && (
    <div className="space-y-2">
      <label className="flex min-h-6 items-center gap-2 font-medium">
        <input
          type="checkbox"
          className={BOX}
          checked={isWanted}
          onChange={({ target }) => setWanted(target.checked)}
        />
        Undo its changes to {counted(preview.files, 'file')}
      </label>
      {isWanted && preview.list}
    </div>
  );
  return { list, send: async (...answer) => isWanted && preview.ticked > 0 && preview.send(...answer) };
}

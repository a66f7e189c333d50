// Which files off plan the agent has changed back, going by its calls' checkpoints.
import type { FilePatch, FileVersion } from '../plan/api/changes.ts';
import type { PlanState } from '../plan/model/state.ts';
import { isPlanned, namesFiles } from '../plan/views/drift.ts';

/** Each file's path, and its version before the run first changed it. */
export type Originals = [path: string, version: string][];

/** Any further file stays off plan. */
const MOST_FOLLOWED = 50;

const keyOf = (version: FileVersion | null): string => JSON.stringify(version);

export function followRestored(
  state: PlanState,
  before: Originals,
  files: readonly FilePatch[],
): { originals: Originals; restored: string[] } {
  const originals = new Map(before);
  const restored = new Set(state.observed.restored);
  const changed = new Set(Object.values(state.observed.work).flatMap((work) => work.files));
  for (const { path, from, before: was, after } of namesFiles(state) ? files : []) {
    if (from !== undefined) restored.delete(from);
    restored.delete(path);
    if (from !== undefined || isPlanned(state, path)) continue;
    if (originals.get(path) === keyOf(after)) restored.add(path);
    else if (!originals.has(path) && !changed.has(path) && originals.size < MOST_FOLLOWED)
      originals.set(path, keyOf(was));
  }
  return { originals: [...originals], restored: [...restored] };
}

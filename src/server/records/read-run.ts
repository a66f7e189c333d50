// Reads a plan's calls, with what each changed, whole or a page at a time.
import { type ActivityEntry, isCall } from '../../plan/api/activity.ts';
import { kindOf } from '../../plan/api/changes.ts';
import type { RecordedEntry, RunPage } from '../../plan/api/run-record.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { type RunChanges, standingChanges } from '../../run/changes.ts';
import { netChanges } from '../../run/net-changes.ts';
import type { PlanServices } from '../plans/services.ts';
import { EVERYTHING, type RunRecorder } from '../runs/recorder.ts';
import { loadChanges } from '../runs/undos.ts';

export type RunServices = PlanServices & { recorder: RunRecorder };

const ENTRIES_PER_PAGE = 5000;

/** What a reader has: the run's two versions, its entries up to `after`, and those of them that could still change. */
export function readCursor(cursor: string): { version: number; changesVersion: number; after: number; open: number[] } {
  const [version = 0, changesVersion = 0, after = 0, ...open] = cursor.split('.').map(Number);
  return { version, changesVersion, after, open };
}

function withFiles(entry: ActivityEntry, changes: RunChanges | undefined): RecordedEntry {
  const files = isCall(entry) && entry.checkpoint && changes?.patches.get(entry.checkpoint.id);
  return files ? { ...entry, files: [...files] } : entry;
}

function netOf(state: PlanState, changes: RunChanges): RunPage['changes'] {
  const files = netChanges(standingChanges(state, changes)).map((file) => {
    const { path, from, additions, deletions } = file;
    return { path, from, change: kindOf(file), additions, deletions };
  });
  return { files, undos: [...changes.undos] };
}

/** Unmasked, and with patches and outputs. */
export async function readRunPage(
  services: RunServices,
  state: PlanState,
  cursor = '',
  limit = ENTRIES_PER_PAGE,
): Promise<RunPage> {
  const { activity } = services.store;
  const known = readCursor(cursor);
  const { version, changesVersion = 0, lastSeq, open } = await services.recorder.state(state.id);
  const entries: ActivityEntry[] = [];
  for (const seq of version === known.version ? [] : known.open)
    entries.push(...(await activity.entries(state.id, { after: seq - 1, upTo: seq, limit: 1 })));
  const fresh = await activity.entries(state.id, { after: known.after, upTo: lastSeq, limit });
  const all = entries.concat(fresh);
  const after = fresh.at(-1)?.seq ?? known.after;
  const hasChanged = changesVersion !== known.changesVersion;
  const needsPatches = hasChanged || all.some((entry) => isCall(entry) && entry.checkpoint);
  const changes = needsPatches ? await loadChanges(services, state.id) : undefined;
  const stillOpen = Object.values(open).flatMap(({ entry }) => (entry.seq <= after ? entry.seq : []));
  return {
    entries: all.map((entry) => withFiles(entry, changes)),
    changes: hasChanged && changes ? netOf(state, changes) : undefined,
    hasCode: true,
    cursor: [version, changesVersion, after, ...stillOpen.sort((a, b) => a - b)].join('.'),
    hasMore: fresh.length === limit && after < lastSeq,
  };
}

export function readRun(services: RunServices, state: PlanState): Promise<RunPage> {
  return readRunPage(services, state, '', EVERYTHING);
}

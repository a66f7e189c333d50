// Holds what the store says of each hooked conversation against what its agent really did, and against its folder.
import type { Store } from '../../src/store/store.ts';
import type { HookedRun } from './hooked-run.ts';
import { pathsOf } from './project.ts';

type Complain = (fault: string) => void;

const EVERYTHING = 1_000_000;
const sorted = (paths: Iterable<string>): string => [...new Set(paths)].sort().join(' ');

async function auditCalls(store: Store, run: HookedRun, complain: Complain): Promise<void> {
  const entries: any[] = await store.activity.entries(run.plan, { after: 0, limit: EVERYTHING });
  const patches = await store.changes.patches(run.plan);
  for (const [id, { edit }] of run.allowed) {
    const [call, ...doubles] = entries.filter(({ callId }) => callId === id);
    if (doubles.length > 0) complain(`${id} is doubled`);
    if (call?.outcome !== 'ok' || call.isResultUnknown) complain(`${id}, or its result, is lost`);
    const files = patches.get(call?.checkpoint?.id) ?? [];
    patches.delete(call?.checkpoint?.id);
    const recorded = sorted(files.flatMap(({ path, from }) => [path, from ?? path]));
    if (recorded !== sorted(edit ? pathsOf(edit) : []))
      complain(`${id} has the changes "${recorded}" (${call?.noCheckpoint ?? 'which it did not make'})`);
  }
  for (const id of patches.keys()) complain(`the patch ${id} belongs to no call that ran`);
}

function auditConfirmations(events: any[], run: HookedRun, complain: Complain): void {
  const unused = new Set<number>();
  const usedBy = new Set<string>();
  for (const { type, data, seq } of events) {
    if (type === 'call_decided' && data.state === 'confirmed') unused.add(data.call);
    if (type !== 'call_used') continue;
    if (!unused.delete(data.call)) complain(`event ${seq} has no unused confirmation`);
    usedBy.add(data.callId);
  }
  const irreversible = [...run.allowed].filter(([, call]) => call.irreversible).map(([id]) => id);
  if (irreversible.length > run.confirmed.length || irreversible.some((id) => !usedBy.has(id)))
    complain('an irreversible call was let through unconfirmed');
}

async function auditUndos(store: Store, events: any[], run: HookedRun, complain: Complain): Promise<void> {
  const undos = await store.changes.undos(run.plan);
  const logged = events.filter(({ type }) => type === 'changes_undone').map(({ data }) => data.undo);
  if (undos.length !== run.undos) complain(`${run.undos} undos were done, and ${undos.length} are recorded`);
  if (logged.join() !== undos.map(({ id }) => id).join()) complain('its log does not have each undo once');
}

/** The files that the log says the run has changed, which is what the graph shows. */
function filesInLog(events: any[]): string[] {
  let files: string[] = [];
  for (const { type, data } of events) {
    if (type === 'work_observed') files.push(...data.files);
    if (type === 'changes_undone') files = Object.values<any>(data.work).flatMap((work) => work.files);
  }
  return files;
}

export async function auditHooked(store: Store, runs: readonly HookedRun[]) {
  const faults: string[] = [];
  for (const run of runs) {
    const complain = (fault: string) => faults.push(`${run.plan}: ${fault}`);
    const events = await store.events(run.plan, 0, EVERYTHING);
    run.faults.forEach(complain);
    await auditCalls(store, run, complain);
    auditConfirmations(events, run, complain);
    await auditUndos(store, events, run, complain);
    if (sorted(filesInLog(events)) !== sorted([...run.standing].flatMap(pathsOf)))
      complain('its log names other files than those that stand changed');
    for (const path of run.project.differences(run.standing)) complain(`${path} is wrong at the end`);
  }
  const calls = runs.flatMap(({ allowed }) => [...allowed.values()]);
  return {
    conversations: runs.length,
    calls: calls.length,
    irreversibleCalls: calls.filter(({ irreversible }) => irreversible).length,
    undos: runs.reduce((sum, { undos }) => sum + undos, 0),
    killedUndos: runs.reduce((sum, { killedUndos }) => sum + killedUndos, 0),
    faults,
  };
}

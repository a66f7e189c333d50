// Carries out an undo on this machine. An order only names changes that this machine recorded.
import { digestOf, orderFor, type UndoOrder, type UndoResult } from '../../plan/api/changes.ts';
import { messageOf } from '../../plan/text/wording.ts';
import { type CheckpointOptions, Checkpoints } from '../../workspace/checkpoints.ts';
import type { FileChange } from '../../workspace/tree-diff.ts';
import { withHiddenIds } from './outgoing.ts';

const recordOf = (change: string): string => change.split(':')[0] ?? '';

export function checkpointsFor(plan: string, order: UndoOrder, options: CheckpointOptions): Checkpoints | undefined {
  return Checkpoints.holding(plan, order.redoes ?? recordOf(order.changes[0] ?? ''), options);
}

/** An undo's record is written just before its first file. */
export function hasUndoBegun(plan: string, undo: string, options: CheckpointOptions): boolean {
  return Checkpoints.holding(plan, undo, options) !== undefined;
}

/** Oldest first, whatever order they were named in. */
function changesNamed(checkpoints: Checkpoints, plan: string, order: UndoOrder): FileChange[] {
  if (order.redoes) return checkpoints.changesOf(plan, order.redoes);
  const { salt } = checkpoints;
  const named = new Set(order.changes);
  const found = [...new Set(order.changes.map(recordOf))]
    .sort()
    .flatMap((record) => checkpoints.changesOf(plan, record).map((file, at) => ({ id: `${record}:${at}`, file })))
    .filter(({ id }) => named.has(id));
  const { hash } = orderFor(found.map(({ id, file }) => ({ id, digest: digestOf(withHiddenIds(file, salt)) })));
  if (hash !== order.hash) throw new Error('These are not the changes that were previewed.');
  return found.map(({ file }) => file);
}

/** Undefined while a call runs, or where the checkpoints are not on this machine. It never rejects. */
export async function undoHere(
  plan: string,
  order: UndoOrder,
  options: CheckpointOptions,
  isDryRun = false,
): Promise<UndoResult | undefined> {
  try {
    const checkpoints = checkpointsFor(plan, order, options);
    const outcome = await checkpoints?.undo(plan, order.id, changesNamed(checkpoints, plan, order), isDryRun);
    return outcome?.state === 'pending' ? undefined : outcome;
  } catch (error) {
    return { state: 'failed', paths: [], detail: messageOf(error) };
  }
}

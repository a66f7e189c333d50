import type { CheckpointOptions } from '../../workspace/checkpoints.ts';
import { homePath, readServerRecord } from './home.ts';

export function checkpointOptions(): CheckpointOptions {
  return { folder: homePath('checkpoints'), leftOut: [homePath(''), readServerRecord()?.data ?? homePath('')] };
}

export function takesCheckpoints(): boolean {
  return process.env.PLANHOLD_CHECKPOINTS !== '0';
}

/** Removes this machine's checkpoints of deleted plans. */
export async function forgetCheckpoints(plans: readonly string[]): Promise<void> {
  await (await import('../../workspace/prune.ts')).forgetPlans(homePath('checkpoints'), plans);
}

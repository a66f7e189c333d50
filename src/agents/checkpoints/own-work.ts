// Marks the hazards that would discard nothing but what the run itself wrote.
import type { ToolCall } from '../../plan/api/gate.ts';
import type { Hazard } from '../../shell/analysis.ts';
import { withSlashes } from '../../shell/core/paths.ts';
import { type CheckpointOptions, Checkpoints } from '../../workspace/checkpoints.ts';
import { holdsOnlyOwnWork } from '../../workspace/own-work.ts';
import { lostBy } from '../hook/lost-work.ts';

/** An earlier part of the line, or of its script, could move the user's files to where they are then discarded. */
function followsAChange({ span, script }: Hazard, { commands = [], hazards = [] }: ToolCall): boolean {
  if (!span || script) return true;
  const discards = (at: number): boolean =>
    hazards.some((other) => other.discard && other.span && other.span[0] <= at && at < other.span[1]);
  return commands.some(({ changes, span: [start] }) => changes && start < span[0] && !discards(start));
}

/** Any doubt leaves a hazard as it is. */
export async function markOwnWork(
  call: ToolCall,
  plan: string,
  root: string,
  options: CheckpointOptions,
): Promise<void> {
  for (const hazard of call.hazards ?? []) {
    const { discard } = hazard;
    if (!discard || discard.what === 'stash' || followsAChange(hazard, call)) continue;
    try {
      const records = new Checkpoints(root, options).callRecords(plan);
      if (await holdsOnlyOwnWork(root, records, await lostBy(discard, withSlashes(root)))) hazard.writtenBy = plan;
    } catch {
      // The call waits for a yes, as it would without checkpoints.
    }
  }
}

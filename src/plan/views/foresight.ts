// What failing a step would do to the rest of the plan, worked out before it is done.
import { downstreamOf } from '../model/graph.ts';
import { allSteps } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';

/** Uids, in the plan's order and without groups. */
export interface Foresight {
  heldUp: string[];
  goesOn: string[];
  /** Done or running after it, and so to be kept or failed in turn (rule 14). */
  builtOn: string[];
  /** Irreversible steps that have run, or are running. No failure takes them back. */
  happened: string[];
  /** Irreversible steps that were started and did not succeed, and so may have had part of their effect. */
  attempted: string[];
}

export function foresee(state: PlanState, failing: string): Foresight {
  const after = downstreamOf(state.graph, [failing]);
  const foresight: Foresight = { heldUp: [], goesOn: [], builtOn: [], happened: [], attempted: [] };
  for (const { content, run } of allSteps(state)) {
    const { uid } = content;
    if (run.progress) continue;
    const tookEffect = run.status === 'completed' || run.status === 'in_progress';
    if (content.irreversible && run.attempts > 0) foresight[tookEffect ? 'happened' : 'attempted'].push(uid);
    if (uid === failing || run.status === 'failed' || run.status === 'cancelled') continue;
    if (after.has(uid)) foresight[run.status === 'pending' ? 'heldUp' : 'builtOn'].push(uid);
    else if (run.status !== 'completed') foresight.goesOn.push(uid);
  }
  return foresight;
}

// Rules 14 to 16: what a failure does to the rest of the plan.
import { contentOf, downstreamOf } from '../model/graph.ts';
import { runOf, stepOf } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';
import { isClosed } from '../model/status.ts';
import { clipped, counted, sentence } from '../text/wording.ts';
import { lapseConfirmations } from './lapse.ts';
import type { Transaction } from './transaction.ts';

interface Failure {
  reason: string;
  declined?: true;
  reported?: true;
  byCall?: true;
}

export function recordFailure(tx: Transaction, uid: string, failure: Failure): void {
  const { content, run } = stepOf(tx.state, uid);
  tx.emit('step_failed', { step: uid, attempt: run.attempts, ...failure });
  if (isClosed(tx.state)) return;

  const after = [...downstreamOf(tx.state.graph, [uid])];
  lapseConfirmations(tx, [uid, ...after], `Step ${content.id} failed.`);
  const builtOnIt = (other: string): boolean => {
    const { status, progress, flagged } = runOf(tx.state, other);
    return !progress && !flagged && (status === 'completed' || status === 'in_progress');
  };
  const flagged = run.status === 'completed' ? after.filter(builtOnIt) : [];
  if (flagged.length > 0) tx.emit('steps_flagged', { steps: flagged, because: uid });

  const failures = failuresOfFamily(tx.state, uid);
  if (failures < tx.state.maxAttempts || tx.state.block) return;
  const who = content.replaces ? `Step ${content.id} and those it replaces have` : `Step ${content.id} has`;
  const reason = `${who} failed ${counted(failures, 'time')}: ${sentence(clipped(failure.reason, 300))}`;
  tx.emit('plan_blocked', { cause: 'max_attempts', step: uid, reason });
}

/** Counts over a step and all its replacements, cancelled ones too. */
function failuresOfFamily(state: PlanState, uid: string): number {
  const { graph } = state;
  const family = new Set([uid]);
  for (const member of family) {
    const { replaces } = contentOf(graph, member);
    if (replaces) family.add(replaces);
    for (const replacement of graph.replacedBy.get(member) ?? []) family.add(replacement);
  }
  if (family.size > 1) {
    for (const step of graph.steps) if (step.dropped && family.has(step.replaces ?? '')) family.add(step.uid);
  }
  return [...family].reduce((sum, member) => sum + runOf(state, member).failures, 0);
}

// Rule 25: a plan in short, for an agent that is reminded of its several plans on every turn.
import type { PlanOutline } from '../plan/api/gate.ts';
import { leafSteps } from '../plan/model/runs.ts';
import type { PlanState } from '../plan/model/state.ts';
import { statusOf } from '../plan/model/status.ts';

export function hasOpenIrreversible(state: PlanState): boolean {
  return leafSteps(state).some(
    ({ content, run }) => content.irreversible && run.status !== 'completed' && run.status !== 'cancelled',
  );
}

export function outlinePlan(state: PlanState, url: string): PlanOutline {
  const { heldCalls, progress, requests } = state;
  const asks = requests.length > 0 || heldCalls.some((call) => call.state === 'waiting');
  const isDoubtful = asks || progress.failed + progress.flagged > 0 || hasOpenIrreversible(state);
  return {
    id: state.id,
    title: state.content.fields.title,
    status: statusOf(state),
    url,
    seq: state.seq,
    needsNobody: statusOf(state) === 'active' && !isDoubtful,
    steps: leafSteps(state).map(({ content: { id, title, irreversible }, run }) => ({
      id,
      title,
      irreversible,
      status: run.status,
      worker: run.worker,
      failure: run.failure?.reason ?? null,
    })),
  };
}

import type { PlanholdClient } from '../client/api.ts';
import type { Proposal, ProposalRequest } from '../plan/api/planning.ts';
import { foldAll } from '../plan/events/fold.ts';
import type { PlanState } from '../plan/model/state.ts';
import { proposeFor } from './propose.ts';
import type { ModelOptions } from './repair.ts';

/**
 * Has a model propose a revision of a stored plan. Nothing is saved.
 * @example
 * const { text, revision } = await proposeRevision(client, id, { kind: 'replan', step: '3' });
 * await client.revise(id, text, { partial: true, base: revision });
 */
export async function proposeRevision(
  client: PlanholdClient,
  plan: string,
  request: ProposalRequest,
  options: ModelOptions = {},
): Promise<Proposal> {
  for (let state: PlanState | null = null; ; ) {
    const after: number = state?.seq ?? 0;
    const { events, hasMore } = await client.events(plan, { after, signal: options.signal });
    state = foldAll(events, state);
    if (!hasMore) return proposeFor(state, request, options);
  }
}

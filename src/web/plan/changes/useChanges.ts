import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { ChangesClient } from '../../../client/changes.ts';
import type { Changes } from '../../../plan/api/changes.ts';
import { callServer } from '../../session/session.ts';
import { usePlanPage } from '../context/plan-page.ts';

/** The run's changes, or one step's. They are read again whenever they, or the steps, have changed. */
export function useChanges(query: { step?: string; parts?: boolean } = {}): UseQueryResult<Changes> {
  const { state, presence } = usePlanPage();
  const { observed, id, revision } = state;
  // Without a hook there is no live run, and only `planhold run` records changes.
  const version = presence.run?.changesVersion ?? (Object.keys(observed.work).length > 0 ? state.seq : 0);
  return useQuery({
    queryKey: ['changes', id, query, version, revision],
    queryFn: () => callServer((client) => new ChangesClient(client).changes(id, query)),
    enabled: version > 0 || query.parts === true,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

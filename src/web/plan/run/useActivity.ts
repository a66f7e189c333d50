import { useInfiniteQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ActivityEntry, ActivityPage } from '../../../plan/api/activity.ts';
import { useRefetchOnChange } from '../../live/useRefetchOnChange.ts';
import { callServer } from '../../session/session.ts';

const PAGE = 200;

interface Activity {
  /** Oldest first. Undefined until the newest page has come. */
  entries: ActivityEntry[] | undefined;
  error: Error | null;
  /** Undefined where there are no earlier ones. */
  loadEarlier?: () => void;
}

const entriesOf = ({ calls, notes }: ActivityPage): ActivityEntry[] =>
  [...calls, ...notes].sort((a, b) => a.seq - b.seq);

/** The newest calls of a plan or of one step, read again whenever the live run's `version` changes. */
export function useActivity(plan: string, step: string | undefined, version: number | undefined): Activity {
  const { data, error, isFetching, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ['activity', plan, step],
    queryFn: ({ pageParam: before, signal }) =>
      callServer((client) => client.activity(plan, { step, before, latest: true, limit: PAGE, signal })),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => (page.hasMore ? entriesOf(page)[0]?.seq : undefined),
    gcTime: 0,
  });
  useRefetchOnChange(version, isFetching, refetch);
  const entries = useMemo(() => data?.pages.toReversed().flatMap(entriesOf), [data]);
  return { entries, error, loadEarlier: hasNextPage ? () => void fetchNextPage() : undefined };
}

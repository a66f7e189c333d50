import { useQuery } from '@tanstack/react-query';
import { useRef } from 'react';
import type { Recording } from '../../../plan/record/recording.ts';
import { useRefetchOnChange } from '../../live/useRefetchOnChange.ts';
import { callRecords } from './call-records.ts';

/** Adds the plan's calls to `recording`, and the newer ones whenever `version` changes. */
export function useRecordedRun(
  plan: string,
  recording: Recording,
  version: string,
): { isLoaded: boolean; error: Error | null } {
  const cursor = useRef('');
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['recorded run', plan],
    queryFn: async () => {
      for (let hasMore = true; hasMore; ) {
        const page = await callRecords((client) => client.run(plan, cursor.current));
        recording.addRun(page);
        ({ cursor: cursor.current, hasMore } = page);
      }
      return cursor.current;
    },
    gcTime: 0,
  });
  useRefetchOnChange(version, isFetching, refetch);
  return { isLoaded: data !== undefined, error };
}

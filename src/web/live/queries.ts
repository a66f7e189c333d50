import { QueryClient } from '@tanstack/react-query';
import { useSession } from '../session/session.ts';
import { stream } from './stream.ts';

// Nothing is fetched on a timer: the live stream says what changed. The browser's own idea of being
// offline is ignored, because a server on this machine needs no network.
export const queries = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

stream.listen(({ type }) => {
  if (type === 'ready') queries.refetchQueries({ predicate: ({ state }) => state.status === 'error' });
});

useSession.subscribe(({ session }, before) => {
  if (before.session && session?.token !== before.session.token) queries.resetQueries();
});

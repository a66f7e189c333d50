// The inbox's sections: pages from the server, overlaid with whatever the live stream has said since.
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import type { PlanSummary } from '../../plan/model/schema.ts';
import { callServer } from '../session/session.ts';
import { queries } from './queries.ts';
import { stream } from './stream.ts';

export type SectionName = PlanSummary['section'];

export interface InboxSection {
  name: SectionName;
  /** Undefined until the first page has come. */
  plans: PlanSummary[] | undefined;
  /** Changes when the person asks for other rows, by paging or searching. */
  request: string;
  error: Error | null;
  hasMore: boolean;
  loadingMore: boolean;
  loadMore: () => void;
}

const PAGE_SIZE = 30;
const BATCH_MS = 30;

const useAnnounced = create<ReadonlyMap<string, PlanSummary>>(() => new Map());
let batch: PlanSummary[] = [];

function announceBatch(): void {
  const announced = new Map(useAnnounced.getState());
  // Only the server can say whether a plan matches a search.
  const mayMatchNow = batch.some(({ id, revision, section }) => {
    const known = announced.get(id);
    return known?.revision !== revision || known.section !== section;
  });
  if (mayMatchNow) queries.invalidateQueries({ queryKey: ['plans'], predicate: ({ queryKey }) => queryKey[2] !== '' });
  for (const plan of batch) if (plan.seq >= (announced.get(plan.id)?.seq ?? 0)) announced.set(plan.id, plan);
  batch = [];
  useAnnounced.setState(announced, true);
}

export async function reloadSections(): Promise<void> {
  // A request in flight may predate the stream's start and miss changes, so cancel it.
  await queries.cancelQueries({ queryKey: ['plans'] });
  await queries.invalidateQueries({ queryKey: ['plans'] });
}

stream.listen((message) => {
  if (message.type === 'summary' && batch.push(message.plan) === 1) setTimeout(announceBatch, BATCH_MS);
  if (message.type !== 'ready') return;
  // Updates from before the disconnection may be outdated.
  useAnnounced.setState(new Map(), true);
  reloadSections();
});

/** The key ignores a running plan's activity, so that its row does not move. */
function sortKey(plan: PlanSummary): string {
  return plan.section === 'running' ? plan.createdAt : (plan.asks[0]?.since ?? plan.updatedAt);
}

export function useSection(name: SectionName, search = ''): InboxSection {
  const announced = useAnnounced();
  const query = useInfiniteQuery({
    queryKey: ['plans', name, search],
    queryFn: async ({ pageParam: cursor, signal }) => {
      const options = { section: name, q: search || undefined, cursor, limit: PAGE_SIZE, signal };
      return { ...(await callServer((client) => client.list(options))), search };
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
    // Only the server can say what matches a search, so its answer is not kept for later.
    gcTime: search ? 0 : undefined,
  });
  const pages = query.data?.pages;

  const plans = useMemo(() => {
    if (!pages) return undefined;
    const byId = new Map(pages.flatMap((page) => page.plans).map((plan) => [plan.id, plan]));
    for (const plan of announced.values()) {
      const listed = byId.get(plan.id);
      if (listed ? plan.seq > listed.seq : !pages[0]?.search) byId.set(plan.id, plan);
    }
    const members = [...byId.values()].filter((plan) => plan.section === name);
    return members.sort((a, b) => sortKey(b).localeCompare(sortKey(a)));
  }, [pages, announced, name]);

  // Plans that have left the section make room for those on its next page.
  const isThin =
    plans !== undefined && plans.length < PAGE_SIZE && query.hasNextPage && !query.isFetching && !query.isError;
  useEffect(() => {
    if (isThin) void query.fetchNextPage({ cancelRefetch: false });
  }, [isThin, pages]);

  return {
    name,
    plans,
    request: `${pages?.length}:${pages?.[0]?.search}`,
    error: query.error,
    hasMore: query.hasNextPage,
    loadingMore: query.isFetchingNextPage,
    loadMore: () => query.fetchNextPage(),
  };
}

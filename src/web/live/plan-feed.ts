// One plan, kept current: its log is read once and folded, then the live stream carries on from there.

import { useEffect, useState } from 'react';
import { PlanholdError } from '../../client/index.ts';
import type { LiveMessage, Presence } from '../../plan/api/live.ts';
import type { PlanEvent } from '../../plan/events/events.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { callServer, useSession } from '../session/session.ts';
import { FoldedLog, type LogIndex } from './plan-log.ts';
import { stream } from './stream.ts';

export interface LivePlan {
  state: PlanState;
  presence: Presence;
  log: LogIndex;
}

interface Feed {
  plan?: LivePlan & { events: readonly PlanEvent[] };
  error?: unknown;
}

const NOBODY: Presence = { seenSeq: 0, waiting: 0, heartbeats: {} };

function feedOf(log: FoldedLog, presence: Presence): Feed {
  return log.state ? { plan: { state: log.state, presence, log: log.index, events: log.events } } : {};
}

/** Adds the events that `log` lacks, a page at a time. */
async function readLog(id: string, log: FoldedLog, signal?: AbortSignal): Promise<FoldedLog> {
  for (let hasMore = true; hasMore; ) {
    const page = await callServer((client) => client.events(id, { after: log.seq, signal }));
    log.add(page.events);
    hasMore = page.hasMore;
  }
  return log;
}

let prefetched: { id: string; log: Promise<FoldedLog | undefined>; feed?: Feed } | undefined;

/** Reads a plan's log before its page renders. If that fails, the page reads it again. */
export async function prefetchPlan(id: string): Promise<void> {
  prefetched = { id, log: readLog(id, new FoldedLog()).catch(() => undefined) };
  const log = await prefetched.log;
  if (log && prefetched) prefetched.feed = feedOf(log, NOBODY);
}

// The next person to sign in must not get the log.
useSession.subscribe(() => {
  prefetched = undefined;
});

/** Gives the prefetched log only once, because it is out of date on a later visit. */
function takePrefetched(id: string): Promise<FoldedLog | undefined> | undefined {
  const log = prefetched?.id === id ? prefetched.log : undefined;
  prefetched = undefined;
  return log;
}

function follow(id: string, publish: (feed: Feed) => void): () => void {
  const stopped = new AbortController();
  const { signal } = stopped;
  let log = new FoldedLog();
  let presence = NOBODY;
  let phase: 'loading' | 'watching' | 'failed' = 'loading';

  function fail(error: unknown): void {
    phase = 'failed';
    if (!signal.aborted) publish({ error });
  }

  function watch(): void {
    stream.send({ type: 'watch', plan: id, after: log.seq });
  }

  async function load(): Promise<void> {
    phase = 'loading';
    log = (await takePrefetched(id)) ?? (await readLog(id, log, signal));
    signal.throwIfAborted();
    phase = 'watching';
    publish(feedOf(log, presence));
    watch();
  }

  function receive(message: LiveMessage): void {
    if (message.type === 'ready') {
      if (phase === 'watching') watch();
      else if (phase === 'failed') load().catch(fail);
      return;
    }
    // Deleting a plan adds no event, so each pong checks that the plan still exists.
    if (message.type === 'pong' && phase === 'watching') watch();
    if (message.type === 'pong' || message.plan !== id || phase !== 'watching') return;
    if (message.type === 'problem' && message.code === 'plan_deleted') {
      throw new PlanholdError({ status: 410, code: message.code, detail: message.detail });
    }
    if (message.type === 'problem') throw new Error(message.detail);
    if (message.type === 'events') log.add(message.events);
    if (message.type === 'presence') presence = message.presence;
    publish(feedOf(log, presence));
  }

  const stopListening = stream.listen((message) => {
    try {
      receive(message);
    } catch (error) {
      // Show the error, so that an outdated page does not look current.
      fail(error);
    }
  });
  load().catch(fail);
  return () => {
    stopped.abort();
    stopListening();
    stream.send({ type: 'unwatch', plan: id });
  };
}

function isSame({ plan: a }: Feed, { plan: b }: Feed): boolean {
  return a !== undefined && a.state === b?.state && a.presence === b.presence;
}

export function useLivePlan(id: string): Feed {
  const [feed, setFeed] = useState<Feed>((prefetched?.id === id && prefetched.feed) || {});
  useEffect(() => follow(id, (next) => setFeed((last) => (isSame(last, next) ? last : next))), [id]);
  return feed;
}

// One plan, kept current: its log is read once and folded, then the live stream carries on from there.

import { useEffect, useState } from 'react';
import { PlanholdError } from '../../client/index.ts';
import type { PlanContent } from '../../plan/content.ts';
import type { PlanEvent } from '../../plan/events.ts';
import { fold } from '../../plan/fold.ts';
import { appendTo } from '../../plan/graph.ts';
import type { LiveMessage, Presence } from '../../plan/live.ts';
import type { PlanState } from '../../plan/state.ts';
import { callServer } from '../session/session.ts';
import { takeHeadStart } from './head-start.ts';
import { stream } from './stream.ts';

/** Look-ups into the log, so that no view searches the plan. They only grow, and in place. */
interface LogIndex {
  eventsOfStep: Map<string, PlanEvent[]>;
  /** Every step that has ever failed or been flagged. */
  troubled: Set<string>;
  /** By revision. They share the steps that stayed the same. */
  contents: Map<number, PlanContent>;
  /** The revision that a reviewer last approved or sent back. */
  decidedRevision?: number;
}

export interface LivePlan {
  state: PlanState;
  presence: Presence;
  log: LogIndex;
}

interface Feed {
  plan?: LivePlan & { events: readonly PlanEvent[] };
  error?: unknown;
}

export function addToIndex(log: LogIndex, event: PlanEvent): void {
  const { type, data } = event;
  const steps =
    type === 'steps_flagged' || type === 'confirmations_lapsed'
      ? data.steps
      : 'step' in data && data.step
        ? [data.step]
        : [];
  if (type === 'review_decided') log.decidedRevision = data.revision;
  if (type === 'comment_added') return;
  for (const uid of steps) {
    appendTo(log.eventsOfStep, uid, event);
    if (type === 'step_failed' || type === 'steps_flagged') log.troubled.add(uid);
  }
}

function follow(id: string, publish: (feed: Feed) => void): () => void {
  const stopped = new AbortController();
  const { signal } = stopped;
  const log: LogIndex = { eventsOfStep: new Map(), troubled: new Set(), contents: new Map() };
  const all: PlanEvent[] = [];
  let state: PlanState | null = null;
  let presence: Presence = { seenSeq: 0, waiting: 0, heartbeats: {} };
  let phase: 'loading' | 'watching' | 'failed' = 'loading';

  function add(events: PlanEvent[]): void {
    for (const event of events) {
      if (event.seq <= (state?.seq ?? 0)) continue;
      state = fold(state, event);
      all.push(event);
      addToIndex(log, event);
      log.contents.set(state.revision, state.content);
    }
  }

  function show(): void {
    if (state) publish({ plan: { state, presence, log, events: all } });
  }

  function fail(error: unknown): void {
    phase = 'failed';
    if (!signal.aborted) publish({ error });
  }

  function watch(): void {
    stream.send({ type: 'watch', plan: id, after: state?.seq ?? 0 });
  }

  async function load(): Promise<void> {
    phase = 'loading';
    for (let hasMore = true; hasMore; ) {
      const page =
        (await takeHeadStart(id)) ??
        (await callServer((client) => client.events(id, { after: state?.seq ?? 0, signal })));
      signal.throwIfAborted();
      add(page.events);
      hasMore = page.hasMore;
    }
    phase = 'watching';
    show();
    watch();
  }

  function receive(message: LiveMessage): void {
    if (message.type === 'ready') {
      if (phase === 'watching') watch();
      else if (phase === 'failed') load().catch(fail);
      return;
    }
    // A deletion is no event, so a quiet plan is asked after now and then.
    if (message.type === 'pong' && phase === 'watching') watch();
    if (message.type === 'pong' || message.plan !== id || phase !== 'watching') return;
    if (message.type === 'problem' && message.code === 'plan_deleted') {
      throw new PlanholdError({ status: 410, code: message.code, detail: message.detail });
    }
    if (message.type === 'problem') throw new Error(message.detail);
    if (message.type === 'events') add(message.events);
    if (message.type === 'presence') presence = message.presence;
    show();
  }

  const stopListening = stream.listen((message) => {
    try {
      receive(message);
    } catch (error) {
      // A page that has lost track must not go on looking current.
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

export function useLivePlan(id: string): Feed {
  const [feed, setFeed] = useState<Feed>({});
  useEffect(() => follow(id, setFeed), [id]);
  return feed;
}

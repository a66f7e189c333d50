// The messages of the live stream, a WebSocket at /api/v1/live. Each is one JSON text frame.

import type { RecordedEvent } from '../events/events.ts';
import type { PlanSummary } from '../model/schema.ts';
import type { Policy } from '../model/team.ts';
import type { LiveRun } from './activity.ts';

/** Live facts about a plan's agent. They are not stored as events. */
export interface Presence {
  /**
   * The newest event that an agent has been told of. It has heard a decision once this reaches that decision's `seq`.
   */
  seenSeq: number;
  /** Calls that are waiting on this plan now. */
  waiting: number;
  /** The latest heartbeat of each running step, by uid. */
  heartbeats: Record<string, { at: string; note: string | null }>;
  /** Only on the live stream, and only for a plan with a hook. */
  run?: LiveRun;
  /** Only on the live stream: the deadline in the plan's policy. */
  deadline?: Pick<Policy, 'deadlineMinutes' | 'deadlineSince'>;
}

export type LiveRequest =
  | { type: 'hello'; token: string }
  /** Sends every event after `after`, then each new one, in order and without gaps. */
  | { type: 'watch'; plan: string; after: number }
  | { type: 'unwatch'; plan: string }
  /**
   * A browser cannot see the protocol's own pings, so a page asks for a `pong` to learn that the connection is alive.
   */
  | { type: 'ping' };

export type LiveMessage =
  | { type: 'ready' }
  | { type: 'pong' }
  /** A plan's inbox entry changed. Sent for every plan, watched or not. */
  | { type: 'summary'; plan: PlanSummary }
  | { type: 'events'; plan: string; events: RecordedEvent[] }
  | { type: 'presence'; plan: string; presence: Presence }
  | { type: 'problem'; plan?: string; code: string; detail: string };

/** The close code for a token that is missing, unknown or revoked. */
export const LIVE_UNAUTHORIZED = 4401;

// What the gate remembers of one of an agent's conversations. It is stored as JSON.
import type { PlanVersion, Todo } from '../plan/api/gate.ts';

export interface PlanRef {
  id: string;
  /** Where it came from, if the gate itself made it. */
  origin?: 'plan' | 'todos';
  /** For a titled plan (rule 25): a hash of the title, so that deleting the plan leaves none of its text here. */
  name?: string;
  /** The uid of the irreversible step that the agent's list has in progress. */
  announced?: string;
}

/** What the agent, or one of its sub-agents, has been told. */
export interface Listener {
  /** The rest of a message that was too long for one answer, and the plans that it tells of. */
  unread?: { parts: string[]; plans: PlanVersion[] };
  /** A sub-agent's own place in each plan's log. The agent's place is kept with the plan. */
  seenSeqs?: Record<string, number>;
  /** A reviewer's comment on a confirmed call outside any plan. */
  note?: string;
}

export interface Conversation {
  /** The plans that govern it, and the last few that were completed, which a reviewer can reopen. Oldest first. */
  plans: PlanRef[];
  /** The ids of the plans that it had before those. */
  earlier: string[];
  /** The ids of the records of its calls with no plan, while they are open or their decline stands. */
  records: string[];
  /** How many plans and records the gate has made for it. */
  made: number;
  /** Each plan's last event when the user last typed a prompt. */
  promptSeqs: Record<string, number>;
  /** By sub-agent; the agent itself is "". */
  listeners: Record<string, Listener>;
  /** The ids of the conversations whose plans it has taken over. */
  continued: string[];
  /** A plan was rejected, cancelled or withdrawn, so the next one starts in review. */
  mustReview?: boolean;
  /** The revision of each plan that was in review when the user interrupted the agent. */
  interrupted?: Record<string, number>;
  /** A plan that held it on another store (rule 28). */
  lostPlan?: { id: string; state: 'untold' | 'told' | 'released' };
  /** The one hook that waits to wake the agent. */
  waiter?: string;
  todos?: Todo[];
  timers?: string[];
  prompt?: string;
}

/** The members of a conversation that store version 1 wrote, as far as they differ. */
interface StoredByVersion1 {
  plan?: string;
  origin?: PlanRef['origin'];
  released?: boolean;
  titled?: PlanRef[];
  note?: string;
  mustReview?: boolean;
  todos?: Todo[];
}

export function readConversation(json: string | undefined): Conversation {
  const stored: Conversation | StoredByVersion1 = JSON.parse(json ?? '{}');
  if ('plans' in stored) return stored;
  const { plan, origin, released, titled = [], note, mustReview, todos } = stored;
  return {
    plans: plan && !released ? [{ id: plan, origin }] : titled,
    earlier: plan && released ? [plan] : [],
    records: [],
    made: 0,
    promptSeqs: {},
    listeners: note ? { '': { note } } : {},
    continued: [],
    mustReview: mustReview || released,
    todos,
  };
}

/** The plans and records that `judge` needs for this conversation. */
export function planIdsOf({ plans, records }: Conversation): string[] {
  return [...plans.map(({ id }) => id), ...records];
}

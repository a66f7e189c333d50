// What a hook sends to the gate. Each agent's adapter translates its own payloads into these.
import type { Hazard, SimpleCommand } from '../../shell/analysis.ts';
import type { Conversation } from '../model/channel.ts';
import type { Depth, PlanStatus, StepStatus } from '../model/schema.ts';

export interface ToolCall {
  tool: string;
  /** The exact command or call: what a reviewer reads and confirms. */
  action: string;
  /** False only where the call is known to change nothing. */
  changes: boolean;
  /** The shell line or SQL that it runs, if any. */
  command?: string;
  /** What to note on the running step, where the action is too much. */
  summary?: string;
  /** Set for `planhold run PLAN STEP`. */
  runs?: { plan: string; step: string };
  /** Where it runs, as an absolute path. */
  folder?: string;
  /** What it would destroy. A released hook sends none. */
  hazards?: Hazard[];
  /** For a shell line, also one in an MCP tool's arguments: what really runs. */
  commands?: SimpleCommand[];
  /** It could not be parsed, or runs text that cannot be known. */
  isOpaque?: boolean;
  /** One SHA-256 over the project's scripts that it runs, and when the newest of them changed. */
  scripts?: { hash: string; changedAt: string };
}

export interface Todo {
  id?: string;
  title?: string;
  status?: 'pending' | 'in_progress' | 'completed' | 'cancelled';
}

export interface ListedStep {
  id?: string;
  content: string;
  status: StepStatus;
  /** Ids, or positions from 0. */
  blockedBy?: (string | number)[];
  replaces?: string;
  irreversible?: boolean;
  doneWhen?: string;
  evidence?: string;
  /** Why it failed. */
  reason?: string;
}

/** The whole of one of a conversation's several plans. No items cancels it. */
export interface ListedPlan {
  title: string;
  items: ListedStep[];
  depth?: Depth;
  doneWhen?: string;
  conversation?: Conversation;
}

export interface PlanOutline {
  id: string;
  title: string;
  status: PlanStatus;
  url: string;
  seq: number;
  /** It is active, and nothing in it has failed, is irreversible or waits for a person. */
  needsNobody: boolean;
  steps: {
    id: string;
    title: string;
    status: StepStatus;
    irreversible: boolean;
    worker: string | null;
    failure: string | null;
  }[];
}

/** Only for a conversation with several plans (rule 25). */
type BoardEvent =
  | ({ type: 'list' } & ListedPlan)
  /** The `worker` has begun, or has ended badly. */
  | { type: 'spawned'; label?: string }
  | { type: 'lost'; reason: string }
  /** Passes once a person has answered what the plan waited for at `seq`. */
  | { type: 'watch'; plan: string; seq: number };

export type GateEvent =
  | BoardEvent
  /** The agent is about to use a tool. */
  | ({ type: 'call' } & ToolCall)
  /** The agent puts a plan forward, as on leaving its plan mode. */
  | { type: 'plan'; text: string }
  /** Its to-do list: whole or, with `merge`, only the items that changed, by id. */
  | { type: 'todos'; todos: Todo[]; merge?: boolean }
  /** A tool has run, and the model can be told things. `plan`: it was Planhold's own, and worked on that plan. */
  | { type: 'result'; plan?: string }
  /** The user has spoken. */
  | { type: 'prompt' };

export interface GateRequest {
  agent: string;
  /** The conversation. A sub-agent gives its parent's, and so shares its plan. */
  session: string;
  /** Names a sub-agent. */
  worker?: string;
  project?: string;
  /** The conversation has several plans, each known by its title. */
  several?: boolean;
  event: GateEvent;
  /** The caller can pass `news` on to the model now. Otherwise it is kept for a later answer. */
  informs?: boolean;
  /** This request goes on with a wait. */
  patient?: boolean;
}

export interface GatePass {
  plan: string | null;
  /** What the reviewer has said or changed since the agent last heard. */
  news: string | null;
  /** With `several`, except for a call: the plans that govern it, after the one just listed. */
  plans?: PlanOutline[];
}

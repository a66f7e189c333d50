// What a hook sends to the gate. Each agent's adapter translates its own payloads into these.

import type { Hazard, SimpleCommand } from '../../shell/analysis.ts';
import type { Conversation } from '../model/channel.ts';
import type { CallOutcome } from '../model/held-calls.ts';
import type { Usage } from '../model/observed.ts';
import type { ProjectFacts } from '../model/project-facts.ts';
import type { Depth, PlanStatus, StepStatus } from '../model/schema.ts';
import type { EditMode, Workspace } from '../model/state.ts';
import type { CallCheckpoint, UndoOrder } from './changes.ts';

/** Grows when a hook comes to rely on something that an older server would silently not enforce. */
export const GATE_VERSION = 2;

export interface ToolCall {
  tool: string;
  /** The exact command or call: what a reviewer reads and confirms. */
  action: string;
  /** False only where the call is known to change nothing. */
  changes: boolean;
  /** The shell line or SQL that it runs, if any. */
  command?: string;
  /** What to note on the running step, where the action is too long. */
  summary?: string;
  /** Set for `planhold run PLAN STEP`. */
  runs?: { plan: string; step: string };
  /** The agent's own id for the call. */
  id?: string;
  /** The files that it is known to change or, for a read, to read. Relative to the project's folder. */
  paths?: string[];
  /** It is a plain edit of those files. */
  isEdit?: boolean;
  /** The folder in which it runs, where that is not the request's. */
  folder?: string;
  /** From the analysis on the agent's machine. Without `hazards`, the server analyses `command` itself. */
  hazards?: Hazard[];
  commands?: SimpleCommand[];
  isOpaque?: boolean;
  /** The project's scripts that it runs: one hash of them all, and when the newest changed. Their text is not sent. */
  scripts?: { hash: string; changedAt: string };
  /** The answer to `details_needed`: which guards the scripts' commands match, and what the agent last said. */
  details?: { guards: string[]; lastWords?: string };
}

export interface CallResult {
  id?: string;
  /** Identifies the call where the agent gives no id. */
  action?: string;
  /** These four describe it, in case its start was not recorded. */
  tool?: string;
  summary?: string;
  paths?: string[];
  changes?: boolean;
  outcome: CallOutcome;
  exitCode?: number;
  durationMs?: number;
  /** The files that a checkpoint shows it changed. */
  changedPaths?: string[];
  checkpoint?: CallCheckpoint;
  /** Why a changing call has none. */
  noCheckpoint?: string;
  /** What the agent said before it, masked. */
  said?: string;
  /** The end of a failure's output, masked. */
  error?: string;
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
type SeveralPlansEvent =
  | ({ type: 'list' } & ListedPlan)
  /** The `worker` has begun, or has ended badly. */
  | { type: 'spawned'; label?: string }
  | { type: 'lost'; reason: string }
  /** Passes once a person has answered what the plan waited for at `seq`. */
  | { type: 'watch'; plan: string; seq: number };

export type GateEvent =
  | SeveralPlansEvent
  /** The agent is about to use a tool. */
  | ({ type: 'call' } & ToolCall)
  /** The agent puts a plan forward, as on leaving its plan mode. */
  | { type: 'plan'; text: string; facts?: ProjectFacts }
  /** Its to-do list: whole or, with `merge`, only the items that changed, by id. */
  | { type: 'todos'; todos: Todo[]; merge?: boolean }
  | {
      /** A tool has run, and the model can be told things. */
      type: 'result';
      call?: CallResult;
      /** The tool was Planhold's own, and worked on this plan. */
      plan?: string;
      /** The model has just been given the plan as approved. */
      hasPlan?: boolean;
      /** Hashes of the prompts that the agent's timers will send. */
      timers?: string[];
    }
  | {
      /** A prompt has come. It counts as the user's unless its `hash` is a timer's. */
      type: 'prompt';
      hash?: string;
      /** Masked, and sent only to a server that may have it. */
      text?: string;
      /** The plan that it tells the agent to implement. */
      plan?: string;
    }
  /** The user has stopped the agent. */
  | { type: 'interrupt' }
  /** The agent has ended its turn. `usage` is since the last turn's end. */
  | { type: 'stop'; message?: string; usage?: Usage; commit?: string; timers?: string[] }
  /** It is idle, and can be woken: this passes with news once a reviewer has some. */
  | { type: 'idle'; waiter: string }
  /** The conversation is over. */
  | { type: 'end' };

export interface PlanVersion {
  id: string;
  seq: number;
}

export interface GateRequest {
  agent: string;
  /** The conversation. A sub-agent gives its parent's, and so shares its plan. */
  session: string;
  /** Names a sub-agent. */
  worker?: string;
  project?: string;
  workspace?: Workspace;
  /** The conversations that this one was cleared or forked from. */
  continues?: string[];
  /** The last plan that the gate named for this conversation. A store that lacks it is another store. */
  lastPlan?: PlanVersion;
  /** How many earlier events of this conversation could not be sent. */
  unsent?: number;
  /** How many characters of one answer reach the model. */
  room?: number;
  /** The caller can answer `details_needed`. */
  hasDetails?: boolean;
  /** Only say what would happen, and record nothing. */
  isDryRun?: boolean;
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
  /** What to send as `lastPlan` from now on. Refusals carry it too. */
  lastPlan?: PlanVersion | null;
  /** What reviewers have asked the agent's machine to take back. */
  undos?: { plan: string; orders: UndoOrder[] };
  /** For an approved plan: its text if a reviewer edited it, and how the agent is to go on. */
  approved?: { text: string | null; editMode: EditMode | null };
}

// What a hook tells the gate, in words that belong to no one agent.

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
}

export interface Todo {
  id?: string;
  title?: string;
  status?: 'pending' | 'in_progress' | 'completed' | 'cancelled';
}

export type GateEvent =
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
}

// Rules 21 and 23: what a hook reports about a plan, apart from held calls.
import type { Todo } from '../api/gate.ts';
import { workSteps } from '../model/runs.ts';
import type { PlanState, StepState, Workspace } from '../model/state.ts';
import { holdOn } from './holds.ts';
import { applyReports, type Report } from './reports.ts';
import { openReview } from './review.ts';
import type { Transaction } from './transaction.ts';

export type HookCommand =
  | { type: 'attach'; agent: string; workspace?: Workspace; mustReview: boolean }
  | { type: 'todos'; todos: Todo[] }
  | { type: 'note_call'; step: string; tool: string; summary: string; spends?: number }
  /** The user left an unanswered review, and went on. */
  | { type: 'withdraw_review' };

/** A step's number before its title: "Step 2: " or "2) ". */
const NUMBERING = /^\s*(?:step\s+[\w.]+\s*[:.)—-]|\d[\w.]*[:.)])\s+/;
/** What parts a to-do's title from its explanation. */
const TITLE_END = / [—–-] |: /;

function comparable(title: string): string {
  return title
    .toLowerCase()
    .replace(NUMBERING, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Each to-do with the step of its title; repeats go in order. */
export function matchTodos<Item extends { title?: string }>(
  state: PlanState,
  todos: readonly Item[],
): (StepState & { todo: Item })[] {
  const byTitle = new Map<string, StepState[]>();
  for (const step of workSteps(state)) {
    const title = comparable(step.content.title);
    byTitle.set(title, [...(byTitle.get(title) ?? []), step]);
  }
  return todos.flatMap((todo) => {
    const { title = '' } = todo;
    const step = [title, title.split(TITLE_END)[0] ?? '']
      .map((text) => byTitle.get(comparable(text)))
      .find(Boolean)
      ?.shift();
    return step ? [{ ...step, todo }] : [];
  });
}

function applyTodos(tx: Transaction, todos: Todo[]): void {
  const { state } = tx;
  if (state.outcome) return;
  // The hook lets nothing run under a hold or unconfirmed, so there "in progress" is only an intention.
  const isHeld = holdOn(state) !== undefined;
  const reports = matchTodos(state, todos).flatMap(({ content, run, todo: { status } }): Report[] => {
    if (status !== 'completed' && (status !== 'in_progress' || content.irreversible)) return [];
    if (run.status === 'failed' || (isHeld && run.status !== 'in_progress')) return [];
    return [{ uid: content.uid, status, reason: '' }];
  });
  applyReports(tx, reports, false);
}

export function applyHookCommand(tx: Transaction, command: HookCommand): void {
  const { state } = tx;
  switch (command.type) {
    case 'attach': {
      const { agent, workspace, mustReview } = command;
      if (state.enforcedBy === null) tx.emit('hook_attached', { agent, workspace });
      if (mustReview && !state.outcome && state.approvedRevision === null) openReview(tx, ['follows_closed_plan']);
      break;
    }
    case 'todos':
      applyTodos(tx, command.todos);
      break;
    case 'note_call': {
      const { type: _type, ...note } = command;
      tx.emit('tool_used', note);
      break;
    }
    case 'withdraw_review':
      if (!state.outcome) tx.emit('plan_cancelled', { comment: null, withdrawn: true });
  }
}

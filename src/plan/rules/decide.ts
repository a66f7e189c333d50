// Whether a command is allowed, and which events it makes. Every change to a plan goes through here.

import { Problem } from '../model/problem.ts';
import type { PlanState } from '../model/state.ts';
import { answerRun, type RunAnswerCommand } from './accept.ts';
import { type EndCallCommand, endCall } from './call-results.ts';
import { addComment, type CommentCommand, type SettleCommand, settleComment, updateComments } from './comments.ts';
import { type ConfirmCommand, confirm } from './confirm.ts';
import { type CreateCommand, create } from './create.ts';
import { type EditCommand, editPlan } from './edit.ts';
import { type CompleteCommand, complete, type FailCommand, fail, keep, skip } from './finish.ts';
import {
  allowCall,
  applyCallCommand,
  type CallCommand,
  type ConfirmCallCommand,
  confirmCall,
  stopGuarding,
} from './held-calls.ts';
import { cancel, pause, type ResumeCommand, release, resume, updateCompletion } from './holds.ts';
import { applyHookCommand, type HookCommand } from './hook-reports.ts';
import { type ObserveCommand, recordObserved } from './observed.ts';
import { applyProgress, type ProgressCommand } from './progress.ts';
import { askOrAnswer, type QuestionCommand } from './questions.ts';
import {
  type FollowUpCommand,
  followUp,
  type PivotCommand,
  pivot,
  type RedirectCommand,
  redirect,
} from './recovery.ts';
import { type ReviewCommand, review } from './review.ts';
import { type MarkCommand, mark, type ReviseCommand, revise } from './revise.ts';
import { type StartCommand, start } from './start.ts';
import { enforceTimers } from './timers.ts';
import { type CommandContext, type Outcome, Transaction } from './transaction.ts';

export type Command =
  | ReviseCommand
  | EditCommand
  | ReviewCommand
  | StartCommand
  | CompleteCommand
  | FailCommand
  | ConfirmCommand
  | MarkCommand
  | ResumeCommand
  | CommentCommand
  | SettleCommand
  | FollowUpCommand
  | PivotCommand
  | RedirectCommand
  | CallCommand
  | EndCallCommand
  | ObserveCommand
  | RunAnswerCommand
  | HookCommand
  | ProgressCommand
  | ConfirmCallCommand
  | QuestionCommand
  | { type: 'skip'; step: string; reason: string }
  | { type: 'keep'; step: string }
  | { type: 'pause' | 'cancel'; comment?: string }
  | { type: 'allow_call'; call: number }
  | { type: 'stop_guarding'; key: string }
  | { type: 'release' }
  | { type: 'note'; text: string }
  | { type: 'timers' };

/** A list of what is allowed, so that a new command is closed to agents until it is named here. */
const OPEN_TO_AGENTS: ReadonlySet<string> = new Set([
  'create',
  'revise',
  'start',
  'complete',
  'fail',
  'pause',
  'cancel',
  'hold_call',
  'use_call',
  'cover_call',
  'withdraw_call',
  'end_call',
  'note_call',
  'observe',
  'withdraw_review',
  'attach',
  'todos',
  'progress',
  'assign',
  'ask',
]);

function authorise({ actor }: CommandContext, type: string): void {
  if (actor.role === 'viewer') throw new Problem('forbidden', 'A viewer can change nothing.');
  if (actor.role === 'agent' && !OPEN_TO_AGENTS.has(type)) {
    throw new Problem('forbidden', `Only a reviewer can ${type}. Wait for one to do so.`);
  }
}

function outcomeOf(tx: Transaction): Outcome {
  if (tx.events.length > 0) updateCompletion(tx);
  return { state: tx.state, events: tx.events, refusal: tx.refusal };
}

export function decideCreation(command: CreateCommand, context: CommandContext): Outcome {
  authorise(context, command.asDraft ? 'make a draft' : 'create');
  const tx = new Transaction(null, context);
  create(tx, command);
  return outcomeOf(tx);
}

/** Throws a `Problem` for a refusal that leaves nothing to record. */
export function decide(state: PlanState, command: Command, context: CommandContext): Outcome {
  authorise(context, command.type);
  if (state.imported) throw new Problem('plan_closed', 'This is an imported record, which can only be read.');
  const tx = new Transaction(state, context);
  runCommand(tx, command);
  if (tx.state.revision !== state.revision) updateComments(tx, state);
  return outcomeOf(tx);
}

function runCommand(tx: Transaction, command: Command): void {
  switch (command.type) {
    case 'revise':
      revise(tx, command);
      break;
    case 'edit':
      editPlan(tx, command);
      break;
    case 'mark':
      mark(tx, command);
      break;
    case 'review':
      review(tx, command);
      break;
    case 'start':
      start(tx, command);
      break;
    case 'complete':
      complete(tx, command);
      break;
    case 'fail':
      fail(tx, command);
      break;
    case 'confirm':
      confirm(tx, command);
      break;
    case 'skip':
      skip(tx, command.step, command.reason);
      break;
    case 'keep':
      keep(tx, command.step);
      break;
    case 'comment':
      addComment(tx, command);
      break;
    case 'settle':
      settleComment(tx, command);
      break;
    case 'retry':
    case 'hand-back':
      followUp(tx, command);
      break;
    case 'pivot':
      pivot(tx, command);
      break;
    case 'redirect':
      redirect(tx, command);
      break;
    case 'pause':
      pause(tx, command.comment);
      break;
    case 'resume':
      resume(tx, command);
      break;
    case 'cancel':
      cancel(tx, command.comment);
      break;
    case 'release':
      release(tx);
      break;
    case 'hold_call':
    case 'use_call':
    case 'cover_call':
    case 'withdraw_call':
      applyCallCommand(tx, command);
      break;
    case 'observe':
    case 'move_call':
      recordObserved(tx, command);
      break;
    case 'accept':
    case 'send_back':
    case 'tick_check':
      answerRun(tx, command);
      break;
    case 'end_call':
      endCall(tx, command);
      break;
    case 'allow_call':
      allowCall(tx, command.call);
      break;
    case 'stop_guarding':
      stopGuarding(tx, command.key);
      break;
    case 'attach':
    case 'todos':
    case 'note_call':
    case 'withdraw_review':
      applyHookCommand(tx, command);
      break;
    case 'progress':
    case 'assign':
      applyProgress(tx, command);
      break;
    case 'confirm_call':
      confirmCall(tx, command);
      break;
    case 'ask':
    case 'answer':
      askOrAnswer(tx, command);
      break;
    case 'note':
      tx.emit('note_added', { text: command.text });
      break;
    case 'timers':
      enforceTimers(tx);
      break;
    default:
      command satisfies never;
  }
}

// Whether a command is allowed, and which events it makes. Every door leads here.

import { Problem } from '../model/problem.ts';
import type { PlanState } from '../model/state.ts';
import { type ConfirmCallCommand, confirmCall, converse, type QuestionCommand } from './asides.ts';
import { addComment, type CommentCommand, followComments, type SettleCommand, settleComment } from './comments.ts';
import { type ConfirmCommand, confirm } from './confirm.ts';
import { type CreateCommand, create } from './create.ts';
import { type EditCommand, editPlan } from './edit.ts';
import { type CompleteCommand, complete, type FailCommand, fail, keep, skip } from './finish.ts';
import { cancel, followCompletion, pause, type ResumeCommand, release, resume } from './holds.ts';
import { followProgress, type ProgressCommand } from './progress.ts';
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
import { type CallCommand, followHook, type HookCommand, passCall } from './tool-call.ts';
import { type Circumstances, Decision, type Outcome } from './transaction.ts';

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
  | HookCommand
  | ProgressCommand
  | ConfirmCallCommand
  | QuestionCommand
  | { type: 'skip'; step: string; reason: string }
  | { type: 'keep'; step: string }
  | { type: 'pause' | 'cancel'; comment?: string }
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
  'call',
  'attach',
  'todos',
  'progress',
  'assign',
  'ask',
]);

function authorise({ actor }: Circumstances, type: string): void {
  if (actor.role === 'viewer') throw new Problem('forbidden', 'A viewer can change nothing.');
  if (actor.role === 'agent' && !OPEN_TO_AGENTS.has(type)) {
    throw new Problem('forbidden', `Only a reviewer can ${type}. Wait for one to do so.`);
  }
}

function concluded(decision: Decision): Outcome {
  if (decision.events.length > 0) followCompletion(decision);
  return { state: decision.state, events: decision.events, refusal: decision.refusal };
}

export function decideCreation(command: CreateCommand, circumstances: Circumstances): Outcome {
  authorise(circumstances, command.asDraft ? 'make a draft' : 'create');
  const decision = new Decision(null, circumstances);
  create(decision, command);
  return concluded(decision);
}

/** Throws a `Problem` for a refusal that leaves nothing to record. */
export function decide(state: PlanState, command: Command, circumstances: Circumstances): Outcome {
  authorise(circumstances, command.type);
  if (state.imported) throw new Problem('plan_closed', 'This is an imported record, which can only be read.');
  const decision = new Decision(state, circumstances);
  carryOut(decision, command);
  if (decision.state.revision !== state.revision) followComments(decision, state);
  return concluded(decision);
}

function carryOut(decision: Decision, command: Command): void {
  switch (command.type) {
    case 'revise':
      revise(decision, command);
      break;
    case 'edit':
      editPlan(decision, command);
      break;
    case 'mark':
      mark(decision, command);
      break;
    case 'review':
      review(decision, command);
      break;
    case 'start':
      start(decision, command);
      break;
    case 'complete':
      complete(decision, command);
      break;
    case 'fail':
      fail(decision, command);
      break;
    case 'confirm':
      confirm(decision, command);
      break;
    case 'skip':
      skip(decision, command.step, command.reason);
      break;
    case 'keep':
      keep(decision, command.step);
      break;
    case 'comment':
      addComment(decision, command);
      break;
    case 'settle':
      settleComment(decision, command);
      break;
    case 'retry':
    case 'hand-back':
      followUp(decision, command);
      break;
    case 'pivot':
      pivot(decision, command);
      break;
    case 'redirect':
      redirect(decision, command);
      break;
    case 'pause':
      pause(decision, command.comment);
      break;
    case 'resume':
      resume(decision, command);
      break;
    case 'cancel':
      cancel(decision, command.comment);
      break;
    case 'release':
      release(decision);
      break;
    case 'call':
      passCall(decision, command);
      break;
    case 'attach':
    case 'todos':
      followHook(decision, command);
      break;
    case 'progress':
    case 'assign':
      followProgress(decision, command);
      break;
    case 'confirm_call':
      confirmCall(decision, command);
      break;
    case 'ask':
    case 'answer':
      converse(decision, command);
      break;
    case 'note':
      decision.emit('note_added', { text: command.text });
      break;
    case 'timers':
      enforceTimers(decision);
      break;
    default:
      command satisfies never;
  }
}

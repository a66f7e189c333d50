// Rules 22 and 24: unplanned calls, and questions to the reviewer.
import type { HeldCall } from '../model/held-calls.ts';
import { Problem } from '../model/problem.ts';
import { sentence } from '../text/wording.ts';
import { refuseIfFinished } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export interface ConfirmCallCommand {
  type: 'confirm_call';
  call: number;
  decision: 'confirm' | 'decline';
  comment?: string;
}

export type QuestionCommand = { type: 'ask'; text: string } | { type: 'answer'; question: number; text: string };

const MOST_OPEN = 20;

export function declinedCall(reason: string | null): Problem {
  const detail = `The reviewer declined this call${reason ? `: ${sentence(reason)}` : '.'} Do not run it, in this or another form. Tell the user.`;
  return new Problem('declined', detail);
}

/** Uses up the confirmation of exactly this call, or asks for one. A decline stands until the user's next prompt. */
export function passUnplanned(
  tx: Transaction,
  call: Pick<HeldCall, 'tool' | 'action' | 'reason' | 'worker'>,
  promptedAt: string,
): void {
  const calls = tx.state.heldCalls;
  const last = calls.findLast(({ tool, action }) => tool === call.tool && action === call.action);
  if (last?.state === 'declined' && (last.decidedAt ?? '') >= promptedAt) throw declinedCall(last.comment);
  if (last?.state === 'confirmed' && last.confirmedBy.length >= (tx.policy.twoReviewers ? 2 : 1)) {
    tx.emit('call_used', { call: last.id });
    return;
  }
  if (last?.state !== 'waiting') {
    refuseIfTooMany(calls.filter(({ state }) => state === 'waiting').length, 'calls');
    tx.emit('call_held', call);
  }
  const detail = `This call is in no step of the plan, and awaits a reviewer's confirmation. ${call.reason}`;
  tx.refusal = new Problem('awaiting_confirmation', detail);
}

function refuseIfTooMany(open: number, what: string): void {
  if (open >= MOST_OPEN)
    throw new Problem('rate_limited', `${open} ${what} already wait for the reviewer. Ask no more.`);
}

export function confirmCall(tx: Transaction, command: ConfirmCallCommand): void {
  refuseIfFinished(tx.state);
  const call = tx.state.heldCalls.find(({ id }) => id === command.call);
  if (!call) throw new Problem('not_found', `The plan has no unplanned call ${command.call}.`);
  if (call.state === 'used' || call.state === 'declined') {
    throw new Problem('stale_confirmation', `That call was already ${call.state === 'used' ? 'made' : 'declined'}.`);
  }
  const answer = { call: call.id, comment: command.comment?.trim() || null };
  if (command.decision === 'decline') {
    tx.emit('call_decided', { ...answer, state: 'declined' });
    return;
  }
  if (call.state === 'confirmed') return;
  const [first] = call.confirmedBy;
  const needsTwo = tx.policy.twoReviewers === true;
  if (needsTwo && first?.id === tx.context.actor.id) {
    const detail = 'You have confirmed this call. The policy asks for another reviewer too.';
    throw new Problem('second_reviewer_needed', detail);
  }
  tx.emit('call_decided', { ...answer, state: needsTwo && !first ? 'waiting' : 'confirmed' });
}

export function askOrAnswer(tx: Transaction, command: QuestionCommand): void {
  refuseIfFinished(tx.state);
  const { questions } = tx.state;
  const { text } = command;
  if (command.type === 'ask') {
    // Asking again is how an agent goes on waiting.
    if (questions.some((question) => question.text === text)) return;
    refuseIfTooMany(questions.filter(({ answer }) => answer === null).length, 'questions');
    tx.emit('question_asked', { text });
    return;
  }
  const question = questions.find(({ id }) => id === command.question);
  if (!question) throw new Problem('not_found', `The plan has no question ${command.question}.`);
  if (question.answer !== null) throw new Problem('already_finished', 'Someone has already answered that question.');
  tx.emit('question_answered', { question: question.id, text });
}

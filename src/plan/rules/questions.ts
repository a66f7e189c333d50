// Rule 24: an agent's questions to the reviewer.
import { Problem } from '../model/problem.ts';
import { refuseIfFinished, refuseIfTooMany } from './lookup.ts';
import type { Transaction } from './transaction.ts';

export type QuestionCommand = { type: 'ask'; text: string } | { type: 'answer'; question: number; text: string };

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

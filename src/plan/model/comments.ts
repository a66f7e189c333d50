// What reviewers have said, and which of it an agent is to hear (rule 19).
import type { Comment } from './schema.ts';
import type { PlanState } from './state.ts';

/** The comments as a decision at `seq` leaves them. */
export function sentWith(comments: readonly Comment[], seq: number): Comment[] {
  return comments.map((comment) => (isUnsettled(comment) ? { ...comment, sentAt: seq } : comment));
}

function isUnsettled({ state, sentAt }: Comment): boolean {
  return state === 'open' || (state === 'orphaned' && sentAt === undefined);
}

/** The comments that the next decision takes along. */
export function unsettledComments({ comments }: PlanState): Comment[] {
  return comments.filter(isUnsettled);
}

export function answerTo({ comments }: PlanState, question: string): Comment | undefined {
  return comments.find(({ kind, quote }) => kind === 'answer' && quote === question);
}

export function unansweredQuestions(state: PlanState): string[] {
  return state.content.fields.flags.flatMap(({ kind, text }) =>
    kind === 'input' && !answerTo(state, text) ? text : [],
  );
}

/**
 * Answers and notes given with an approval hold for the whole run, and a comment until it is addressed. An orphan is
 * told until the agent has revised in the knowledge of it. The rest count until a later decision settles them.
 */
export function standingComments({ comments, lastReviewSeq, revisions }: PlanState): Comment[] {
  const submitted = revisions.findLast(({ edit }) => !edit)?.seq ?? 0;
  return comments.filter(({ kind, seq, state, sentAt = Infinity }) => {
    if (state) return state === 'open' || (state === 'orphaned' && sentAt > submitted);
    return kind === 'approve' || kind === 'answer' || kind === 'reply' || seq >= lastReviewSeq;
  });
}

// Selects the reviewers' comments that an agent is told (rule 19).
import type { Comment } from './schema.ts';
import type { PlanState } from './state.ts';

/** Marks the unsettled comments as sent by the decision at `seq`. */
export function sentWith(comments: readonly Comment[], seq: number): Comment[] {
  return comments.map((comment) => (isUnsettled(comment) ? { ...comment, sentAt: seq } : comment));
}

function isUnsettled({ state, sentAt }: Comment): boolean {
  return state === 'open' || (state === 'orphaned' && sentAt === undefined);
}

/** The comments that will be sent with the next decision. */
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
 * The comments that the agent is told now: answers and approval notes always, a comment until it is addressed, an
 * orphaned one until the agent revises after receiving it, and other notes until the next review decision.
 */
export function standingComments({ comments, lastReviewSeq, revisions }: PlanState): Comment[] {
  const submitted = revisions.findLast(({ edit }) => !edit)?.seq ?? 0;
  return comments.filter(({ kind, seq, state, sentAt = Infinity }) => {
    if (state) return state === 'open' || (state === 'orphaned' && sentAt > submitted);
    return kind === 'approve' || kind === 'answer' || kind === 'reply' || seq >= lastReviewSeq;
  });
}

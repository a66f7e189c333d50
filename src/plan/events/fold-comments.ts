import { answerTo } from '../model/comments.ts';
import type { Comment } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import type { EventOf } from './events.ts';

export function foldCommentAdded(state: PlanState, { data, seq, at, actor }: EventOf<'comment_added'>): PlanState {
  const comment: Comment = { seq, at, author: actor, revision: state.revision, ...data };
  if (data.kind !== 'answer') return { ...state, comments: [...state.comments, { ...comment, state: 'open' }] };
  const earlier = answerTo(state, data.quote ?? '');
  return { ...state, comments: [...state.comments.filter((other) => other !== earlier), comment] };
}

export function foldCommentsSettled(state: PlanState, { data }: EventOf<'comments_settled'>): PlanState {
  const settled = new Set(data.comments);
  const comments = state.comments.flatMap((comment): Comment[] => {
    if (!settled.has(comment.seq)) return [comment];
    const { settledIn: _, ...rest } = comment;
    if (data.as === 'withdrawn') return [];
    return [{ ...rest, state: data.as, ...(data.revision && { settledIn: data.revision }) }];
  });
  return { ...state, comments };
}

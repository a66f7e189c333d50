import { type ReactNode, useState } from 'react';
import type { PlanholdClient } from '../../../client/index.ts';
import { findContent } from '../../../plan/model/graph.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { clipped } from '../../../plan/text/wording.ts';
import { useDrafts } from '../../session/useDraft.ts';
import { draftNameOf, sendComment, type TypedComment, typedComments } from './typed-comments.ts';

interface Unsent {
  /** How many will go along. */
  count: number;
  list: ReactNode;
  send: (client: PlanholdClient) => Promise<void>;
}

/** The comments that are still in their fields. They go along with a review decision, unless they are unticked. */
export function useUnsentComments({ id, graph, content }: PlanState, isReview: boolean): Unsent {
  const drafts = useDrafts();
  const [leftOut, setLeftOut] = useState<readonly string[]>([]);
  const typed = isReview ? typedComments(drafts, id) : [];
  const chosen = typed.filter((comment) => !leftOut.includes(draftNameOf(id, comment)));

  /** A revision may have removed the step or the question. The words are still sent. */
  const asItCanBeSent = (comment: TypedComment): TypedComment => {
    const isAsked = content.fields.flags.some(({ kind, text }) => kind === 'input' && text === comment.quote);
    const kind = comment.kind === 'answer' && !isAsked ? 'comment' : comment.kind;
    return { ...comment, kind, step: findContent(graph, comment.step ?? '')?.uid };
  };

  const list = typed.length > 0 && (
    <fieldset className="min-w-0 space-y-1.5 rounded-lg bg-accent-soft px-3 py-2.5">
      <legend className="float-left mb-1.5 w-full font-medium">Also send what you typed</legend>
      {typed.map((comment) => {
        const name = draftNameOf(id, comment);
        const step = findContent(graph, comment.step ?? '');
        const about = comment.quote ? `“${clipped(comment.quote, 60)}”` : step ? `step ${step.id}` : 'the plan';
        return (
          <label key={name} className="clear-left flex min-h-6 gap-2 wrap-anywhere">
            <input
              type="checkbox"
              className="mt-0.5 size-4 shrink-0 accent-accent"
              checked={!leftOut.includes(name)}
              onChange={({ target }) =>
                setLeftOut(target.checked ? leftOut.filter((other) => other !== name) : [...leftOut, name])
              }
            />
            <span>
              <span className="text-muted">On {about}: </span>
              <bdi>{comment.text}</bdi>
            </span>
          </label>
        );
      })}
    </fieldset>
  );
  return {
    count: chosen.length,
    list,
    send: async (client) => {
      for (const comment of chosen) await sendComment(client, id, asItCanBeSent(comment), draftNameOf(id, comment));
    },
  };
}

import type { MouseEvent, ReactNode } from 'react';
import type { Comment } from '../../../plan/model/schema.ts';
import { isClosed } from '../../../plan/model/status.ts';
import { useMayDecide, useSession } from '../../session/session.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { Ago } from '../../ui/time.tsx';
import { PanelSection } from '../common/PanelSection.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { useServerCall } from '../context/useServerCall.ts';
import { EditorSlot } from '../draft/slots.tsx';
import { Composer } from './Composer.tsx';

const DEEDS: Record<Comment['kind'], string> = {
  approve: 'approved',
  request_changes: 'requested changes',
  reject: 'rejected the plan',
  send_back: 'sent the run back',
  confirm: 'confirmed',
  decline: 'declined',
  fail: 'marked a step failed',
  skip: 'skipped a step',
  pause: 'paused',
  resume: 'resumed',
  cancel: 'cancelled the plan',
  reply: 'answered a question',
  retry: 'asked for a retry',
  undo: 'used undo, and the agent was told',
  hand_back: 'handed a step back',
  comment: 'commented',
  answer: 'answered',
  unexpected: 'noted an unexpected result',
};

const STATES = {
  open: { tone: 'accent', word: 'Open' },
  addressed: { tone: 'done', word: 'Addressed' },
  orphaned: { tone: 'caution', word: 'Orphaned' },
} as const;

export function useMayComment(): boolean {
  const { state } = usePlanPage();
  return useMayDecide() && !isClosed(state);
}

/** The comments on one step or, with no `step`, those that stand with none. */
export function CommentList({ step }: { step?: string }): ReactNode {
  const { comments, graph } = usePlanPage().state;
  const standsWith = (one: Comment): string | undefined =>
    one.state && graph.positionOf.has(one.step ?? '') ? one.step : undefined;
  const shown = comments.filter((one) => one.kind !== 'answer' && standsWith(one) === step);
  return (
    <Capped items={shown.toReversed()} most={8} className="mt-2 space-y-2 empty:hidden">
      {(comment) => <CommentCard key={comment.seq} comment={comment} linked={!step} />}
    </Capped>
  );
}

export function Comments({ step }: { step?: string }): ReactNode {
  const { state, log } = usePlanPage();
  // A step that is only in unsaved edits is not yet known to the server.
  const saved = log.contents.get(state.revision);
  const isSaved = !step || saved === state.content || saved?.steps.some(({ uid }) => uid === step) === true;
  const mayComment = useMayComment() && isSaved;
  if (!mayComment && !state.comments.some((one) => !step || (one.step === step && one.state))) return null;
  return (
    <PanelSection title="Comments">
      {mayComment && <Composer label={step ? 'Comment on this step' : 'Comment on the plan'} about={{ step }} />}
      <CommentList step={step} />
      {!step && <EditorSlot name="Proposal" className="mt-2" />}
    </PanelSection>
  );
}

export function CommentCard({ comment, linked }: { comment: Comment; linked: boolean }): ReactNode {
  const { graph } = usePlanPage().state;
  const { author, kind, revision, at, text, step, stepTitle, quote, state } = comment;
  return (
    <article data-comment className="space-y-1 rounded-lg border bg-canvas px-3 py-2">
      <p className="text-xs text-muted">
        <span className="font-medium text-ink">{author.name}</span> {DEEDS[kind]} at revision {revision},{' '}
        <Ago at={at} />
      </p>
      {quote && (
        <blockquote dir="auto" className="line-clamp-3 border-s-2 border-hazard ps-2 text-muted">
          {quote}
        </blockquote>
      )}
      <p dir="auto" className="whitespace-pre-wrap">
        {text}
      </p>
      {linked && <StepLink uid={step} />}
      {stepTitle && !graph.positionOf.has(step ?? '') && (
        <p className="text-muted">On the removed step “{stepTitle}”</p>
      )}
      {state && <CommentState {...comment} state={state} />}
    </article>
  );
}

function CommentState({ seq, author, state, settledIn }: Comment & { state: keyof typeof STATES }): ReactNode {
  const { id } = usePlanPage().state;
  const mayComment = useMayComment();
  const isMine = useSession(({ session }) => session?.actor.id === author.id);
  const { mutate, error } = useServerCall();
  const settle =
    (as: 'open' | 'addressed' | 'withdrawn') =>
    ({ detail }: MouseEvent): void => {
      // The second click of a double click would land on the opposite button.
      if (detail < 2) mutate((client) => client.settleComment(id, seq, as));
    };
  return (
    <>
      <div className="-mr-2 flex items-center">
        <span className="mr-auto flex">
          <Badge tone={STATES[state].tone}>
            {STATES[state].word}
            {settledIn && ` in revision ${settledIn}`}
          </Badge>
        </span>
        {mayComment && isMine && state === 'open' && (
          <Button variant="quiet" size="small" onClick={settle('withdrawn')}>
            Withdraw
          </Button>
        )}
        {mayComment && (
          <Button variant="quiet" size="small" onClick={settle(state === 'addressed' ? 'open' : 'addressed')}>
            {state === 'addressed' ? 'Reopen' : 'Resolve'}
          </Button>
        )}
      </div>
      {error && <Callout tone="danger">{explain(error)}</Callout>}
    </>
  );
}

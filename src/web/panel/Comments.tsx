import type { ReactNode } from 'react';
import type { Comment } from '../../plan/schema.ts';
import { StepLink } from '../review/StepLink.tsx';
import { Capped } from '../ui/Capped.tsx';
import { Ago } from '../ui/time.tsx';

const DEEDS: Record<Comment['kind'], string> = {
  approve: 'approved',
  request_changes: 'requested changes',
  reject: 'rejected the plan',
  confirm: 'confirmed',
  decline: 'declined',
  fail: 'marked a step failed',
  skip: 'skipped a step',
  pause: 'paused',
  resume: 'resumed',
  cancel: 'cancelled the plan',
  retry: 'asked for a retry',
  hand_back: 'handed a step back',
  comment: 'commented',
  answer: 'answered',
  unexpected: 'noted an unexpected result',
};

export function Comments({ comments }: { comments: readonly Comment[] }): ReactNode {
  return (
    <Capped items={comments.toReversed()} most={4} className="space-y-3">
      {({ author, kind, revision, at, text, step }) => (
        <>
          <p className="text-xs text-muted">
            <span className="font-medium text-ink">{author.name}</span> {DEEDS[kind]} at revision {revision},{' '}
            <Ago at={at} />
          </p>
          <div className="mt-1 rounded-lg border bg-canvas px-3 py-2">
            <p dir="auto" className="whitespace-pre-wrap">
              {text}
            </p>
            <StepLink uid={step} />
          </div>
        </>
      )}
    </Capped>
  );
}

import type { ReactNode } from 'react';
import type { PlanState, RevisionRecord } from '../../../plan/model/state.ts';
import { Capped } from '../../ui/Capped.tsx';
import { Ago } from '../../ui/time.tsx';

/** The revisions since the last approval; where there was none, all after the first. */
export function unapprovedRevisions({ revisions, approvedRevision }: PlanState): RevisionRecord[] {
  return revisions.filter(({ revision }) => revision > (approvedRevision ?? 1));
}

/** What each revision changed, the newest first. */
export function RevisionChanges({ revisions }: { revisions: readonly RevisionRecord[] }): ReactNode {
  if (revisions.length === 0) return null;
  return (
    <Capped items={revisions.toReversed()} most={3} className="space-y-3">
      {({ revision, by, at, changes }) => (
        <>
          <p className="mb-1 text-xs text-muted">
            <span className="font-medium text-ink">Revision {revision}</span> by {by.name}, <Ago at={at} />
          </p>
          <Capped items={changes} most={8} className="list-disc space-y-1 pl-4 wrap-anywhere marker:text-muted">
            {(change) => change}
          </Capped>
        </>
      )}
    </Capped>
  );
}

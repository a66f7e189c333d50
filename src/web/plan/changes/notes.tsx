// Small pieces that the tab, its label and the undo's preview share.
import type { ReactNode } from 'react';
import type { ChangeKind, LineCounts, Uncovered } from '../../../plan/api/changes.ts';
import { counted, listed, numeral } from '../../../plan/text/wording.ts';
import { Callout } from '../../ui/Callout.tsx';
import { useChanges } from './useChanges.ts';

const KINDS: Record<ChangeKind, string> = {
  added: 'text-done',
  modified: 'text-muted',
  deleted: 'text-danger',
  renamed: 'text-running',
};

export function KindMark({ change }: { change: ChangeKind }): ReactNode {
  return (
    <span
      role="img"
      aria-label={change}
      title={change}
      className={`w-3 shrink-0 text-center font-mono text-xs font-semibold ${KINDS[change]}`}
    >
      {change.charAt(0).toUpperCase()}
    </span>
  );
}

export function Counts({ additions, deletions }: LineCounts): ReactNode {
  if (additions + deletions === 0) return null;
  return (
    <span className="shrink-0 font-mono text-xs whitespace-nowrap">
      <span className="text-done">+{numeral(additions)}</span>{' '}
      <span className="text-danger">−{numeral(deletions)}</span>
    </span>
  );
}

export function ChangesNote(): ReactNode {
  const count = useChanges().data?.files.length;
  return count ? <span className="text-xs font-normal text-muted">{numeral(count)}</span> : null;
}

export function NotCovered({ uncovered, gaps }: Uncovered): ReactNode {
  if (uncovered.length + gaps.length === 0) return null;
  return (
    <Callout tone="caution" still>
      {gaps.map(({ reason, calls }) => (
        <p key={reason}>
          No checkpoint for {counted(calls, 'call')}. {reason}
        </p>
      ))}
      {uncovered.length > 0 && (
        <p>
          Ignored, too large or a repository of its own, so neither shown nor undone:{' '}
          <bdi className="font-mono text-xs">{listed(uncovered)}</bdi>
        </p>
      )}
    </Callout>
  );
}

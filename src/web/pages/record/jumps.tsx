// One key each to the first failure and to the first change off plan.
import { CircleX, type LucideIcon, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { type Failure, failuresOf } from '../../../plan/record/failures.ts';
import { firstOffPlan, type UnlistedFile, unlistedFilesOf } from '../../../plan/record/off-plan.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import type { Moment } from '../../../plan/record/track.ts';
import { Button } from '../../ui/Button.tsx';
import { matchesShortcut } from '../../ui/keys.ts';

export interface Troubles {
  failures: Failure[];
  /** Without the incidental ones. */
  offPlan: UnlistedFile[];
}

export function useTroubles(recording: Recording): Troubles {
  return useMemo(
    () => ({
      failures: failuresOf(recording),
      offPlan: unlistedFilesOf(recording).filter(({ isIncidental }) => !isIncidental),
    }),
    [recording, recording.last, recording.run],
  );
}

interface Jump {
  key: string;
  label: string;
  icon: LucideIcon;
  look: string;
  to: Moment | undefined;
}

function jumpsFor({ failures, offPlan }: Troubles): Jump[] {
  return [
    { key: 'F', label: 'First failure', icon: CircleX, look: 'text-danger', to: failures[0] },
    { key: 'O', label: 'First off plan', icon: TriangleAlert, look: 'text-caution', to: firstOffPlan(offPlan) },
  ];
}

const TAKES_LETTERS = 'textarea, select, input:not([type=range]), [role=dialog], [role=menu]';

export function Jumps({ troubles, onSeek }: { troubles: Troubles; onSeek: (moment: Moment) => void }): ReactNode {
  const jumps = jumpsFor(troubles);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const to = jumps.find(({ key }) => matchesShortcut(event, key))?.to;
      if (!to || (event.target instanceof Element && event.target.closest(TAKES_LETTERS))) return;
      event.preventDefault();
      event.stopPropagation();
      onSeek(to);
    }
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  });
  return jumps.map(
    ({ key, label, icon: Icon, look, to }) =>
      to && (
        <Button key={key} size="small" aria-keyshortcuts={key} title={`${label} (${key})`} onClick={() => onSeek(to)}>
          <Icon className={`size-3.5! ${look}`} />
          <span className="max-sm:sr-only">{label}</span>
          <kbd aria-hidden className="font-sans text-xs text-muted max-md:hidden">
            {key}
          </kbd>
        </Button>
      ),
  );
}

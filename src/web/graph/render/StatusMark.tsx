import type { ReactElement } from 'react';
import type { StepStatus } from '../../../plan/model/schema.ts';
import type { Seen } from '../../../plan/views/run-view.ts';

/** What was reported of a step or, failing that, what was seen of it. */
type Mark = StepStatus | Seen;

export const STATUS_WORDS: Record<Mark, string> = {
  working: 'Working',
  worked: 'Worked on',
  pending: 'Pending',
  in_progress: 'Running',
  completed: 'Done',
  failed: 'Failed',
  cancelled: 'Cancelled',
};

const COLOURS: Record<Mark, string> = {
  working: 'text-running',
  worked: 'text-running',
  pending: 'text-muted',
  in_progress: 'text-running',
  completed: 'text-done',
  failed: 'text-danger',
  cancelled: 'text-muted',
};

// ○ ◉ ● ✕ ✗ as shapes: fonts disagree on the size and weight of these characters, and some lack them.
const SHAPES: Record<Mark, ReactElement> = {
  working: (
    <>
      <circle cx="6" cy="6" r="4.75" strokeDasharray="1.5 2.23" />
      <circle cx="6" cy="6" r="2.25" fill="currentColor" stroke="none" className="motion-safe:animate-pulse" />
    </>
  ),
  worked: (
    <>
      <circle cx="6" cy="6" r="4.75" />
      <path d="M6 1.25a4.75 4.75 0 0 0 0 9.5z" fill="currentColor" stroke="none" />
    </>
  ),
  pending: <circle cx="6" cy="6" r="4.75" />,
  in_progress: (
    <>
      <circle cx="6" cy="6" r="4.75" />
      <circle cx="6" cy="6" r="2.5" fill="currentColor" stroke="none" />
    </>
  ),
  completed: <circle cx="6" cy="6" r="4.75" fill="currentColor" />,
  cancelled: <path d="M2.75 2.75l6.5 6.5m0-6.5l-6.5 6.5" strokeWidth="1.25" />,
  failed: <path d="M3.25 2.25q2.25 4.25 6 7M9.75 2q-4.75 3.5-7.5 8" strokeWidth="2" />,
};

interface StatusMarkProps {
  status: Mark;
  /** In place of the status's usual word, as "Skipped" for a step that a reviewer cancelled. */
  word?: string;
  /** Leaves the word to screen readers. */
  symbolOnly?: boolean;
  className?: string;
}

/** A status as symbol, word and colour. It takes its size from the text around it. */
export function StatusMark({ status, word, symbolOnly, className = '' }: StatusMarkProps): ReactElement {
  return (
    <span className={`relative inline-flex shrink-0 items-center gap-[0.4em] ${COLOURS[status]} ${className}`}>
      <svg
        viewBox="0 0 12 12"
        className="size-[1em] shrink-0"
        fill="none"
        stroke="currentColor"
        strokeWidth="1.5"
        strokeLinecap="round"
        aria-hidden="true"
      >
        {SHAPES[status]}
      </svg>
      <span className={symbolOnly ? 'sr-only' : 'whitespace-nowrap'}>{word ?? STATUS_WORDS[status]}</span>
    </span>
  );
}

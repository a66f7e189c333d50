import { useEffect, useRef, useState } from 'react';
import { findContent } from '../../../plan/model/graph.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import type { Decision } from '../context/decision.ts';
import type { OpenDecision } from './DecisionDialog.tsx';

/** A change that arrived less than this long before a click counts as unread. */
const READING_MS = 2500;

interface Decisions {
  open: OpenDecision | null;
  /** The plan's `seq` before this page's latest decision. */
  savedAfter: number | null;
  begin: (decision: Decision) => void;
  close: () => void;
  finish: () => void;
  noteSaved: (seq: number) => void;
}

function changeSince(read: PlanState, now: PlanState, { step }: Decision): string | null {
  if (read.revision !== now.revision)
    return `Revision ${now.revision} arrived a moment ago. This decision is about it.`;
  if (step === undefined || !findContent(read.graph, step)) return null;
  const action = runOf(read, step).action;
  const swapped = action !== null && action !== runOf(now, step).action;
  return swapped ? 'The agent changed this action a moment ago. Read it again.' : null;
}

export function useDecisions(state: PlanState): Decisions {
  const [open, setOpen] = useState<OpenDecision | null>(null);
  const [savedAfter, setSavedAfter] = useState<number | null>(null);
  const read = useRef(state);
  useEffect(() => {
    // The timer is never cancelled: on a busy plan `read` would otherwise never advance.
    setTimeout(() => {
      read.current = state;
    }, READING_MS);
  }, [state]);

  return {
    open,
    savedAfter,
    begin: (decision) => setOpen({ decision, seen: state, justChanged: changeSince(read.current, state, decision) }),
    noteSaved: setSavedAfter,
    close: () => setOpen(null),
    finish: () => {
      setSavedAfter(open?.seen.seq ?? null);
      setOpen((current) => (current === open ? null : current));
    },
  };
}

import { useEffect, useRef, useState } from 'react';
import { findContent } from '../../../plan/model/graph.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import type { Decision } from '../context/decision.ts';
import type { OpenDecision } from './DecisionDialog.tsx';

/** Whatever came less than this before a click cannot have been read. */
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
    // Never cancelled: `read` trails the plan, and on a busy one would otherwise never move.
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

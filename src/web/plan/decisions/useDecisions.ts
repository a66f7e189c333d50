import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { findContent } from '../../../plan/model/graph.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { callServer } from '../../session/session.ts';
import { explain } from '../../ui/Callout.tsx';
import type { Decision } from '../context/decision.ts';
import { isPlainApproval } from './approval.tsx';
import type { OpenDecision } from './DecisionDialog.tsx';
import { editModeFor } from './EditMode.tsx';
import { holdToPlanFor } from './HoldToPlan.tsx';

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

  const approving = useMutation({
    mutationFn: ({ id, revision }: PlanState) =>
      callServer((client) =>
        client.review(id, {
          revision,
          decision: 'approve',
          editMode: editModeFor(state),
          holdToPlan: holdToPlanFor(state),
        }),
      ),
    onSuccess: (_, seen) => setSavedAfter(seen.seq),
    onError: (error, seen) => setOpen({ decision: { act: 'approve' }, seen, justChanged: explain(error) }),
  });

  function begin(decision: Decision): void {
    if (approving.isPending) return;
    const justChanged = changeSince(read.current, state, decision);
    const isRead = !justChanged && read.current.runFindings.length === state.runFindings.length;
    if ('atOnce' in decision && isRead && isPlainApproval(state)) approving.mutate(state);
    else setOpen({ decision, seen: state, justChanged });
  }

  return {
    open,
    savedAfter,
    begin,
    noteSaved: setSavedAfter,
    close: () => setOpen(null),
    finish: () => {
      setSavedAfter(open?.seen.seq ?? null);
      setOpen((current) => (current === open ? null : current));
    },
  };
}

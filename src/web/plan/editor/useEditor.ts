import { useEffect, useLayoutEffect, useMemo, useState } from 'react';
import type { PlanState } from '../../../plan/model/state.ts';
import { callServer, useMayDecide } from '../../session/session.ts';
import type { Decision } from '../context/decision.ts';
import { withPreview } from '../draft/preview.ts';
import { useLoadedEditor, useSessionValue } from '../draft/slots.tsx';

/** Loads the editor and the stored draft. People who may only read never fetch them. Returns true meanwhile. */
function useLoading(saved: PlanState, mustWait: boolean): boolean {
  const mayDecide = useMayDecide();
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    if (!mayDecide || mustWait) return;
    let hasLeft = false;
    // If this request fails, the first save gets the stored draft back and merges with it.
    const stored = callServer((client) => client.draft(saved.id)).catch(() => ({ version: 0, draft: null }));
    Promise.all([import('./parts.ts'), stored])
      .then(([{ EditSession, parts }, draft]) => {
        if (!hasLeft) useLoadedEditor.setState({ session: new EditSession(saved, draft), parts });
      })
      // Where the editor cannot be fetched, the page shows the saved plan and decides on that.
      .catch((error: unknown) => console.warn('The editor could not be loaded.', error))
      .finally(() => setSettled(true));
    return () => {
      hasLeft = true;
      useLoadedEditor.getState()?.session.close();
      useLoadedEditor.setState(null);
    };
  }, [saved.id, mayDecide, mustWait]);
  return mayDecide && !isSettled;
}

interface Editor {
  /** What the page shows: the plan with the reviewer's unsaved edits. Decisions are about the saved one. */
  shown: PlanState;
  /** Until it has loaded, the page does not know whether the reviewer has unsaved edits. */
  isLoading: boolean;
  /** Lets the editor handle a decision that unsaved edits affect. Returns true if it did. */
  intercept: (decision: Decision) => boolean;
}

export function useEditor(saved: PlanState, mustWait: boolean): Editor {
  const isLoading = useLoading(saved, mustWait);
  const session = useLoadedEditor((editor) => (editor?.session.saved.id === saved.id ? editor.session : undefined));
  useLayoutEffect(() => session?.follow(saved), [session, saved]);
  const preview = useSessionValue(session, (state) => state.preview) ?? null;
  const shown = useMemo(() => withPreview(saved, preview), [saved, preview]);
  return { shown, isLoading, intercept: (decision) => session?.intercept(decision) === true };
}

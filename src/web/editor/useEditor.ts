import { useEffect, useLayoutEffect, useMemo, useSyncExternalStore } from 'react';
import type { Preview } from '../../plan/edit/revision.ts';
import { carryRuns, runOf } from '../../plan/model/runs.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Decision } from '../decisions/decision.ts';
import { callServer, useMayDecide } from '../session/session.ts';
import { recall } from '../session/storage.ts';
import type { EditorState, EditSession } from './session.ts';
import { useLoadedEditor } from './slots.tsx';

const SIGNS_OF_INTENT = ['pointermove', 'pointerdown', 'keydown', 'focusin'];
const noSubscription = (): (() => void) => () => undefined;

export const unsentKey = (plan: string): string => `edits:${plan}`;

/** The edited plan, with the steps' progress as it is now. */
export function withPreview(saved: PlanState, preview: Preview | null): PlanState {
  if (!preview) return saved;
  const { graph } = preview;
  const runs = carryRuns(graph, (uid) => (saved.graph.positionOf.has(uid) ? runOf(saved, uid) : undefined));
  return { ...saved, ...preview, ...runs, requests: saved.requests.filter(({ step }) => graph.positionOf.has(step)) };
}

function useSessionValue<Value>(
  session: EditSession | undefined,
  read: (state: EditorState) => Value,
): Value | undefined {
  return useSyncExternalStore(
    session?.store.subscribe ?? noSubscription,
    () => session && read(session.store.getState()),
  );
}

export function useHasEdits(): boolean {
  return useSessionValue(useLoadedEditor()?.session, ({ hasEdits }) => hasEdits) === true;
}

/** Loads the editor when the reviewer first moves, or at once where there are edits to show. */
function useLoading(saved: PlanState): void {
  const mayDecide = useMayDecide();
  useEffect(() => {
    if (!mayDecide) return;
    const left = new AbortController();
    const { signal } = left;
    // Without an answer the first save meets the stored draft, and merges with it.
    const stored = callServer((client) => client.draft(saved.id)).catch(() => ({ version: 0, draft: null }));
    const wanted = new Promise<unknown>((resolve) => {
      for (const type of SIGNS_OF_INTENT) addEventListener(type, resolve, { signal, once: true, capture: true });
      if (saved.isDraft || recall(unsentKey(saved.id))) resolve(true);
      void stored.then(({ draft }) => draft && resolve(true));
    });
    void wanted
      .then(async () => {
        const [{ EditSession, parts }, kept] = await Promise.all([import('./parts.ts'), stored]);
        if (!signal.aborted) useLoadedEditor.setState({ session: new EditSession(saved, kept), parts });
      })
      // Where the editor cannot be fetched, the page shows the saved plan and decides on that.
      .catch((error: unknown) => console.warn('The editor could not be loaded.', error));
    return () => {
      left.abort();
      useLoadedEditor.getState()?.session.close();
      useLoadedEditor.setState(null);
    };
  }, [saved.id, mayDecide]);
}

interface Editor {
  /** What the page shows: the plan with the reviewer's unsaved edits. Decisions are about the saved one. */
  shown: PlanState;
  /** True where the editor takes a decision over, because unsaved edits bear on it. */
  takes: (decision: Decision) => boolean;
}

export function useEditor(saved: PlanState): Editor {
  useLoading(saved);
  const session = useLoadedEditor((editor) => (editor?.session.saved.id === saved.id ? editor.session : undefined));
  useLayoutEffect(() => session?.follow(saved), [session, saved]);
  const preview = useSessionValue(session, (state) => state.preview) ?? null;
  const shown = useMemo(() => withPreview(saved, preview), [saved, preview]);
  return { shown, takes: (decision) => session?.takes(decision) === true };
}

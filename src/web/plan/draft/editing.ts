import { useStore } from 'zustand';
import { contentOf, type PlanGraph } from '../../../plan/model/graph.ts';
import type { EditorState, EditSession } from './edit-session.ts';

export function useEditing<Value>({ store }: EditSession, read: (state: EditorState) => Value): Value {
  return useStore(store, read);
}

/** The steps that an action applies to: the multiple selection if it includes `selected`, else `selected` alone. */
export function chosenOf(picked: readonly string[], selected: string | null): readonly string[] {
  if (!selected) return [];
  return picked.includes(selected) ? picked : [selected];
}

/** Focuses a step's card once it is drawn, unless a text field or dialog has the focus. */
export function focusCard(uid: string | null | undefined): void {
  const focus = (): void => {
    if (document.activeElement?.matches('input, textarea, .cm-content, [role=dialog]')) return;
    const card = document.querySelector<HTMLElement>(`.graph [data-uid="${uid}"]`);
    (card ?? document.querySelector<HTMLElement>('.graph'))?.focus({ preventScroll: true });
  };
  focus();
  requestAnimationFrame(focus);
}

export function loopText(graph: PlanGraph, loop: readonly string[]): string {
  const ids = loop.map((uid) => contentOf(graph, uid).id);
  const shown = ids.length > 8 ? [...ids.slice(0, 4), '…', ...ids.slice(-3)] : ids;
  return `Would make a cycle: ${[...shown, ids[0]].join(' → ')}`;
}

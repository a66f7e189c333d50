import { useStore } from 'zustand';
import { contentOf, type PlanGraph } from '../../../plan/model/graph.ts';
import type { EditorState, EditSession } from './edit-session.ts';

export function useEditing<Value>({ store }: EditSession, read: (state: EditorState) => Value): Value {
  return useStore(store, read);
}

/** The steps that an action is about: all that were picked together, as long as the page's chosen step is one of them. */
export function chosenOf(picked: readonly string[], selected: string | null): readonly string[] {
  if (!selected) return [];
  return picked.includes(selected) ? picked : [selected];
}

/** Puts the keyboard on a step's card once that is drawn, unless it has gone into a field meanwhile. */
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

// Slots are the places in the plan's page that the editor fills once it has loaded.
import { type ComponentType, type ReactNode, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { Finding } from '../../../plan/model/schema.ts';
import type { EditorState, EditSession, PlanSectionName } from './edit-session.ts';

export interface SlotProps {
  /** Commands, dialogs and messages. */
  Page: object;
  /** Drawn over the graph. */
  Canvas: object;
  Toolbar: object;
  /** In place of the graph, while the plan has no steps. */
  FirstStep: object;
  /** Takes the place of the text side while it is open. */
  Source: object;
  Bar: object;
  /** At the top of the overview. */
  Pending: object;
  PlanSection: { field: PlanSectionName; title: string; isEmpty: boolean };
  StepMenu: { uid: string };
  StepTitle: { uid: string };
  StepFields: { uid: string };
  StepNeeds: { uid: string };
  /** Asks a model for a revision: of one step, or by the open comments. */
  Proposal: { step?: string; className?: string };
  Fix: { finding: Finding };
}

/** `children` are what the page shows in that place to someone who cannot edit. */
export type PartProps<Name extends keyof SlotProps> = SlotProps[Name] & { session: EditSession; children?: ReactNode };
export type Parts = { [Name in keyof SlotProps]: ComponentType<PartProps<Name>> };

export const useLoadedEditor = create<{ session: EditSession; parts: Parts } | null>(() => null);

export function EditorSlot<Name extends keyof SlotProps>(
  props: { name: Name; children?: ReactNode } & SlotProps[Name],
): ReactNode {
  const editor = useLoadedEditor();
  const Part = editor?.parts[props.name] as ComponentType<{ session: EditSession }> | undefined;
  return editor && Part ? <Part {...props} session={editor.session} /> : props.children;
}

const noSubscription = (): (() => void) => () => undefined;

export function useSessionValue<Value>(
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

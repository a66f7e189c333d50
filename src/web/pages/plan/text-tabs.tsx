import type { ComponentType } from 'react';
import type { PlanState } from '../../../plan/model/state.ts';
import { ChangesNote } from '../../plan/changes/notes.tsx';
import { Checks, ChecksNote } from '../../plan/run/Checks.tsx';
import { PlanText } from '../../plan/text/PlanText.tsx';
import { lazyComponent } from '../../ui/lazy-component.tsx';
import { Loading } from '../../ui/Screen.tsx';

export interface TextTab {
  /** Its name in the address. */
  name: string;
  label: string;
  /** Fills the text side and scrolls itself. It reads the plan and the selection with `usePlanPage`. */
  Content: ComponentType;
  /** A count or a mark after the label. */
  Note?: ComponentType;
  /** By default a tab is always offered. */
  isOffered?: (state: PlanState) => boolean;
}

export const PLAN_TAB: TextTab = { name: 'plan', label: 'Plan', Content: PlanText };

/** The tabs of the text side, in order. A row here gives a tab its place in the address and its number key too. */
export const TEXT_TABS: readonly TextTab[] = [
  PLAN_TAB,
  {
    name: 'changes',
    label: 'Changes',
    Content: lazyComponent(
      async () => (await import('../../plan/changes/Changes.tsx')).Changes,
      <Loading label="Loading the changes" />,
    ),
    Note: ChangesNote,
    isOffered: ({ observed }) => observed.turn !== null || Object.keys(observed.work).length > 0,
  },
  {
    name: 'activity',
    label: 'Activity',
    Content: lazyComponent(
      async () => (await import('../../plan/run/Activity.tsx')).Activity,
      <Loading label="Loading the calls" />,
    ),
    isOffered: ({ observed }) => observed.turn !== null,
  },
  {
    name: 'checks',
    label: 'Checks',
    Content: Checks,
    Note: ChecksNote,
    isOffered: ({ observed, content }) => observed.turn !== null && content.fields.checks.length > 0,
  },
  {
    name: 'document',
    label: 'Document',
    Content: lazyComponent(
      async () => (await import('../../plan/document/DocumentView.tsx')).DocumentView,
      <Loading label="Loading the document" />,
    ),
  },
];

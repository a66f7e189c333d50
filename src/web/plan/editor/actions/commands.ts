import {
  ArrowUpToLine,
  BetweenHorizontalStart,
  Copy,
  FileCode,
  FolderInput,
  Group,
  Link2,
  Pencil,
  Plus,
  Redo2,
  Save,
  Split,
  Trash2,
  Undo2,
  Ungroup,
} from 'lucide-react';
import { hasRun, isFrozen } from '../../../../plan/edit/revision.ts';
import { contentOf, isGroup } from '../../../../plan/model/graph.ts';
import { isClosed } from '../../../../plan/model/status.ts';
import type { UiCommand } from '../../../commands/registry.ts';
import { usePlanPage } from '../../context/plan-page.ts';
import type { EditSession } from '../../draft/edit-session.ts';
import { chosenOf, useEditing } from '../../draft/editing.ts';
import { useActions } from './actions.ts';

type Declared = Omit<UiCommand, 'group'>;

function inGroup(commands: Declared[], isOpen: boolean): UiCommand[] {
  return commands.map((command) => ({ ...command, group: 'Edit', available: isOpen && command.available !== false }));
}

/** What can be done to the chosen steps. The step's menu shows these too. */
export function useStepCommands(session: EditSession): UiCommand[] {
  const { state, selected } = usePlanPage();
  const chosen = chosenOf(
    useEditing(session, ({ picked }) => picked),
    selected,
  );
  const isNaming = useEditing(session, ({ naming }) => naming !== null);
  const actions = useActions(session);
  const uid = selected ?? '';
  const [any, one] = [chosen.length > 0, chosen.length === 1];
  const isOpen = one && !isFrozen(state, uid);
  const several = chosen.length > 1 ? `${chosen.length} steps` : 'step';
  return inGroup(
    [
      {
        label: selected ? 'Add a step after this' : 'Add a step',
        icon: Plus,
        shortcut: 'N',
        keywords: 'new',
        run: () => actions.add({ after: selected ?? undefined }),
      },
      {
        label: 'Add a step before this',
        icon: ArrowUpToLine,
        shortcut: 'B',
        available: isOpen,
        run: () => actions.add({ before: uid }),
      },
      {
        label: 'Insert a step on a dependency',
        icon: BetweenHorizontalStart,
        shortcut: 'I',
        keywords: 'edge between add',
        available: isOpen && contentOf(state.graph, uid).dependsOn.length > 0,
        run: () => session.set({ picking: 'between' }),
      },
      {
        label: 'Rename',
        icon: Pencil,
        shortcut: 'F2',
        available: isOpen,
        run: () => session.set({ naming: { uid, isNew: false } }),
      },
      {
        label: 'Add a dependency',
        icon: Link2,
        shortcut: 'L',
        keywords: 'connect link needs wait',
        available: isOpen,
        run: () => session.set({ picking: 'dependsOn' }),
      },
      {
        label: `Duplicate ${several}`,
        icon: Copy,
        shortcut: 'Mod+D',
        available: any,
        run: () => actions.duplicate(chosen),
      },
      {
        label: 'Split in two',
        icon: Split,
        shortcut: 'Shift+S',
        available: isOpen && !isGroup(state.graph, uid) && !hasRun(state, uid),
        run: () => actions.split(uid),
      },
      { label: `Group ${several}`, icon: Group, shortcut: 'Mod+G', available: any, run: () => actions.group(chosen) },
      {
        label: 'Ungroup',
        icon: Ungroup,
        shortcut: 'Mod+Shift+G',
        available: one && isGroup(state.graph, uid),
        run: () => actions.ungroup(uid),
      },
      {
        label: 'Move to a group',
        icon: FolderInput,
        available: one && state.graph.children.size > 0,
        run: () => session.set({ picking: 'parent' }),
      },
      {
        label: `Delete ${several}`,
        icon: Trash2,
        keywords: 'remove',
        available: any && !chosen.some((each) => hasRun(state, each)),
        run: () => actions.remove(chosen),
      },
    ],
    !isClosed(state) && !isNaming,
  );
}

/** The canvas and the clipboard handle these themselves. */
const OWN_KEYS: Declared[] = [
  { label: 'Delete, from the graph', shortcut: 'Delete' },
  { label: 'Select more steps', shortcut: 'Shift+ArrowDown' },
  { label: 'Select all steps', shortcut: 'Mod+A' },
  { label: 'Copy, cut, paste steps', shortcut: ['Mod+C', 'Mod+X', 'Mod+V'] },
  { label: 'Name it and add the next', shortcut: 'Mod+Enter' },
];

export function usePlanCommands(session: EditSession): UiCommand[] {
  const { state } = usePlanPage();
  const hasEdits = useEditing(session, (now) => now.hasEdits);
  const mayUndo = useEditing(session, ({ past }) => past.length > 0);
  const mayRedo = useEditing(session, ({ future }) => future.length > 0);
  const showsSource = useEditing(session, (now) => now.showsSource);
  return inGroup(
    [
      { label: 'Undo', icon: Undo2, shortcut: 'Mod+Z', repeats: true, available: mayUndo, run: () => session.undo() },
      {
        label: 'Redo',
        icon: Redo2,
        shortcut: ['Mod+Shift+Z', 'Mod+Y'],
        repeats: true,
        available: mayRedo,
        run: () => session.redo(),
      },
      {
        label: showsSource ? 'Hide the source' : 'Edit the source',
        icon: FileCode,
        shortcut: 'Mod+E',
        keywords: 'markdown text',
        whileTyping: true,
        run: () => session.set({ showsSource: !showsSource }),
      },
      {
        label: 'Save edits',
        icon: Save,
        shortcut: 'Mod+S',
        whileTyping: true,
        available: hasEdits,
        run: () => session.review('save'),
      },
      { label: 'Discard edits', icon: Trash2, available: hasEdits, run: () => session.discard() },
      ...OWN_KEYS,
    ],
    !isClosed(state),
  );
}

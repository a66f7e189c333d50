// A feature declares each of its actions once. The keys, the palette and the shortcut sheet all read from here.
import type { LucideIcon } from 'lucide-react';
import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react';

export const COMMAND_GROUPS = ['Decide', 'Step', 'Edit', 'Find', 'View', 'Steps', 'General'] as const;

export interface UiCommand {
  label: string;
  group: (typeof COMMAND_GROUPS)[number];
  icon?: LucideIcon;
  /** As `c`, `?`, `Delete`, `Shift+A` or `Mod+Z`, where Mod is ⌘ or Ctrl. Of several, the palette shows the first. */
  shortcut?: string | readonly string[];
  /** When false, the palette hides the command and its shortcut is ignored. True by default. */
  available?: boolean;
  /** The shortcut also works in a text field. Only for a chord that means nothing there. */
  whileTyping?: boolean;
  /** The shortcut fires again while its key is held. */
  repeats?: boolean;
  /** What was typed in the palette is exactly its name, such as a step's id. */
  isExact?: boolean;
  /** Further words to find it by. */
  keywords?: string;
  /** Left out for keys that a component handles itself, which only the sheet lists. */
  run?: () => void;
}

/** A function makes its commands from what is typed in the palette, and has no shortcuts. */
type CommandSource = readonly UiCommand[] | ((typed: string) => readonly UiCommand[]);

const sources = new Set<RefObject<CommandSource>>();

/** Offers commands while the component is mounted. They need no memoising: the latest render's are used. */
export function useCommands(source: CommandSource): void {
  const latest = useRef(source);
  useLayoutEffect(() => {
    latest.current = source;
  });
  useEffect(() => {
    sources.add(latest);
    return () => void sources.delete(latest);
  }, []);
}

export function declaredCommands(): UiCommand[] {
  return [...sources].flatMap(({ current }) => (typeof current === 'function' ? [] : current));
}

export function commandsMadeFor(typed: string): UiCommand[] {
  return [...sources].flatMap(({ current }) => (typeof current === 'function' ? current(typed) : []));
}

export function isRunnable({ run, available = true }: UiCommand): boolean {
  return available && run !== undefined;
}

export function shortcutsOf({ shortcut = [] }: UiCommand): readonly string[] {
  return typeof shortcut === 'string' ? [shortcut] : shortcut;
}

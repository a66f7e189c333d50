import { Keyboard } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import { useOnDemand } from '../ui/useOnDemand.ts';
import { isComposing, isTypingIn, matchesShortcut } from './keys.ts';
import { declaredCommands, isRunnable, shortcutsOf, useCommands } from './registry.ts';

const useOverlay = create<'palette' | 'sheet' | null>(() => null);
const loadOverlays = (): Promise<typeof import('./overlays.ts')> => import('./overlays.ts');

export function openPalette(): void {
  useOverlay.setState('palette');
}

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event) || !event.key) return;
  // The palette is fetched as its chord begins, so that what is typed next is not lost.
  if (event.key === 'Control' || event.key === 'Meta') loadOverlays().catch(() => undefined);
  if (useOverlay.getState() || document.querySelector('[role=dialog], [role=menu]')) return;
  const typing = isTypingIn(event.target);
  const command = declaredCommands().findLast(
    (each) =>
      isRunnable(each) &&
      (!typing || each.whileTyping) &&
      shortcutsOf(each).some((shortcut) => matchesShortcut(event, shortcut)),
  );
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || command.repeats) command.run?.();
}

/** Listens for the declared shortcuts, and shows the palette and the shortcut sheet. */
export function CommandLayer(): ReactNode {
  const overlay = useOverlay();
  const overlays = useOnDemand(loadOverlays, overlay !== null);
  useEffect(() => {
    addEventListener('keydown', runShortcut);
    return () => removeEventListener('keydown', runShortcut);
  }, []);
  useCommands([
    { label: 'Open the command palette', group: 'General', shortcut: 'Mod+K', whileTyping: true, run: openPalette },
    {
      label: 'Keyboard shortcuts',
      group: 'General',
      icon: Keyboard,
      shortcut: '?',
      keywords: 'help keys',
      run: () => useOverlay.setState('sheet'),
    },
  ]);
  if (!overlay || !overlays) return null;
  const Overlay = overlay === 'palette' ? overlays.Palette : overlays.ShortcutSheet;
  return <Overlay onClose={() => useOverlay.setState(null)} />;
}

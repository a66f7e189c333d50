import { Keyboard } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { isComposing, isTypingIn, matchesShortcut } from '../ui/keys.ts';
import { lazyComponent } from '../ui/lazy-component.tsx';
import { openPalette, useOverlay } from './overlay.ts';
import { declaredCommands, isRunnable, shortcutsOf, useCommands } from './registry.ts';

const Palette = lazyComponent(async () => (await import('./Palette.tsx')).Palette);
const ShortcutSheet = lazyComponent(async () => (await import('./ShortcutSheet.tsx')).ShortcutSheet);

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || isComposing(event) || !event.key) return;
  // Fetch the palette when the modifier goes down, so that text typed right after Mod+K is not lost.
  if (event.key === 'Control' || event.key === 'Meta') Palette.preload();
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
  if (!overlay) return null;
  const Overlay = overlay === 'palette' ? Palette : ShortcutSheet;
  return <Overlay onClose={() => useOverlay.setState(null)} />;
}

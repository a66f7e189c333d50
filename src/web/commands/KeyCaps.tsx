import type { ReactNode } from 'react';
import { partsOf } from '../ui/keys.ts';

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

const CAPS: Record<string, string> = {
  Mod: IS_APPLE ? '⌘' : 'Ctrl',
  Alt: IS_APPLE ? '⌥' : 'Alt',
  Escape: 'Esc',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};

export function KeyCaps({ shortcut }: { shortcut: string }): ReactNode {
  return (
    <span className="flex shrink-0 gap-0.5">
      {partsOf(shortcut).map((part) => (
        <kbd
          key={part}
          className="grid h-5 min-w-5 place-items-center rounded border bg-surface px-1 font-sans text-xs text-muted"
        >
          {CAPS[part] ?? (part.length === 1 ? part.toUpperCase() : part)}
        </kbd>
      ))}
    </span>
  );
}

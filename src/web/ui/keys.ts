import type { KeyboardEvent as KeyEvent } from 'react';

export type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** Safari ends a composition just before the Enter or Escape that ended it, and marks that key with code 229. */
export function isComposing({ isComposing, keyCode }: Pick<KeyboardEvent, 'isComposing' | 'keyCode'>): boolean {
  return isComposing || keyCode === 229;
}

/** Ctrl+Enter or ⌘+Enter, which sends what was typed. */
export function isSendKey({ key, ctrlKey, metaKey, nativeEvent }: KeyEvent): boolean {
  return key === 'Enter' && (ctrlKey || metaKey) && !isComposing(nativeEvent);
}

export function submitOnSendKey(event: KeyEvent<HTMLFormElement>): void {
  if (isSendKey(event)) event.currentTarget.requestSubmit();
}

export function isTypingIn(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement)) return false;
  return target.isContentEditable || target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
}

export function partsOf(shortcut: string): string[] {
  return shortcut.split(/\+(?!$)/);
}

export function matchesShortcut(stroke: Keystroke, shortcut: string): boolean {
  const modifiers = partsOf(shortcut.toLowerCase());
  const wanted = modifiers.pop() ?? '';
  // On a Cyrillic or Greek layout, letters are matched by their position on the keyboard.
  const byPlace = /^(?![a-z])\p{L}$/iu.test(stroke.key) && stroke.code.startsWith('Key');
  const pressed = (byPlace ? stroke.code.slice(3) : stroke.key).toLowerCase();
  // Whether a sign takes Shift depends on the layout.
  const isSign = /^[^a-z ]$/.test(wanted);
  return (
    pressed === wanted &&
    modifiers.includes('mod') === (stroke.ctrlKey || stroke.metaKey) &&
    modifiers.includes('alt') === stroke.altKey &&
    (isSign || modifiers.includes('shift') === stroke.shiftKey)
  );
}

// Text being typed. It survives a reload, is the same in every tab, and belongs to the person who typed it.
import { create } from 'zustand';
import { useSession } from './session.ts';
import { readStored, storageKey, storedNames, writeStored } from './storage.ts';

const UNOWNED = 'draft:';

function prefix(): string {
  return `typed:${useSession.getState().session?.actor.id}:`;
}

function load(): Record<string, string> {
  if (!useSession.getState().session) return {};
  // Earlier versions stored no owner. Their texts go to whoever is signed in first.
  for (const name of storedNames(UNOWNED)) {
    const text = readStored(name);
    if (typeof text === 'string') writeStored(prefix() + name.slice(UNOWNED.length), text);
    writeStored(name, null);
  }
  return Object.fromEntries(storedNames(prefix()).map((name) => [name.slice(prefix().length), readStored(name) ?? '']));
}

/** By name. */
export const useDrafts = create<Record<string, string>>(load);

useSession.subscribe(() => useDrafts.setState(load(), true));
addEventListener('storage', ({ key }) => key?.startsWith(storageKey(prefix())) && useDrafts.setState(load(), true));

/** An empty text forgets the draft. */
export function setDraft(name: string, text: string): void {
  useDrafts.setState({ [name]: text });
  writeStored(prefix() + name, text || null);
}

export function useDraft(name: string): [string, (text: string) => void] {
  return [useDrafts((drafts) => drafts[name] ?? ''), (text) => setDraft(name, text)];
}

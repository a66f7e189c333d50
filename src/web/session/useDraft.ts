import { useState } from 'react';
import { readStored, writeStored } from './storage.ts';

/** Text being typed, which survives a reload. Setting it to '' forgets it. */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = `draft:${name}`;
  const [text, setText] = useState(() => readStored<string>(key) ?? '');
  return [
    text,
    (typed) => {
      setText(typed);
      writeStored(key, typed || null);
    },
  ];
}

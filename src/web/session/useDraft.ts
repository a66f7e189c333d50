import { useState } from 'react';
import { recall, remember } from './storage.ts';

/** Text being typed, which survives a reload. Setting it to '' forgets it. */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = `draft:${name}`;
  const [text, setText] = useState(() => recall<string>(key) ?? '');
  return [
    text,
    (typed) => {
      setText(typed);
      remember(key, typed || null);
    },
  ];
}

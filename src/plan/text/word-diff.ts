import { diffArrays } from 'diff';

export interface Stretch {
  text: string;
  change: 'same' | 'added' | 'removed';
}

/** Limits the time that a diff takes. Past this many added and removed words, the text counts as rewritten. */
const MOST_EDITS = 2000;

const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]';
/** A number such as 48,000 is one word, and so is each character of a script that has no spaces. */
const WORD = new RegExp(`(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}]|(?<=\\d)[.,:](?=\\d))+|\\s+|.`, 'gsu');

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function diffWords(before: string, after: string): Stretch[] {
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS });
  const stretches: Stretch[] = [];
  let [removed, added] = parts ? ['', ''] : [before, after];
  const endChange = (): void => {
    if (removed) stretches.push({ change: 'removed', text: removed });
    if (added) stretches.push({ change: 'added', text: added });
    removed = added = '';
  };
  parts?.forEach((part, at) => {
    const text = part.value.join('');
    // A shared space between two changes joins them, so that a rewritten phrase is one change.
    const joinsChanges = !text.trim() && at > 0 && at < parts.length - 1;
    if (part.removed || part.added || joinsChanges) {
      if (!part.added) removed += text;
      if (!part.removed) added += text;
    } else {
      endChange();
      stretches.push({ change: 'same', text });
    }
  });
  endChange();
  return stretches;
}

export interface Stretch {
  text: string;
  change: 'same' | 'added' | 'removed';
}

/** Past this many pairs of words, the middle of a text counts as rewritten whole. */
const MOST_PAIRS = 1_000_000;

const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]';
/** A number such as 48,000 is one word, and so is each character of a script that has no spaces. */
const WORD = new RegExp(`(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}]|(?<=\\d)[.,:](?=\\d))+|\\s+|.`, 'gsu');

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Pairs of positions along a longest common subsequence. */
function commonWords(old: string[], now: string[]): [number, number][] {
  if (old.length * now.length > MOST_PAIRS) return [];
  const width = now.length + 1;
  const lengths = new Uint16Array((old.length + 1) * width);
  const at = (i: number, j: number): number => lengths[i * width + j] ?? 0;
  for (let i = old.length - 1; i >= 0; i -= 1) {
    for (let j = now.length - 1; j >= 0; j -= 1) {
      lengths[i * width + j] = old[i] === now[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
    }
  }
  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; i < old.length && j < now.length; ) {
    if (old[i] === now[j]) pairs.push([i++, j++]);
    else if (at(i + 1, j) >= at(i, j + 1)) i += 1;
    else j += 1;
  }
  return pairs;
}

export function diffWords(before: string, after: string): Stretch[] {
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head += 1;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  const [was, is] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)];

  const stretches: Stretch[] = [];
  const add = (change: Stretch['change'], words: string[]): void => {
    const last = stretches.at(-1);
    if (last?.change === change) last.text += words.join('');
    else if (words.length > 0) stretches.push({ change, text: words.join('') });
  };
  add('same', old.slice(0, head));
  let [i, j] = [0, 0];
  const pairs = commonWords(was, is);
  pairs.forEach(([from, to], index) => {
    // A lone space in common would chop a rewritten phrase into single words.
    const isLone = (from > i || to > j) && String(pairs[index + 1]) !== String([from + 1, to + 1]);
    if (isLone && was[from]?.trim() === '') return;
    add('removed', was.slice(i, from));
    add('added', is.slice(j, to));
    add('same', was.slice(from, from + 1));
    [i, j] = [from + 1, to + 1];
  });
  add('removed', was.slice(i));
  add('added', is.slice(j));
  add('same', old.slice(old.length - tail));
  return stretches;
}

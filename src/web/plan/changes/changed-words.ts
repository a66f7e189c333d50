// Marks the words in which a removed line and its added line differ, inside their highlighted HTML.
import { diffWords, type Stretch } from '../../../plan/text/word-diff.ts';

/** A tag, or one character of text, which may be written as an entity. */
const HTML_PIECE = /<[^>]+>|&[^;]+;|[^<&]/gs;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };
const LONGEST_COMPARED = 500;
/** Lines that share less than this are two lines, and not one that was edited. */
const LEAST_SHARED = 0.4;

const isTag = (piece: string): boolean => piece.startsWith('<');
const piecesOf = (html: string): string[] => html.match(HTML_PIECE) ?? [];

function textOf(html: string): string {
  return piecesOf(html)
    .filter((piece) => !isTag(piece))
    .map((piece) => ENTITIES[piece] ?? piece.charAt(0))
    .join('');
}

function marked(html: string, stretches: readonly Stretch[]): string {
  const isChanged = stretches.flatMap(({ text, change }) => Array<boolean>(text.length).fill(change !== 'same'));
  let at = 0;
  return piecesOf(html)
    .map((piece) => (!isTag(piece) && isChanged[at++] ? `<mark>${piece}</mark>` : piece))
    .join('')
    .replaceAll('</mark><mark>', '');
}

export function withChangedWords(removed: string, added: string): [string, string] {
  const [before, after] = [textOf(removed), textOf(added)];
  const longest = Math.max(before.length, after.length);
  if (longest > LONGEST_COMPARED) return [removed, added];
  const stretches = diffWords(before, after);
  const shared = stretches.flatMap(({ text, change }) => (change === 'same' ? text : [])).join('');
  if (shared.trim().length < LEAST_SHARED * Math.min(before.trim().length, after.trim().length))
    return [removed, added];
  const without = (other: Stretch['change']): Stretch[] => stretches.filter(({ change }) => change !== other);
  return [marked(removed, without('added')), marked(added, without('removed'))];
}

// Reads text through the encodings that would hide a secret from the rules.
import type { Span } from './values.ts';

/** A JSON escape, a terminal's colour code, or a URL's escape for one of : / = & ? @ " and the space. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code starts with one.
const ESCAPE = /(?:\x1b|\\u001b)\[[\d;]{0,20}m|\\u00[2-7][\da-f]|\\[nrt"/\\]|%(?:3[ADF]|2[026F]|40)|&quot;/gi;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function characterOf(sequence: string): string {
  if (sequence.endsWith('m')) return '';
  if (sequence.startsWith('&')) return '"';
  if (sequence.length === 2) return CONTROLS[sequence.charAt(1)] ?? sequence.charAt(1);
  return String.fromCharCode(Number.parseInt(sequence.slice(-2), 16));
}

/** The text with one layer of escapes taken off, and the way back to its own offsets. Undefined if it has none. */
export function unescaped(text: string): { text: string; originalSpan: (span: Span) => Span } | undefined {
  if (text.search(ESCAPE) === -1) return undefined;
  const starts: number[] = [];
  const ends: number[] = [];
  let copied = 0;
  const copyUpTo = (end: number): void => {
    for (; copied < end; copied++) {
      starts.push(copied);
      ends.push(copied + 1);
    }
  };
  const plain = text.replace(ESCAPE, (sequence: string, at: number) => {
    copyUpTo(at);
    copied += sequence.length;
    const character = characterOf(sequence);
    if (character) {
      starts.push(at);
      ends.push(copied);
    }
    return character;
  });
  copyUpTo(text.length);
  return { text: plain, originalSpan: ([start, end]) => [starts[start] ?? 0, ends[end - 1] ?? 0] };
}

const BASE64 = /(?<![\w+/-])[A-Za-z\d+/]{11,}={0,2}/g;
const PRINTABLE = /^[ -~\t\r\n]+$/;

/** Each stretch of base64 that holds plain text. */
export function* base64Texts(text: string): Generator<{ span: Span; text: string }> {
  for (const { 0: encoded, index } of text.matchAll(BASE64)) {
    const digits = encoded.replace(/=+$/, '');
    if (digits.length % 4 === 1 || !/.[A-Z]/.test(digits)) continue;
    const decoded = atob(digits);
    if (PRINTABLE.test(decoded)) yield { span: [index, index + encoded.length], text: decoded };
  }
}

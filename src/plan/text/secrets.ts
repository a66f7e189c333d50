// Hides credentials in text that is about to be shown, noted or sent. docs/secrets.md describes the rules.
import { commandSecrets } from './secrets/commands.ts';
import { base64Texts, unescaped } from './secrets/encodings.ts';
import { looseSecrets } from './secrets/loose-values.ts';
import { namedValues } from './secrets/named-values.ts';
import { shapedSecrets } from './secrets/shapes.ts';
import { tabledSecrets } from './secrets/tables.ts';
import { isUnwordly, looksLikePassword, MASK, type Span } from './secrets/values.ts';

export { MASK, type Span };

const FINDERS = [shapedSecrets, namedValues, commandSecrets, tabledSecrets, looseSecrets];
/** JSON inside JSON is as deep as real logs go. */
const MOST_LAYERS = 2;
/** Most texts have none of these, and need no closer look. */
const MAY_HOLD_SECRET = /[\d=:@|]|pass|secret|token|key|auth|login| -[a-z]|\S{20}|^(?:net|mc|rabbitmqctl) /i;
const LOGIN = /^[\w.@-]{1,60}:(\S{4,200})\n?$/;

function isSecretInItself(text: string): boolean {
  return isUnwordly(LOGIN.exec(text)?.[1] ?? '') || (!/\s/.test(text.trim()) && looksLikePassword(text.trim()));
}

function spansIn(text: string, layers = MOST_LAYERS): Span[] {
  const spans = FINDERS.flatMap((find) => [...find(text)]);
  if (layers === 0) return spans;
  for (const encoded of base64Texts(text)) {
    if (isSecretInItself(encoded.text) || spansIn(encoded.text, layers - 1).length > 0) spans.push(encoded.span);
  }
  const plain = unescaped(text);
  return plain ? spans.concat(spansIn(plain.text, layers - 1).map(plain.originalSpan)) : spans;
}

/** Replaces each span by the mask. Spans that overlap count as one. */
export function hideSpans(text: string, spans: readonly Span[]): { text: string; count: number } {
  let [masked, copied, count] = ['', 0, 0];
  for (const [start, end] of spans.toSorted(([one], [other]) => one - other)) {
    if (count === 0 || start >= copied) {
      masked += text.slice(copied, start) + MASK;
      count += 1;
    }
    copied = Math.max(copied, end);
  }
  return { text: masked + text.slice(copied), count };
}

/** Where a text has secrets. They may overlap. */
export function findSecrets(text: string): Span[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  return spansIn(text).filter(
    ([start, end]) => end > start && !text.startsWith(MASK, start) && text.slice(start, end) !== 'masked',
  );
}

export function maskSecrets(text: string): { text: string; count: number } {
  return hideSpans(text, findSecrets(text));
}

/** More than the longest secret, a private key, so that the cut leaves no part of one unrecognised. */
const MASKED_BEYOND = 20_000;

/** For a caller that will cut the text to `length`. A very long one is cut here, so that it costs no more. */
export function maskBeforeCut(text: string, length: number): string {
  const { text: masked } = maskSecrets(text.slice(0, length + MASKED_BEYOND));
  return text.length > length + MASKED_BEYOND
    ? `${masked.slice(0, Math.max(0, Math.min(length, masked.length - MASKED_BEYOND / 2)))}…`
    : masked;
}

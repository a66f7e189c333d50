// JSON as models write it: with prose after it, trailing commas, comments or curly quotes.
import { jsonrepair } from 'jsonrepair';
import { lineAt, unreadable } from '../shared/text/errors.ts';

const DEEPEST_NESTING = 200;
/** The repair library is quadratic in the number of faults, so it gets only files of an answer's size. */
const LONGEST_REPAIR = 100_000;
const ENDS_STRING = /\s{0,200}(?:[:}\]]|,\s{0,200}(?:["“”'‘{[\]}]|\/\/|\w+\s?:))/y;

export interface Scanned {
  /** The value with straight quotes, and without comments or trailing commas. */
  json: string;
  start: number;
  /** `null` where the text ends before the value does. */
  end: number | null;
}

function stringEnd(text: string, open: number): number {
  const isStraight = text[open] === '"';
  const closers = /['‘]/.test(text[open] ?? '') ? "'’" : '"”“';
  for (let at = open + 1; at < text.length; at++) {
    const char = text[at] ?? '';
    if (char === '\\') at++;
    else if (isStraight && char === '"') return at;
    else if (!isStraight && closers.includes(char)) {
      ENDS_STRING.lastIndex = at + 1;
      if (ENDS_STRING.test(text)) return at;
    }
  }
  return -1;
}

/** Finds where the object or array that opens at `start` ends. */
export function scanJson(text: string, start: number): Scanned {
  const marks = /["“”'‘{}[\],]|\/\/[^\n]*|\/\*/g;
  const parts: string[] = [];
  let [depth, copied, comma] = [0, start, -1];
  marks.lastIndex = start;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const [between, char] = [text.slice(copied, mark.index), mark[0]];
    if (between.trim()) comma = -1;
    parts.push(between);
    if (char[0] === '/' || /["“”'‘]/.test(char)) {
      const close =
        char === '/*'
          ? text.indexOf('*/', mark.index) + 1 || -1
          : char[0] === '/'
            ? marks.lastIndex - 1
            : stringEnd(text, mark.index);
      if (close === -1) break;
      marks.lastIndex = close + 1;
      const inner = text.slice(mark.index + 1, close);
      if (char[0] === '/') parts.push(inner.replace(/[^\n]/g, ''));
      else comma = -1;
      if (char[0] !== '/')
        parts.push(
          `"${char === '"' ? inner : inner.replace(/\\.|"/gs, (found) => (found === '"' ? '\\"' : found.replace("\\'", "'")))}"`,
        );
    } else {
      if ('}]'.includes(char) && comma !== -1) parts[comma] = '';
      comma = char === ',' ? parts.length : -1;
      parts.push(char);
      if (char !== ',') depth += '{['.includes(char) ? 1 : -1;
      if (depth > DEEPEST_NESTING)
        throw unreadable(lineAt(text, mark.index), 'the JSON is nested too deeply to be a plan.');
      if (depth === 0) return { json: parts.join(''), start, end: marks.lastIndex };
    }
    copied = marks.lastIndex;
  }
  return { json: parts.join(''), start, end: null };
}

export function parseScanned(text: string, { json, start, end }: Scanned): unknown {
  if (end === null) {
    const cause =
      'the JSON stops before its closing bracket, so the answer was cut off or a quote is unclosed. Send the whole plan.';
    throw unreadable(lineAt(text, text.trimEnd().length), cause);
  }
  try {
    return JSON.parse(json);
  } catch (error) {
    const offset = Number(/position (\d+)/.exec(String(error))?.[1] ?? 0);
    const line = lineAt(text, start) + lineAt(json, offset) - 1;
    const refusal = unreadable(line, `the JSON is not valid (${(error as Error).message.replace(/ in JSON.*/s, '')}).`);
    // An ellipsis stands for steps that were left out, which a repair would drop without a word.
    if (json.length > LONGEST_REPAIR || /[,[]\s*(?:\.\.\.|…)\s*[,\]]/.test(json)) throw refusal;
    try {
      return JSON.parse(jsonrepair(json));
    } catch {
      throw refusal;
    }
  }
}

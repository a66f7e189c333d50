// JSON as models write it: with prose after it, trailing commas, comments or curly quotes.
import { jsonrepair } from 'jsonrepair';
import { lineAt, unreadable } from '../shared/text/errors.ts';

const DEEPEST_NESTING = 200;
/** The repair library is quadratic in the number of faults, so it gets only files of an answer's size. */
const LONGEST_REPAIR = 100_000;
const ESCAPE_OR_QUOTE = /\\.|"/gs;
const REQUOTED: Record<string, string> = { '"': '\\"', "\\'": "'" };
/** What follows a string: a colon, a closing bracket, or a comma and the next key or value. */
const ENDS_STRING = /\s{0,200}(?:[:}\]]|,\s{0,200}(?:["“”'‘{[\]}]|\/\/|\w+\s?:))/y;

const ELLIPSIS_ITEM = /[,[]\s*(?:\.\.\.|…)\s*[,\]]/;
const ERROR_POSITION = /position (\d+)/;

export interface Scanned {
  /** The value with straight quotes, and without comments or trailing commas. */
  json: string;
  start: number;
  /** `null` where the text ends before the value does. */
  end: number | null;
}

function closingQuote(text: string, open: number): number {
  const isStraight = text[open] === '"';
  const closers = "'‘".includes(text.charAt(open)) ? "'’" : '"”“';
  for (let at = open + 1; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === '\\') at++;
    else if (isStraight && char === '"') return at;
    else if (!isStraight && closers.includes(char)) {
      // It may be an apostrophe, so it closes the string only if JSON syntax follows.
      ENDS_STRING.lastIndex = at + 1;
      if (ENDS_STRING.test(text)) return at;
    }
  }
  return -1;
}

/** The token that `mark` opens, as strict JSON, or `undefined` if it never closes. A comment leaves only its line breaks. */
function readToken(text: string, at: number, mark: string): { json: string; end: number } | undefined {
  if (mark.startsWith('//')) return { json: '', end: at + mark.length };
  if ('{}[],'.includes(mark)) return { json: mark, end: at + 1 };
  const close = mark === '/*' ? text.indexOf('*/', at) : closingQuote(text, at);
  if (close === -1) return undefined;
  const inner = text.slice(at + 1, close);
  if (mark === '/*') return { json: '\n'.repeat(lineAt(inner, Infinity) - 1), end: close + 2 };
  const escaped = mark === '"' ? inner : inner.replace(ESCAPE_OR_QUOTE, (found) => REQUOTED[found] ?? found);
  return { json: `"${escaped}"`, end: close + 1 };
}

/** Finds where the object or array that opens at `start` ends. */
export function scanJson(text: string, start: number): Scanned {
  const tokenStarts = /["“”'‘{}[\],]|\/\/[^\n]*|\/\*/g;
  const parts: string[] = [];
  let [depth, copiedTo] = [0, start];
  // The index in `parts` of a comma that no value has followed yet.
  let openComma = -1;
  tokenStarts.lastIndex = start;
  for (let match = tokenStarts.exec(text); match; match = tokenStarts.exec(text)) {
    const { 0: mark, index } = match;
    const between = text.slice(copiedTo, index);
    parts.push(between);
    if (between.trim()) openComma = -1;
    const token = readToken(text, index, mark);
    if (!token) break;
    const [opens, closes, isComment] = ['{['.includes(mark), '}]'.includes(mark), mark.startsWith('/')];
    if (closes && openComma !== -1) parts[openComma] = '';
    if (!isComment) openComma = mark === ',' ? parts.length : -1;
    parts.push(token.json);
    depth += Number(opens) - Number(closes);
    if (depth > DEEPEST_NESTING) throw unreadable(lineAt(text, index), 'the JSON is nested too deeply to be a plan.');
    if (depth === 0) return { json: parts.join(''), start, end: token.end };
    copiedTo = tokenStarts.lastIndex = token.end;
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
    const offset = Number(ERROR_POSITION.exec(String(error))?.[1] ?? 0);
    const line = lineAt(text, start) + lineAt(json, offset) - 1;
    const refusal = unreadable(line, `the JSON is not valid (${(error as Error).message.replace(/ in JSON.*/s, '')}).`);
    // An ellipsis stands for steps that were left out, which a repair would silently drop.
    if (json.length > LONGEST_REPAIR || ELLIPSIS_ITEM.test(json)) throw refusal;
    try {
      return JSON.parse(jsonrepair(json));
    } catch {
      throw refusal;
    }
  }
}

// Changes to other programs' settings files. Each keeps the rest of its file, is idempotent, and can be undone.

import { dequal } from 'dequal/lite';
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

const FIRST_KEY_INDENT = /^[ \t]+(?=")/m;

export interface SettingsEdit {
  path: string;
  /** Takes the current text and returns the new one. Empty text means that there is no file. */
  add: (text: string) => string;
  remove: (text: string) => string;
  /** Shown in place of the lines that change. */
  summary?: string[];
}

/** Sets `value` at that path, or adds `item` to the list there. With `keep` it is set only if missing, and not undone. */
export type JsonEntry = { at: JSONPath } & (
  | { value: unknown; keep?: true }
  | { item: unknown; isOurs: (item: unknown) => boolean }
);

function valueAt(text: string, at: JSONPath): unknown {
  const errors: ParseError[] = [];
  const root = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error)
    throw new Error(
      `line ${text.slice(0, error.offset).split('\n').length} is not JSON (${printParseErrorCode(error.error)})`,
    );
  return at.reduce((value, key) => value?.[key], root);
}

function withValue(text: string, at: JSONPath, value: unknown, isArrayInsertion = false): string {
  const indent = FIRST_KEY_INDENT.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4 };
  return applyEdits(text, modify(text, at, value, { formattingOptions, isArrayInsertion }));
}

function listAt(text: string, at: JSONPath): unknown[] {
  const list = valueAt(text, at) ?? [];
  if (Array.isArray(list)) return list;
  throw new Error(`"${at.join('.')}" is not a list`);
}

function addEntry(text: string, entry: JsonEntry): string {
  const { at } = entry;
  if ('value' in entry) {
    const found = valueAt(text, at);
    return dequal(found, entry.value) || (entry.keep && found !== undefined) ? text : withValue(text, at, entry.value);
  }
  const list = listAt(text, at);
  const index = list.findIndex(entry.isOurs);
  if (index === -1) return withValue(text, [...at, list.length], entry.item, true);
  return dequal(list[index], entry.item) ? text : withValue(text, [...at, index], entry.item);
}

/** Also removes the containers that this leaves empty. */
function removeEntry(text: string, entry: JsonEntry): string {
  const at = 'value' in entry ? entry.at : [...entry.at, listAt(text, entry.at).findIndex(entry.isOurs)];
  if (('value' in entry && entry.keep) || valueAt(text, at) === undefined) return text;
  let depth = at.length;
  while (depth > 1 && Object.keys(valueAt(text, at.slice(0, depth - 1)) as object).length === 1) depth -= 1;
  const gone = at.slice(0, depth);
  const removed = withValue(text, gone, undefined);
  const errors: ParseError[] = [];
  parse(removed, errors, { allowTrailingComma: true });
  if (errors.length === 0 || typeof gone.at(-1) !== 'number') return removed;
  // The parser's own removal can break a list that is written on one line.
  return withValue(text, gone.slice(0, -1), listAt(text, gone.slice(0, -1)).toSpliced(Number(gone.at(-1)), 1));
}

export function jsonEdit(path: string, entries: JsonEntry[]): SettingsEdit {
  const kept = Object.fromEntries(
    entries.flatMap((entry) => ('value' in entry && entry.keep ? [[entry.at[0], entry.value]] : [])),
  );
  return {
    path,
    add: (text) => entries.reduce(addEntry, text.trim() ? text : '{}\n'),
    remove: (text) => {
      const left = text.trim() ? entries.reduce(removeEntry, text) : text;
      return left !== text && left.replace(/\s/g, '') === JSON.stringify(kept) ? '' : left;
    },
  };
}

/** A file that Planhold writes whole, and deletes on undo. */
export function ownFile(path: string, text: string): SettingsEdit {
  return { path, add: () => text, remove: () => '' };
}

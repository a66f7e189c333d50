// Edits one table of a TOML file. smol-toml cannot write comments back, so it only reads, and the text is spliced.

import { dequal } from 'dequal';
import { parse, TomlError } from 'smol-toml';
import type { SettingsEdit } from './file-edits.ts';

/** A table header, a key with its whole value, a comment or a blank line. */
interface Statement {
  text: string;
  data: Record<string, unknown>;
}

const AFTER_NEWLINE = /(?<=\n)/;
const LINE_ENDING = /\r?\n$/;

const isHeader = ({ text }: Statement): boolean => text.trimStart().startsWith('[');
const joined = (statements: Statement[]): string => statements.map(({ text }) => text).join('');

function parseToml(text: string): Statement['data'] | TomlError {
  try {
    return structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    if (error instanceof TomlError) return error;
    throw error;
  }
}

/** A statement ends at the first line with which it parses, so a wrapped list or string stays in one piece. */
function statementsIn(file: string): Statement[] {
  const whole = parseToml(file);
  if (whole instanceof TomlError) throw new Error(`line ${whole.line} is not TOML`);
  const statements: Statement[] = [];
  let text = '';
  for (const line of file.split(AFTER_NEWLINE)) {
    text += line;
    const data = parseToml(text);
    if (data instanceof TomlError) continue;
    statements.push({ text, data });
    text = '';
  }
  return statements;
}

function splitAtTable(file: string, header: string): Record<'before' | 'table' | 'after', Statement[]> {
  const all = statementsIn(file);
  const start = all.findIndex((one) => isHeader(one) && dequal(one.data, parseToml(header)));
  if (start === -1) return { before: all, table: [], after: [] };
  const nextHeader = all.findIndex((one, index) => index > start && isHeader(one));
  const section = all.slice(start, nextHeader === -1 ? undefined : nextHeader);
  const length = section.findLastIndex(({ data }) => Object.keys(data).length > 0) + 1;
  return { before: all.slice(0, start), table: section.slice(0, length), after: all.slice(start + length) };
}

/** Sets these keys in the table. A key that already has its value keeps its layout, and other keys stay. */
export function tomlEdit(path: string, name: string, values: Record<string, string | string[]>): SettingsEdit {
  const header = `[${name}]\n`;
  const assignment = (key: string): string => `${key} = ${JSON.stringify(values[key])}`;
  const updated = ({ text, data }: Statement): string => {
    const outdated = Object.keys(values).find((key) => key in data && !dequal(data[key], values[key]));
    return outdated ? assignment(outdated) + (LINE_ENDING.exec(text)?.[0] ?? '') : text;
  };
  const terminated = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`);

  const add = (file: string): string => {
    const { before, table, after } = splitAtTable(file, header);
    const missing = Object.keys(values).filter((key) => !table.some(({ data }) => key in data));
    const added = missing.map((key) => `${assignment(key)}\n`).join('');
    const start =
      table.length > 0 ? joined(before) + table.map(updated).join('') : (file && `${terminated(file)}\n`) + header;
    const result = (added ? terminated(start) + added : start) + joined(after);
    if (parseToml(result) instanceof TomlError) throw new Error(`it sets ${name} outside a [${name}] table`);
    return result;
  };
  const remove = (file: string): string => {
    const { before, table, after } = splitAtTable(file, header);
    const hasSeparator = table.length > 0 && before.at(-1)?.text.trim() === '';
    const comments = table.filter(({ text }) => text.trimStart().startsWith('#'));
    return joined([...(hasSeparator ? before.slice(0, -1) : before), ...comments, ...after]);
  };
  return { path, add, remove };
}

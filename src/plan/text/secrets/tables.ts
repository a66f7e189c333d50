// Values whose name stands above them: in a table's column, or in a block such as a Kubernetes secret's data.
import { kindOfName, type NameKind, STEM } from './names.ts';
import { isPlaceholder, isUnwordly, looksLikePhrase, looksRandom, type Span } from './values.ts';

interface Cell {
  text: string;
  start: number;
}

/** The cells of Markdown and SQL clients, of TSV, of CSV, and of columns that are lined up with spaces. */
const CELLS: [separator: RegExp, cell: RegExp][] = [
  [/[|│]/, /(?<=^|[|│])[^|│]*/g],
  [/\S\t/, /(?<=^|\t)[^\t]*/g],
  [/\S {2,}\S/, /\S+(?: \S+)*/g],
  [/\S,\S/, /(?<=^|,)(?:"[^"]*"|[^,]*)/g],
  [/\S;\S/, /(?<=^|;)[^;]*/g],
];
const HEADING = /^[\w ()/.#-]{0,40}$/;
const RULE = /^[\s|│+:=─-╿-]+$/;
const WRAPPING = /^[\s"'`]*(?:\*\*)?/;
const LONGEST_LINE = 4000;

function unwrapped(raw: string, index: number): Cell {
  const lead = WRAPPING.exec(raw)?.[0] ?? '';
  const text = raw.slice(lead.length).trimEnd();
  const closing = [...lead.trim()].reverse().join('');
  return {
    text: closing && text.endsWith(closing) ? text.slice(0, -closing.length) : text,
    start: index + lead.length,
  };
}

function cellsOf(line: string, pattern: RegExp): Cell[] {
  return [...line.matchAll(pattern)].map(({ 0: raw, index }) => unwrapped(raw, index));
}

function isSecretCell(text: string, kind: NameKind | undefined): boolean {
  if (!kind || isPlaceholder(text)) return false;
  if (looksLikePhrase(text)) return kind === 'password';
  if (/\s/.test(text)) return false;
  if (kind === 'password') return isUnwordly(text) || /^\d{4,}$|^[a-z-]{12,}$/i.test(text);
  return (text.length >= 16 && looksRandom(text)) || (kind === 'token' && text.length >= 8 && isUnwordly(text));
}

interface Table {
  separator: RegExp;
  cell: RegExp;
  kinds: (NameKind | undefined)[];
}

function tableUnder(line: string): Table | undefined {
  if (!STEM.test(line)) return undefined;
  const [separator, cell] = CELLS.find(([separator]) => separator.test(line)) ?? [];
  if (!separator || !cell) return undefined;
  const headings = cellsOf(line, cell).map(({ text }) => text);
  if (!headings.every((heading) => HEADING.test(heading))) return undefined;
  const kinds = headings.map((heading) => kindOfName(heading.replace(/\(.*/, '')));
  return kinds.some(Boolean) ? { separator, cell, kinds } : undefined;
}

function* linesOf(text: string): Generator<Cell> {
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    if (line.length <= LONGEST_LINE) yield { text: line, start: index };
  }
}

function* columnSecrets(text: string): Generator<Span> {
  let table: Table | undefined;
  for (const line of linesOf(text)) {
    if (RULE.test(line.text)) continue;
    if (!table?.separator.test(line.text)) {
      table = tableUnder(line.text);
      continue;
    }
    for (const [column, { text, start }] of cellsOf(line.text, table.cell).entries()) {
      if (isSecretCell(text, table.kinds[column])) yield [line.start + start, line.start + start + text.length];
    }
  }
}

const BLOCK_START = /^(\s*)"?([\w -]{1,40})"?: ?[{[]?\s*$/;
const ENTRY = /^(\s*)(?:(?:[-*]|\d{1,2}\.) )?(?:"?([\w.-]{1,80})"?: )?["'`]?([^\s"'`,]+)["'`]?,?\s*$/d;
const KUBERNETES_SECRET = /kind"?: "?Secret\b|\bget secrets? /;

/** Every entry under a secret's `data:`, and unwordly ones under a name such as `api_keys:`. */
function* blockSecrets(text: string): Generator<Span> {
  const isKubernetes = KUBERNETES_SECRET.test(text);
  let block: { indent: number; isData: boolean; kind?: NameKind } | undefined;
  for (const line of linesOf(text)) {
    const entry = block && ENTRY.exec(line.text);
    const [, indent = '', name, value = ''] = entry ?? [];
    if (block && entry && indent.length >= block.indent + (name ? 1 : 0)) {
      const isNamedOtherwise = name !== undefined && /user|name|id$|host|url|mail/i.test(name);
      const isFound = block.isData
        ? !isPlaceholder(value) && value.length > 3
        : !isNamedOtherwise && isSecretCell(value, block.kind);
      const start = line.start + (entry.indices?.[3]?.[0] ?? 0);
      if (isFound) yield [start, start + value.length];
      continue;
    }
    const [, outer = '', heading = ''] = BLOCK_START.exec(line.text) ?? [];
    const isData = isKubernetes && /^(?:data|stringData)$/.test(heading);
    const kind = kindOfName(heading.replace(/s$/, ''));
    block = isData || kind ? { indent: outer.length, isData, kind } : undefined;
  }
}

const INSERT = /\(([\w\s,"`]{1,500})\)\s{0,20}values\s{0,20}((?:\([^()]{1,2000}\)[\s,]{0,20}){1,200})/dgi;
const SQL_VALUE = /'((?:[^']|'')*)'|[^\s,()']+/dg;

function* insertedSecrets(text: string): Generator<Span> {
  for (const insert of text.matchAll(INSERT)) {
    const kinds = (insert[1] ?? '').split(',').map((column) => kindOfName(column));
    const offset = insert.indices?.[2]?.[0] ?? 0;
    for (const [at, value] of [...(insert[2] ?? '').matchAll(SQL_VALUE)].entries()) {
      const [start, end] = value.indices?.[1] ?? [0, 0];
      if (isSecretCell(value[1] ?? '', kinds[at % kinds.length])) yield [offset + start, offset + end];
    }
  }
}

export function* tabledSecrets(text: string): Generator<Span> {
  if (/values/i.test(text)) yield* insertedSecrets(text);
  if (!text.includes('\n')) return;
  yield* columnSecrets(text);
  yield* blockSecrets(text);
}

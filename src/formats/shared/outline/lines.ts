// Plans are seldom clean CommonMark ("3b.", "[]", unindented bullets, fences inside fences), so
// they are scanned line by line.
export interface Line {
  kind: 'blank' | 'code' | 'heading' | 'item' | 'row' | 'rule' | 'text';
  raw: string;
  indent: number;
  /** Without indentation, heading marks, bullet or number. */
  text: string;
  /** Of a heading. */
  level: number;
  /** Of a numbered item. */
  number: string | undefined;
}

export interface Fence {
  language: string;
  /** The lines of the opening and closing marks. */
  open: number;
  close: number;
}

const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})[ \t]*([\w+-]*)/;
const HEADING = /^(#{1,6})(?:\s+|(?=[^\s#!\w[]|[A-Z][a-z]))/;
const BULLET = /^(?:[-*+–—]\s+|[•◦▪‣·・]\s*|[-*+](?=\[.?\]))/;
const NUMBER =
  /^(\d{1,6}[a-z]?(?:\.\d{1,4}[a-z]?){0,15})(?:[.)]\s+|[、．）]\s*|[.)](?=[*[\p{Lu}\p{Lo}])|(?<=\.\d+)\s+(?=[*\p{Lu}\p{Lo}]))/u;
const BOLD_NUMBER = /^(\*\*|__)(\d{1,6}[a-z]?)[.)](?:\1\s+|\s+)/;

function scanLine(raw: string): Line {
  const text = raw.trim();
  const line: Line = { kind: 'text', raw, indent: 0, text, level: 0, number: undefined };
  if (!text) return { ...line, kind: 'blank' };
  for (let at = 0; raw[at] !== text[0]; at++) line.indent += raw[at] === '\t' ? 4 : 1;
  if (/^[-*_=][-*_= ]{2,200}$/.test(text)) return { ...line, kind: 'rule' };
  if (text[0] === '|') return { ...line, kind: 'row' };
  const heading = HEADING.exec(text);
  if (heading) {
    const title = text.slice(heading[0].length).replace(/ #{1,6}$/, '');
    return { ...line, kind: 'heading', level: heading[1]?.length ?? 1, text: title };
  }
  const marker = BULLET.exec(text) ?? NUMBER.exec(text);
  if (marker) return Object.assign(line, { kind: 'item', text: text.slice(marker[0].length), number: marker[1] });
  const bold = BOLD_NUMBER.exec(text);
  if (!bold) return line;
  const reopened = bold[0].trimEnd().endsWith(bold[1] ?? '') ? '' : bold[1];
  return { ...line, kind: 'item', number: bold[2], text: reopened + text.slice(bold[0].length) };
}

/** A bare mark inside a Markdown sample opens a fence where it follows a gap or a colon and text follows it. */
function opensBareFence(lines: Line[], at: number): boolean {
  return /^$|:\**$/.test(lines[at - 1]?.text.slice(-3) ?? '') && !!lines[at + 1]?.text;
}

function closingLine(lines: Line[], open: number, mark: string, nests: boolean): number {
  let depth = 1;
  for (let at = open + 1; at < lines.length; at++) {
    const text = lines[at]?.text ?? '';
    if (!text.startsWith(mark) || lines[at]?.kind === 'item') continue;
    if (/^[`~]+$/.test(text) && !(nests && depth === 1 && opensBareFence(lines, at))) depth--;
    else if (nests) depth++;
    if (depth === 0) return at;
  }
  return -1;
}

function markFences(lines: Line[]): Fence[] {
  const fences: Fence[] = [];
  // A search that reaches the end of the file is not repeated, which keeps the scan linear.
  let mayNest = true;
  let unclosed = 0;
  for (let open = 0; open < lines.length && unclosed < 4; open++) {
    const [, mark, info = ''] = FENCE.exec(lines[open]?.text ?? '') ?? [];
    if (!mark) continue;
    const language = info.toLowerCase();
    const nests: boolean = mayNest && /^(?:markdown|md|mdx)$/.test(language);
    let close = closingLine(lines, open, mark, nests);
    if (close === -1 && nests) {
      mayNest = false;
      close = closingLine(lines, open, mark, false);
    }
    if (close === -1) {
      unclosed++;
      continue;
    }
    fences.push({ language, open, close });
    for (const line of lines.slice(open, close + 1)) line.kind = 'code';
    open = close;
  }
  return fences;
}

function markCommentsAndUnderlines(lines: Line[]): void {
  let commentStart = -1;
  lines.forEach((line, at) => {
    if (line.kind === 'text' && commentStart === -1 && line.text.startsWith('<!--')) commentStart = at;
    if (commentStart !== -1 && line.kind !== 'code' && line.raw.includes('-->')) {
      for (const inside of lines.slice(commentStart, at + 1)) inside.kind = 'code';
      commentStart = -1;
    }
    const above = lines[at - 1];
    if (line.kind !== 'rule' || above?.kind !== 'text' || (lines[at - 2]?.kind ?? 'blank') !== 'blank') return;
    const level = line.text[0] === '=' ? 1 : 2;
    if (above.text.length > 100 || (level === 2 && /^\*|\.$/.test(above.text))) return;
    Object.assign(above, { kind: 'heading', level, raw: `${'#'.repeat(level)} ${above.text}` });
    Object.assign(line, { kind: 'blank', raw: '', text: '' });
  });
}

export function scanLines(text: string): { lines: Line[]; fences: Fence[] } {
  const lines = text.split('\n').map(scanLine);
  const fences = markFences(lines);
  markCommentsAndUnderlines(lines);
  return { lines, fences };
}

export function fenceText(lines: readonly Line[], { open, close }: Fence): string {
  return lines
    .slice(open + 1, close)
    .map((line) => line.raw)
    .join('\n');
}

export function cellsOf(row: Line): string[] {
  return row.text
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll('\\|', '|'));
}

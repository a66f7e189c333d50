import { unquote } from '../steps/references.ts';
import { type Fence, type Line, scanLines } from './lines.ts';
import { type Outline, outlineOf } from './outline.ts';
import { withoutMarks } from './status-marks.ts';

export interface MarkdownDocument extends Outline {
  lines: Line[];
  fences: Fence[];
  /** 1 for each line that a step or field has taken. The rest become the plan's notes. */
  taken: Uint8Array;
}

export function parseDocument(text: string): MarkdownDocument {
  const { lines, fences } = scanLines(text);
  return { lines, fences, taken: new Uint8Array(lines.length), ...outlineOf(lines) };
}

export function lineNumbers(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset);
}

/** These lines as Markdown: moved to the margin, with no status marks and no runs of blank lines. */
export function proseOf({ lines }: MarkdownDocument, numbers: readonly number[]): string {
  const picked = numbers.flatMap((at) => lines[at] ?? []);
  const margin = picked.reduce((least, line) => (line.text ? Math.min(least, line.indent) : least), Infinity);
  const kept: string[] = [];
  let contentEnd = 0;
  for (const line of picked) {
    const text = withoutMarks(line);
    const isFiller = line.kind === 'blank' || line.kind === 'rule';
    if (text === undefined || (isFiller && kept.length === 0) || (line.kind === 'blank' && !kept.at(-1))) continue;
    kept.push(' '.repeat(text ? Math.max(0, line.indent - margin) : 0) + text.trimStart());
    if (!isFiller) contentEnd = kept.length;
  }
  return kept.slice(0, contentEnd).join('\n');
}

/** The text quoted from this line on, with ">" or as one JSON string, exactly as it stands. */
export function takeQuotation(document: MarkdownDocument, start: number): string | undefined {
  const first = document.lines[start]?.text ?? '';
  if (unquote(first) !== first) {
    document.taken[start] = 1;
    return unquote(first);
  }
  const quoted: string[] = [];
  for (let at = start; document.lines[at]?.raw.trimStart().startsWith('>'); at++) {
    quoted.push(document.lines[at]?.raw.trimStart().replace(/^> ?/, '') ?? '');
    document.taken[at] = 1;
  }
  return quoted.length > 0 ? quoted.join('\n') : undefined;
}

/** The list under a label that has no value on its own line. */
export function listUnder({ lines, fields }: MarkdownDocument, label: number): number[] {
  const { kind, indent } = lines[label] ?? { kind: 'text', indent: 0 };
  const found: number[] = [];
  for (let at = label + 1; at < lines.length; at++) {
    const line = lines[at];
    if (line?.kind === 'blank') continue;
    const isInside = line?.kind === 'item' && (line.indent > indent || (kind !== 'item' && !fields[at]));
    if (!isInside) break;
    found.push(at);
  }
  return found;
}

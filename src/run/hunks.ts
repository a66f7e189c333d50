// Reads the hunks of a unified diff, and joins one file's successive diffs without having the file.
import { diffArrays } from 'diff';

export interface DiffLine {
  sign: ' ' | '+' | '-';
  /** With its newline, unless it is the last line of a file that has none. */
  text: string;
}

export interface Hunk {
  /** How many lines come before it, on each side. */
  oldOffset: number;
  newOffset: number;
  lines: DiffLine[];
}

/** A number stands for that many unchanged lines whose text is not known. */
type Piece = DiffLine | number;

/** `@@ -12,3 +12,4 @@`. A side with no lines gives the line before it. */
const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const CONTEXT = 3;
const MOST_EDITS = 1000;

export function readHunks(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  const offset = (start?: string, count?: string): number => Number(start) - (count === '0' ? 0 : 1);
  for (const line of patch.split('\n')) {
    const [header, sign, lines] = [HEADER.exec(line), line[0], hunks.at(-1)?.lines];
    const last = lines?.at(-1);
    if (header)
      hunks.push({ oldOffset: offset(header[1], header[2]), newOffset: offset(header[3], header[4]), lines: [] });
    else if (sign === ' ' || sign === '+' || sign === '-') lines?.push({ sign, text: `${line.slice(1)}\n` });
    else if (sign === '\\' && last) last.text = last.text.slice(0, -1);
  }
  return hunks;
}

/** `pieces` lead from the first version to the one that `hunks` start from. */
function advanced(pieces: readonly Piece[], hunks: readonly Hunk[]): Piece[] {
  const rest = pieces.toReversed();
  const result: Piece[] = [];
  let passed = 0;
  /** The next line of the middle version, or up to `most` unknown ones. */
  const take = (most: number): Piece => {
    let piece = rest.pop() ?? most;
    for (; typeof piece !== 'number' && piece.sign === '-'; piece = rest.pop() ?? most) result.push(piece);
    if (typeof piece === 'number' && piece > most) rest.push(piece - most);
    passed += typeof piece === 'number' ? Math.min(piece, most) : 1;
    return typeof piece === 'number' ? Math.min(piece, most) : piece;
  };
  for (const { oldOffset, lines } of hunks) {
    while (passed < oldOffset) result.push(take(oldOffset - passed));
    for (const line of lines) {
      const known = line.sign === '+' ? line : take(1);
      if (line.sign === '+' || typeof known === 'number' || known.sign === ' ') result.push(line);
      else if (line.sign === ' ') result.push(known);
    }
  }
  return [...result, ...rest.reverse()];
}

/** A line that was removed and then put back is no change. */
function simplified(block: readonly DiffLine[]): DiffLine[] {
  const side = (sign: string): DiffLine[] => block.filter((line) => line.sign === sign);
  const texts = (sign: string): string[] => side(sign).map(({ text }) => text);
  const parts = diffArrays(texts('-'), texts('+'), { maxEditLength: MOST_EDITS });
  if (!parts) return [...side('-'), ...side('+')];
  return parts.flatMap(({ added, removed, value }) =>
    value.map((text): DiffLine => ({ sign: added ? '+' : removed ? '-' : ' ', text })),
  );
}

function hunksOf(pieces: readonly Piece[]): Hunk[] {
  const isChange = (piece: Piece | undefined): piece is DiffLine => typeof piece === 'object' && piece.sign !== ' ';
  const all: Piece[] = [];
  let block: DiffLine[] = [];
  for (const piece of [...pieces, 0]) {
    if (isChange(piece)) block.push(piece);
    else {
      if (block.length > 0) for (const line of simplified(block)) all.push(line);
      all.push(piece);
      block = [];
    }
  }
  const hunks: Hunk[] = [];
  let [oldOffset, newOffset, isOpen] = [0, 0, false];
  for (const [at, piece] of all.entries()) {
    const isShown = typeof piece === 'object' && all.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(isChange);
    if (isShown && !isOpen) hunks.push({ oldOffset, newOffset, lines: [] });
    if (isShown) hunks.at(-1)?.lines.push(piece);
    isOpen = isShown;
    oldOffset += typeof piece === 'number' ? piece : Number(piece.sign !== '+');
    newOffset += typeof piece === 'number' ? piece : Number(piece.sign !== '-');
  }
  return hunks;
}

function writeHunk({ oldOffset, newOffset, lines }: Hunk): string {
  const range = (offset: number, other: string): string => {
    const count = lines.filter(({ sign }) => sign !== other).length;
    return `${count === 0 ? offset : offset + 1},${count}`;
  };
  const body = lines.map(
    ({ sign, text }) => sign + (text.endsWith('\n') ? text : `${text}\n\\ No newline at end of file\n`),
  );
  return `@@ -${range(oldOffset, '+')} +${range(newOffset, '-')} @@\n${body.join('')}`;
}

/** Each patch must start from the version that the one before it made. */
export function joinPatches(patches: readonly string[]): { patch: string; additions: number; deletions: number } {
  const hunks = hunksOf(patches.map(readHunks).reduce<Piece[]>(advanced, []));
  const count = (sign: string): number =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line.sign === sign).length;
  return { patch: hunks.map(writeHunk).join(''), additions: count('+'), deletions: count('-') };
}

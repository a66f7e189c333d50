// Undoes what saving, mailing or piping did to a plan's text.
import { countLineBreaks, countMatches } from './shared/text/counting.ts';

export interface CleanText {
  text: string;
  /** The line of the file for a line of `text`. */
  sourceLine: (line: number) => number;
}

/** Left in text that was copied or piped from a terminal. */
const COLOUR_CODES = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]{0,20}m`, 'g');
const LONG_GAP = /\n(?=\s{64})\s+/g;
const QUOTE_MARK = /^ ?> ?/gm;
const UNQUOTED_STRUCTURE = /^[ \t]*(?:#{1,6} |[-*+] |\d+[.)] |["{[|])/m;
const UNQUOTED_LINE = /^(?! ?>)[ \t]*\S/gm;
const MOST_FORWARDS = 4;

/** A mail has "> " before each line of the plan, and at most a greeting and a signature around it. */
function isMailQuotation(text: string): boolean {
  const quoted = countMatches(text, QUOTE_MARK, 50);
  return quoted > 1 && !UNQUOTED_STRUCTURE.test(text) && countMatches(text, UNQUOTED_LINE, 50) <= Math.min(quoted, 20);
}

export function cleanText(source: string): CleanText {
  let text = source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(COLOUR_CODES, '');
  for (let forward = 0; forward < MOST_FORWARDS && isMailQuotation(text); forward++)
    text = text.replace(QUOTE_MARK, '');

  // Long runs of blank lines are cut short, so that memory follows the content.
  const gaps: { line: number; removed: number }[] = [];
  let [line, readTo, removed] = [1, 0, 0];
  text = text.replace(LONG_GAP, (gap: string, at: number, whole: string) => {
    const breaks = countLineBreaks(gap);
    if (breaks < 16) return gap;
    line += countLineBreaks(whole.slice(readTo, at)) + 3;
    [readTo, removed] = [at + gap.length, removed + breaks - 3];
    gaps.push({ line, removed });
    return `\n\n${gap.slice(gap.lastIndexOf('\n'))}`;
  });
  const sourceLine = (wanted: number): number => {
    let [low, high] = [0, gaps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((gaps[middle]?.line ?? 0) <= wanted) low = middle + 1;
      else high = middle;
    }
    return wanted + (gaps[low - 1]?.removed ?? 0);
  };
  return { text, sourceLine };
}

// Counts in a text that may be too long to split.

export function countMatches(text: string, pattern: RegExp, most: number): number {
  let count = 0;
  for (pattern.lastIndex = 0; count < most && pattern.test(text); ) count++;
  pattern.lastIndex = 0;
  return count;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

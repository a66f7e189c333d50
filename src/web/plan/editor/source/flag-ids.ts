/** Matches "Step 8" and "steps 6, 7 and 8". */
const NAMED_STEPS = /\bsteps? [\w.-]*\w(?:(?:,| and|, and) [\w.-]*\w)*/gi;
const WORD = /[\w.-]*\w/g;

function flagLines(text: string): Set<string> {
  const [, fromFlags = ''] = text.split('\n### Flags\n');
  const [section = ''] = fromFlags.split('\n#');
  return new Set(section.split('\n'));
}

/**
 * A flag names its step by id, so it would pass to whichever step takes that id. This renames the steps in each flag
 * that stands as it did in `before`. `renamed` maps old ids to new ones.
 */
export function withFlagsFollowing(text: string, before: string, renamed: ReadonlyMap<string, string>): string {
  if (renamed.size === 0) return text;
  const [earlier, current] = [flagLines(before), flagLines(text)];
  const follow = (named: string): string => named.replace(WORD, (id) => renamed.get(id) ?? id);
  const lines = text.split('\n');
  return lines
    .map((line) => (earlier.has(line) && current.has(line) ? line.replace(NAMED_STEPS, follow) : line))
    .join('\n');
}

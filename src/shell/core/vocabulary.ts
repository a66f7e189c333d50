// The words of a name, for commands, tools and API calls that no table lists.

const WORD_BREAK = /[^a-zA-Z0-9]+|(?<=[a-z0-9])(?=[A-Z])/;
const LONGEST_NAME = 200;

export const wordSet = (words: string): Set<string> => new Set(words.split(' '));

/** `deleteDashboard`, `delete_dashboard` and `delete-dashboard` are the same two words. */
export function wordsOfName(name: string): string[] {
  return name
    .slice(0, LONGEST_NAME)
    .split(WORD_BREAK)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}

export const DESTROYS = wordSet(
  'delete destroy drop purge wipe erase nuke truncate terminate teardown decommission flushall flushdb',
);

// Text that cannot be parsed or followed is judged by the programs that it names.
import { type Finding, known } from '../core/call.ts';
import { judgeByTables } from './judge-call.ts';

const DESTRUCTIVE_WORD =
  /(?<![\w.-])(?:rm|rmdir|rd|del|rimraf|remove-item|shred|dd|mkfs|wipefs|diskutil|dropdb|psql|mysql|mongosh|redis-cli|prisma|terraform|tofu|pulumi|kubectl|helm|aws|gcloud|gsutil|az|rclone|rsync|twine|sendmail|planhold|(?:drop|truncate) (?:table|database|schema)|git (?:push|reset|clean|checkout|restore|stash)|(?:npm|pnpm|yarn|cargo) publish)(?![\w-])/i;

const SEPARATORS = /[;&|\n()`'"]+/;
const MOST_WORDS = 12;

/** A program in whose arguments, taken as they stand, a table finds a hazard. */
function programInTables(text: string): string | undefined {
  for (const piece of new Set(text.split(SEPARATORS))) {
    const all = piece.trim().split(' ', MOST_WORDS);
    for (const [at, program] of all.slice(0, 3).entries()) {
      const args = all.slice(at + 1);
      if (judgeByTables({ program, args, words: args.map(known) })) return program;
    }
  }
  return undefined;
}

export function unreadableHazard(text: string): Finding | undefined {
  const word = DESTRUCTIVE_WORD.exec(text)?.[0] ?? programInTables(text);
  if (!word) return undefined;
  const effect = `Planhold cannot work out what it runs, and it names ${word}.`;
  return { kind: 'unreadable', rule: 'names-destructive-program', target: null, effect };
}

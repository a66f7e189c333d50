// Text that cannot be parsed or followed is judged by the programs that it names.
import type { Finding } from '../call.ts';

const DESTRUCTIVE_WORD =
  /(?<![\w.-])(?:rm|rmdir|rd|del|rimraf|remove-item|shred|dd|mkfs|wipefs|diskutil|dropdb|psql|mysql|mongosh|redis-cli|prisma|terraform|tofu|pulumi|kubectl|helm|aws|gcloud|gsutil|az|rclone|rsync|twine|sendmail|planhold|(?:drop|truncate) (?:table|database|schema)|git (?:push|reset|clean|checkout|restore|stash)|(?:npm|pnpm|yarn|cargo) publish)(?![\w-])/i;

export function unreadableHazard(text: string): Finding | undefined {
  const word = DESTRUCTIVE_WORD.exec(text)?.[0];
  if (!word) return undefined;
  const effect = `Planhold cannot work out what it runs, and it names ${word}.`;
  return { kind: 'unreadable', rule: 'names-destructive-program', target: null, effect };
}

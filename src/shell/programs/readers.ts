import type { Call } from '../call.ts';

const READERS =
  /^(?:ls|dir|cat|head|tail|wc|grep|egrep|fgrep|pwd|cd|echo|which|stat|du|df|nl|cut|tr|diff|cmp|jq|basename|dirname|realpath|readlink|whoami|id|uname|ps|true|test|\[|sleep|sha256sum|md5sum|get-content|get-childitem|select-string)$/i;

/** Programs that only read, unless their arguments match. */
const READERS_UNLESS: Record<string, RegExp> = {
  rg: / --(?:pre|hostname-bin)/,
  find: / -(?:delete|exec|ok|fprint|fls)/,
  fd: / (?:-\w*[xX]|--exec)/,
  sort: / (?:-\w*o|--o|--c)/,
  tree: / -\w*[oR]/,
  file: / (?:-\w*C|--c)/,
};

/** Programs that only read if their arguments match. */
const READERS_IF: Record<string, RegExp> = {
  git: /^(?!.* (?:--ou|--op|--ext|-\w*O))(?: -C \S+| --no-pager)* (?:(?:status|diff|log|show|blame|grep|ls-files|ls-tree|rev-parse|describe|shortlog|cat-file|merge-base|stash list)(?: .*)?|(?:branch|remote|tag)(?: -[arv]+| --show-current| --list)*)$/s,
  sed: /^ -n (?:[\d,$]+p;?)+(?: [^-]\S*)*$/,
  uniq: /^(?: -\w+)*$/,
  date: /^(?: -u| \+.*)*$/,
  gh: /^ (?:pr|issue|run|repo|release) (?:view|list|diff|status|checks)(?: |$)/,
};

const TALKS = /^(?:submit|revise|review|next|start|complete|fail|list|show|check|convert|doctor|--help)$/;

export function onlyReads({ program, file, args }: Call): boolean {
  const rest = args.map((arg) => ` ${arg}`).join('');
  if (file) return false;
  if ((program === 'planhold' && TALKS.test(args[0] ?? '')) || READERS.test(program)) return true;
  if (Object.hasOwn(READERS_UNLESS, program))
    return !/[$*{]/.test(args.filter((arg) => /^[-$]/.test(arg)).join()) && !READERS_UNLESS[program]?.test(rest);
  return Object.hasOwn(READERS_IF, program) && !/\$[{\w]{2}/.test(rest) && READERS_IF[program]?.test(rest) === true;
}

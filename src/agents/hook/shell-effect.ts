// What a shell line can do, judged from its words. Whatever is not known to be harmless counts as a change.
import { simpleCommands } from '../../plan/checks/shell-words.ts';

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
/** These make the plan that they name or print the agent's own. */
const WORKS_ON_PLAN = /^(?:submit|revise|review|start|run)$/;

/** The arguments, if this simple command calls Planhold. */
function planholdArguments(words: string[]): string[] | undefined {
  const at = words[0] === 'npx' ? 1 : 0;
  return words[at] === 'planhold' ? words.slice(at + 1).filter((word) => word !== '--json') : undefined;
}

function isHarmless(words: string[]): boolean {
  const [program = '', ...args] = words[0] === '|' ? words.slice(1) : words;
  const rest = args.map((arg) => ` ${arg}`).join('');
  if (TALKS.test(planholdArguments([program, ...args])?.[0] ?? '') || READERS.test(program)) return true;
  if (Object.hasOwn(READERS_UNLESS, program))
    return !/[$*{]/.test(args.filter((arg) => /^[-$]/.test(arg)).join()) && !READERS_UNLESS[program]?.test(rest);
  return Object.hasOwn(READERS_IF, program) && !/\$[{\w]{2}/.test(rest) && READERS_IF[program]?.test(rest) === true;
}

const LITERAL_HEREDOC = /<<-? ?(['"])(\w+)\1\n[\s\S]*?\n\2(?=\n|$)/y;
const DISCARDED_OUTPUT = /(?:(?<=\s)\d|&)?>>? ?\/dev\/null(?![^\s;&|])|(?<=\s)\d>&\d(?![^\s;&|])/y;
const TOKEN = /'[^']*'|"(?:[^"\\]|\\[\s\S])*"|\\[\s\S]|[\s\S]/y;

/** The line without what is plainly inert, or nothing if it redirects, substitutes or is not understood. */
function withoutInertParts(line: string): string | undefined {
  let kept = '';
  for (let at = 0; at < line.length; ) {
    const here = (pattern: RegExp): string | undefined => {
      pattern.lastIndex = at;
      return pattern.exec(line)?.[0];
    };
    const inert = here(LITERAL_HEREDOC) ?? here(DISCARDED_OUTPUT);
    const token = inert ?? here(TOKEN) ?? '';
    at += token.length;
    if (inert) continue;
    if (/^[>`('"#]$/.test(token) || (token === '<' && line[at] === '<')) return undefined;
    if (token.startsWith('"') && /`|\$\(/.test(token)) return undefined;
    kept += token;
  }
  return kept;
}

export function changesNothing(line: string): boolean {
  const plain = withoutInertParts(line);
  return plain !== undefined && simpleCommands(plain).every(isHarmless);
}

export function worksOnPlan(line: string): boolean {
  return simpleCommands(line).some((words) =>
    WORKS_ON_PLAN.test(planholdArguments(words.filter((word) => word !== '|'))?.[0] ?? ''),
  );
}

/** For a line that is one `planhold run PLAN STEP -- …` and nothing else. */
export function stepRunBy(line: string): { plan: string; step: string } | undefined {
  const [words, ...others] = simpleCommands(withoutInertParts(line) ?? '');
  const [verb, plan, step, dashes] = (words && planholdArguments(words)) ?? [];
  return others.length === 0 && verb === 'run' && plan && step && dashes === '--' ? { plan, step } : undefined;
}

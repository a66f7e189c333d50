// Whether a call runs a guarded command. Extra arguments do not make it another command; other arguments do.
import type { Hazard, SimpleCommand } from '../../shell/analysis.ts';
import type { GuardPattern } from './guards.ts';

export interface MatchedCall {
  tool: string;
  action: string;
  command?: string;
  commands?: readonly SimpleCommand[];
  hazards?: readonly Hazard[];
  isOpaque?: boolean;
}

type Word = string | null;

const SHORT_FLAGS = /^-[a-z]{2,4}$/i;
const OPTION_WITH_VALUE = /^(--[\w-]+)=(.*)$/s;
const RELATIVE_PREFIX = /^(?:\.{1,2}\/)+/;

const isOption = (word: Word): boolean => word?.startsWith('-') === true;

/** `-rf` is `-r -f`, `--to=all` is `--to all`, and `./data/` is `data`. */
function normalised(args: readonly Word[]): Word[] {
  return args.flatMap((arg): Word[] => {
    if (arg === null) return [null];
    if (SHORT_FLAGS.test(arg)) return [...arg.slice(1)].map((letter) => `-${letter}`);
    const words = OPTION_WITH_VALUE.exec(arg)?.slice(1) ?? [arg];
    return words.map((word) => word.replace(RELATIVE_PREFIX, '').replace(/(?<=.)\/$/, ''));
  });
}

/** Two paths to one file differ by their leading folders when the call is made in another folder. */
function sameWord(one: string, other: string): boolean {
  return one === other || one.endsWith(`/${other}`) || other.endsWith(`/${one}`);
}

/** `git push $ARGS` may be `git push origin main`, but `git commit -m "$TEXT"` may not. */
function mayExpandTo(given: Word[], wanted: string[]): boolean {
  if (!given.includes(null)) return false;
  const known = given.slice(0, given.indexOf(null)) as string[];
  const operands = known.filter((word, at) => !isOption(word) && !isOption(known[at - 1] ?? null));
  return operands.every((word) => wanted.some((other) => sameWord(word, other)));
}

function runsCommand(pattern: GuardPattern & { kind: 'command' }, call: MatchedCall): boolean {
  // The hazard's rule knows every spelling of its own flags.
  const hasRule = pattern.rule !== undefined && call.hazards?.some(({ rule }) => rule === pattern.rule);
  const wanted = normalised(pattern.args).filter(
    (word): word is string => word !== null && !(hasRule && isOption(word)),
  );
  const isRun = call.commands?.some(({ program, args, changes }) => {
    if (!changes || program.toLowerCase() !== pattern.program.toLowerCase()) return false;
    const given = normalised(args);
    const hasAll = wanted.every((word) => given.some((other) => other !== null && sameWord(word, other)));
    return hasAll || mayExpandTo(given, wanted);
  });
  if (isRun) return true;
  const text = call.command ?? '';
  return (
    call.isOpaque === true &&
    text.includes(pattern.program) &&
    (wanted.every((word) => text.includes(word)) || SCRIPT_NAME.test(pattern.program))
  );
}

const SCRIPT_NAME = /\.\w+$/;

const plainSql = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[\s"'`;\\]+/g, ' ')
    .trim()} `;

function runsSql(statement: string, { command = '', commands, hazards = [] }: MatchedCall): boolean {
  // A line that only writes the statement to a file has it in neither a hazard nor an argument.
  const args = commands?.flatMap((one) => (one.changes && one.program !== 'git' ? one.args : []));
  const text = hazards.length > 0 || !args ? command : args.join(' ');
  return plainSql(text).includes(plainSql(statement));
}

export function matchesGuard(pattern: GuardPattern, call: MatchedCall): boolean {
  switch (pattern.kind) {
    case 'command':
      return runsCommand(pattern, call);
    case 'sql':
      return runsSql(pattern.statement, call);
    case 'tool':
      return (
        call.tool === pattern.name || [`_${pattern.name}`, `:${pattern.name}`].some((end) => call.tool.endsWith(end))
      );
    case 'action':
      return call.action === pattern.action;
  }
}

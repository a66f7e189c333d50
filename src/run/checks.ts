// Which of a plan's checks a shell line runs, and what the line's exit status says about each.
import { matchesGuard } from '../plan/guards/match.ts';
import type { CheckResult } from '../plan/model/observed.ts';
import type { PlanState } from '../plan/model/state.ts';
import { analyse } from '../shell/analyse.ts';
import type { SimpleCommand } from '../shell/analysis.ts';

export interface CheckMatch {
  /** The check's text. */
  check: string;
  /** What a success of the whole line says about the check, and what a failure does. */
  ifOk: CheckResult['result'];
  ifFailed: CheckResult['result'];
  /** Where the line runs only some commands of a check such as `a && b`: their places, and how many it has. */
  parts?: { run: number[]; of: number };
}

/** These only prepare a check or show its output. */
const INCIDENTAL = new Set(['cd', 'echo', 'export', 'set', 'source', 'tail', 'head', 'tee', 'true']);
const REDIRECTIONS = /\d?>>?&? ?[^\s;&|()]+|&>>? ?[^\s;&|()]+|[()]/g;
/** After one of these, the line's status is another command's. */
const HIDES_STATUS = /\|\||[;\n]\s*\S|(?<!&)&(?!&)/;
const PIPE = /(?<!\|)\|(?!\|)/;
const RUN_WORD = 'run';

const checkCommands = new WeakMap<object, SimpleCommand[]>();

/** `npm run test` is `npm test`. */
function plain(command: SimpleCommand): SimpleCommand {
  const isPackageScript = ['npm', 'pnpm', 'yarn', 'bun'].includes(command.program) && command.args[0] === RUN_WORD;
  return { ...command, changes: true, args: isPackageScript ? command.args.slice(1) : command.args };
}

function commandsOfCheck(check: { command: string | null }): SimpleCommand[] {
  const commands =
    checkCommands.get(check) ?? analyse(check.command ?? '').commands.filter(({ program }) => !INCIDENTAL.has(program));
  checkCommands.set(check, commands);
  return commands;
}

/** A narrower run, as in `npm test -- cart`, is not the check. Other options, such as `--silent`, make no difference. */
function isSameRun(wanted: SimpleCommand, given: SimpleCommand): boolean {
  const [one, other] = [plain(wanted), plain(given)];
  const operands = ({ args }: SimpleCommand): (string | null)[] => args.filter((arg) => !arg?.startsWith('-'));
  const pattern = { kind: 'command', program: one.program, args: operands(one) } as const;
  const lacksOption = one.args.some(
    (arg) => arg?.startsWith('--') && arg.length > 2 && MEANINGFUL_OPTION.test(arg) && !other.args.includes(arg),
  );
  const isNarrower =
    operands(other).length >
    operands(one).length + other.args.filter((arg) => arg !== null && TAKES_VALUE.test(arg)).length;
  return !lacksOption && !isNarrower && matchesGuard(pattern, { tool: '', action: '', commands: [other] });
}

/** Options that turn a program into another check. */
const MEANINGFUL_OPTION = /^--(?:check|noEmit|dry-run|help|version)$/;
const TAKES_VALUE = /^--?(?:reporter|config|c|p|project|manifest-path|timeout|count|j|n|workers|prefix|C)$/;

export function checksRunBy({ content }: PlanState, line: string, commands: readonly SimpleCommand[]): CheckMatch[] {
  return content.fields.checks.flatMap((check): CheckMatch[] => {
    const matches = commandsOfCheck(check).map((wanted) => commands.findLast((given) => isSameRun(wanted, given)));
    const found = matches.filter((command) => command !== undefined);
    const isWhole = found.length === matches.length;
    // The commands of a pipe mean nothing apart.
    if (found.length === 0 || (!isWhole && check.command?.includes('|'))) return [];
    const run = matches.flatMap((command, place) => (command ? place : []));
    const start = Math.min(...found.map((command) => command.span[0]));
    const firstEnd = Math.min(...found.map((command) => command.span[1]));
    const rest = line.slice(firstEnd).replace(REDIRECTIONS, '');
    const isHidden = HIDES_STATUS.test(rest) || (PIPE.test(rest) && !line.slice(0, start).includes('pipefail'));
    // A failure is the check's only if nothing else on the line could have caused it.
    const isAlone = commands.every((other) => found.includes(other) || INCIDENTAL.has(other.program) || !other.changes);
    return [
      {
        check: check.text,
        ifOk: isHidden ? 'unclear' : 'passed',
        ifFailed: isHidden || !isAlone ? 'unclear' : 'failed',
        ...(!isWhole && { parts: { run, of: matches.length } }),
      },
    ];
  });
}

// The patterns of the tables. `git push -f|--force !-n` is the program `git`, then the subcommand `push`, with `-f` or
// `--force` anywhere and without `-n`. `|` separates choices, `*` is any text in a word, and `...` is any words.
// `?word` must be somewhere among the arguments and `!word` nowhere. `$` says that no operand follows.
import { isNamed, isOption } from './options.ts';
import { fitsGlob } from './paths.ts';

const LONGEST_NAME = 300;

function fits(choices: string[], arg: string): boolean {
  return choices.some((choice) =>
    isOption(choice) && !choice.includes('*')
      ? isNamed(arg, choice)
      : fitsGlob(choice, arg.slice(0, LONGEST_NAME).toLowerCase()),
  );
}

/** The position after the last subcommand, or -1. A word after an option may be its value, and so can be passed over. */
function endOfSubcommands(steps: string[], args: string[]): number {
  let starts = [0];
  let isFree = false;
  for (const step of steps) {
    if (step === '...') {
      isFree = true;
      continue;
    }
    const choices = step.split('|');
    const ends: number[] = [];
    let at = 0;
    for (const start of starts) {
      if (start < at) continue;
      for (at = start; at < args.length; at++) {
        const arg = args[at] ?? '';
        if (isOption(arg)) continue;
        if (step !== '$' && fits(choices, arg)) ends.push(at + 1);
        if (!isFree && !(at > 0 && mayTakeValue(args[at - 1] ?? ''))) break;
      }
      if (step === '$' && at === args.length) return at;
      at++;
    }
    if (ends.length === 0) return -1;
    [starts, isFree] = [ends, false];
  }
  return starts[0] ?? -1;
}

const mayTakeValue = (arg: string): boolean => isOption(arg) && !arg.includes('=');

/** Where the operands begin if the arguments fit the pattern, which is given without its program. Otherwise -1. */
export function matchArguments(pattern: string[], args: string[]): number {
  const steps: string[] = [];
  for (const token of pattern) {
    const mark = token.charAt(0);
    if (!'-?!'.includes(mark)) steps.push(token);
    else {
      const choices = (mark === '-' ? token : token.slice(1)).split('|');
      if (args.some((arg) => fits(choices, arg)) === (mark === '!')) return -1;
    }
  }
  return endOfSubcommands(steps, args);
}

/** Looks up the patterns for a program, each without the program's name. The index is made on first use. */
export function patternIndex<Row>(rows: () => [pattern: string, row: Row][]): (program: string) => [string[], Row][] {
  const index = new Map<string, [string[], Row][]>();
  return (program) => {
    for (const [pattern, row] of index.size === 0 ? rows() : []) {
      const [programs = '', ...rest] = pattern.split(' ');
      for (const name of programs.split('|')) index.set(name, [...(index.get(name) ?? []), [rest, row]]);
    }
    return index.get(program) ?? [];
  };
}

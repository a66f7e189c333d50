// Options that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';

export function parseSeconds(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function waitOption(forWhat: string): Option {
  return new Option('--wait [seconds]', `wait ${forWhat}, with no limit unless one is given`).argParser(parseSeconds);
}

/** Converts `--wait` to the client's `seconds`: 0 without the flag, undefined for no limit. */
export function secondsOf(wait: number | true | undefined): number | undefined {
  return wait === true ? undefined : (wait ?? 0);
}

export function withPlanAndStep(command: Command): Command {
  return command.argument('<plan>', "the plan's id or address").argument('<step>', "the step's id");
}

/** Takes a plan's id, or its address such as http://host/plans/ID. */
export function planIdIn(argument: string): string {
  return argument.match(/\/plans\/([^/?#]+)/)?.[1] ?? argument;
}

// Reads a program's options.
import type { Word } from './call.ts';

const CLUSTER = /^-[a-zA-Z0-9]+$/;

export const isOption = (arg: string): boolean => arg.length > 1 && arg.startsWith('-');

/** Whether an argument is this option: `-f` also in `-uf`, and `--force` also as `--force=x`. */
export function isNamed(arg: string, name: string): boolean {
  if (name.length === 2) return CLUSTER.test(arg) && arg.includes(name.charAt(1));
  return arg === name || (arg.startsWith(name) && arg[name.length] === '=' && arg !== `${name}=false`);
}

/** `names` are separated by spaces, here and below. */
export function hasOption(args: string[], names: string): boolean {
  return names.split(' ').some((name) => args.some((arg) => isNamed(arg, name)));
}

/** Every value given as `-o x`, `-ox`, `-so x`, `--out x` or `--out=x`. */
export function optionValues(words: Word[], names: string): Word[] {
  const list = names.split(' ');
  return words.flatMap((word, at) => {
    const { text } = word;
    if (!isOption(text)) return [];
    for (const name of list) {
      const isShort = name.length === 2;
      if (text.startsWith(`${name}=`)) return [{ ...word, text: text.slice(name.length + 1) }];
      if (text !== name && isShort && text.startsWith(name)) return [{ ...word, text: text.slice(2) }];
      if (text === name || (isShort && CLUSTER.test(text) && text.endsWith(name.charAt(1))))
        return words.slice(at + 1, at + 2);
    }
    return [];
  });
}

function takesValue(arg: string, valued: string[]): boolean {
  if (valued.includes(arg)) return true;
  // In `-ti`, only the last letter can take the next word.
  return CLUSTER.test(arg) && !valued.includes(arg.slice(0, 2)) && valued.includes(`-${arg.at(-1)}`);
}

/** The position of the first word that is no option, given the options that take a value. */
export function firstOperand(words: Word[], valued = '', from = 0): number {
  const list = valued.split(' ');
  for (let at = from; at < words.length; at++) {
    const text = words[at]?.text ?? '';
    if (text === '--') return at + 1;
    if (!isOption(text)) return at;
    if (takesValue(text, list)) at++;
  }
  return words.length;
}

export function operandsOf(words: Word[], valued = ''): Word[] {
  const list = valued.split(' ');
  const operands: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Word;
    if (word.text === '--') return operands.concat(words.slice(at + 1));
    if (!isOption(word.text)) operands.push(word);
    else if (takesValue(word.text, list)) at++;
  }
  return operands;
}

/** A table whose keys list several programs, as a map from each. */
export function byProgram<Row>(table: Record<string, Row>): Map<string, Row> {
  return new Map(Object.entries(table).flatMap(([names, row]) => names.split(' ').map((name) => [name, row])));
}

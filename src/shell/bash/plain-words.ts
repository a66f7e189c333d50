import { parse, type Redirection, type WordPart } from 'unbash';

function isLiteral(part: WordPart): boolean {
  return part.type === 'DoubleQuoted'
    ? part.parts.every(isLiteral)
    : ['Literal', 'SingleQuoted', 'Glob'].includes(part.type);
}

const discardsOutput = (redirect: Redirection): boolean =>
  redirect.type === 'Redirect' &&
  (redirect.operator === '>&' ? ['1', '2'] : ['/dev/null']).includes(redirect.target?.text ?? '');

/** The words of a line that is one command and nothing else: no variable, no substitution and no file written. */
export function plainWords(line: string): string[] | undefined {
  const { commands, errors } = parse(line);
  const command = commands[0]?.command;
  if (errors?.length || commands.length !== 1 || command?.type !== 'Command' || !command.name) return undefined;
  if (command.prefix.length > 0 || !command.redirects.every(discardsOutput)) return undefined;
  const words = [command.name, ...command.args].map((word) =>
    word.type === 'Word' && (word.parts ?? []).every(isLiteral) ? word.value : undefined,
  );
  return words.every((word) => word !== undefined) ? words : undefined;
}

// Shells and language interpreters: where each takes its program from.
import { type Call, type Dialect, joined, known, type Word } from '../core/call.ts';
import { byProgram, firstOperand, hasOption, operandsOf, optionValues } from '../core/options.ts';

export type Language = Dialect | 'code';

/** One of a text, a file or a module, with its arguments. With none of them, the program comes from standard input. */
export interface Program {
  language: Language;
  text?: Word;
  file?: Word;
  module?: Word;
  rest: Word[];
}

const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash', 'fish']);
const INTERPRETERS = byProgram({
  'python py pypy': { inline: '-c', valued: '-W -X' },
  'node nodejs tsx ts-node': { inline: '-e --eval -p --print', valued: '-r --require --import --loader --env-file' },
  'ruby perl': { inline: '-e -E', valued: '-I -r -M' },
  php: { inline: '-r', valued: '-d -c' },
});
const RUNS_SOURCE = /\.[cm]?[jt]sx?$/;
const POWERSHELL_TEXT = /^-(?:c|com\w*)$/i;
const POWERSHELL_FILE = /^-f(?:ile)?$/i;
const CMD_TEXT = /^\/\/?[ck]$/i;
const STANDARD_INPUT = /^(?:-|\/dev\/stdin)$/;

function fromFile(language: Language, [file, ...rest]: Word[]): Program {
  return { language, file: file && !STANDARD_INPUT.test(file.text) ? file : undefined, rest };
}

function shellProgram(words: Word[]): Program | undefined {
  const at = firstOperand(words, '-o -O --rcfile --init-file');
  const options = words.slice(0, at).map(({ text }) => text);
  if (hasOption(options, '-n --version --help')) return undefined;
  if (hasOption(options, '-c')) return { language: 'bash', text: words[at] ?? known(''), rest: words.slice(at + 2) };
  return hasOption(options, '-s') ? { language: 'bash', rest: words.slice(at) } : fromFile('bash', words.slice(at));
}

/** The words after an option, as one line. A word with a space was quoted, and is so again. */
function restAsText(language: Dialect, words: Word[], option: RegExp): Program | undefined {
  const at = words.findIndex(({ text }) => option.test(text));
  if (at === -1) return undefined;
  const rest = words.slice(at + 1);
  const quoted = rest.map((word, index) =>
    index > 0 && word.text.includes(' ') ? { ...word, text: `"${word.text}"` } : word,
  );
  return { language, text: joined(quoted), rest: [] };
}

export function programOf(name: string, words: Word[]): Program | undefined {
  if (SHELLS.has(name)) return shellProgram(words);
  if (name === '.' || name === 'source') return fromFile('bash', words);
  if (name === 'eval') return { language: 'bash', text: joined(words), rest: [] };
  if (name === 'trap') return { language: 'bash', text: words[0] ?? known(''), rest: [] };
  if (name === 'invoke-expression') return { language: 'powershell', text: words.at(-1), rest: [] };
  if (name === 'cmd') return restAsText('cmd', words, CMD_TEXT);
  if (name === 'pwsh' || name === 'powershell') {
    const file = words.findIndex(({ text }) => POWERSHELL_FILE.test(text));
    const rest = words.slice(file === -1 ? firstOperand(words, '-ExecutionPolicy') : file + 1);
    const isFile = file !== -1 || rest[0]?.text.endsWith('.ps1');
    const text = rest.length > 0 ? joined(rest) : undefined;
    return (
      restAsText('powershell', words, POWERSHELL_TEXT) ??
      (isFile ? fromFile('powershell', rest) : { language: 'powershell', text, rest: [] })
    );
  }
  if (name === 'bun' || name === 'deno') {
    const at = firstOperand(words, '', words[0]?.text === 'run' ? 1 : 0);
    if (words[0]?.text === 'eval' || words[0]?.text === '-e') return { language: 'code', text: words[1], rest: [] };
    return RUNS_SOURCE.test(words[at]?.text ?? '') ? fromFile('code', words.slice(at)) : undefined;
  }
  const interpreter = INTERPRETERS.get(name);
  if (!interpreter) return undefined;
  const at = firstOperand(words, interpreter.valued);
  const options = words.slice(0, at).map(({ text }) => text);
  if (options.length === words.length && hasOption(options, '-v -V --version -h --help')) return undefined;
  const [text] = optionValues(words.slice(0, at + 1), interpreter.inline);
  if (text) return { language: 'code', text, rest: words.slice(at + 1) };
  if (hasOption(options, '--test --check')) return undefined;
  if (options.at(-1) === '-m') return { language: 'code', module: words[at], rest: words.slice(at + 1) };
  return fromFile('code', words.slice(at));
}

/** Code that a framework's own console is given: `manage.py shell -c`, `rails runner`, `artisan tinker --execute`. */
export function frameworkCode({ program, words, args, input }: Call): Word | undefined {
  if (program === 'rails' && ['runner', 'r'].includes(args[0] ?? '')) return operandsOf(words, '-e --environment')[1];
  const isConsole =
    ['manage.py', 'django-admin', 'flask', 'artisan', 'rails'].includes(program) &&
    ['shell', 'shell_plus', 'tinker', 'console', 'c'].includes(args[0] ?? '');
  return isConsole ? (optionValues(words, '-c --command --execute')[0] ?? input?.text) : undefined;
}

// Whether a command is known to change nothing.
import type { Call, Word } from './core/call.ts';
import { byProgram, firstOperand, hasOption, isOption, operandsOf, optionValues } from './core/options.ts';
import { matchArguments, patternIndex } from './core/pattern.ts';
import { wordSet } from './core/vocabulary.ts';
import { sqlOnlyReads } from './hazards/sql.ts';
import { requestOf } from './programs/http-clients.ts';
import { ALWAYS_READ, READ_IF, VALUED } from './programs/reader-table.ts';
import { sqlInputOf } from './programs/sql-clients.ts';

const ALWAYS = wordSet(ALWAYS_READ);
const patternsFor = patternIndex(() => READ_IF.map((pattern): [string, null] => [pattern, null]));
const VALUED_BY_PROGRAM = byProgram(VALUED);
/** Installed programs whose `--version` and `--help` can be trusted to do nothing else. */
const WELL_KNOWN = wordSet(
  'node deno python ruby perl php java javac rustc gcc g++ clang swift make cmake bash zsh curl mysql sqlite3 pytest ruff eslint mvn gradle claude codex gemini ffmpeg',
);
const SHORT_VERSION = wordSet('node npm pnpm yarn bun ruby php perl docker terraform tsc');
const SUBCOMMAND_HELP = wordSet('git gh kubectl helm terraform gcloud az planhold');
const SYSTEM_FOLDER = /^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/[^/]+$/;
/** Substitutions that print a name, never an option. */
const PRINTS_A_NAME =
  /^\$\((?:git (?:merge-base|rev-parse|describe|branch|ls-files|diff --name-only)|gh (?:run|pr) list|go (?:env|list)|npm root|date|whoami|(?:rg|grep) -\w*l)\b/;
/** sed's addresses, `s/a/b/g`, and its commands that only print: nothing with `w` or `e`. */
const SED_PRINTS =
  /\/(?:[^/\\\n]|\\.){0,400}\/I?|s([/|#,:@])(?:(?!\1)[^\\\n]|\\.){0,400}\1(?:(?!\1)[^\\\n]|\\.){0,400}\1[gpiI\d]*|[\d\s,$+~!;{}pdqnN=]/g;
/** `system()`, a pipe, or `print … > file`. */
const AWK_ACTS = /system|@|(?<!\|)\|(?!\|)|print[^;}]{0,400}>/;
const AWK_LITERAL = /"(?:[^"\\]|\\.){0,400}"|(?<=^|[~(!,&|] ?)\/(?:[^/\\\n]|\\.){1,400}\//g;

const mayBeOption = ({ text, isKnown }: Word): boolean =>
  !isKnown && '$`-'.includes(text.charAt(0)) && !PRINTS_A_NAME.test(text);

function sedOnlyReads({ words, args }: Call): boolean {
  const options = args.filter(isOption);
  if (!options.every((option) => /^(?:-[nEersuz]+|--quiet)$/.test(option))) return false;
  const scripts = hasOption(options, '-e') ? optionValues(words, '-e') : operandsOf(words).slice(0, 1);
  return scripts.every(({ text }) => text.replace(SED_PRINTS, '') === '');
}

function awkOnlyReads({ words, args }: Call): boolean {
  const [script] = operandsOf(words, '-F -v');
  const hasPlainOptions = args.filter(isOption).every((option) => option.startsWith('-F') || option.startsWith('-v'));
  return hasPlainOptions && script?.isKnown === true && !AWK_ACTS.test(script.text.replace(AWK_LITERAL, ''));
}

function requestOnlyReads(call: Call): boolean | undefined {
  const request = requestOf(call);
  if (!request) return undefined;
  const { program, words, args } = call;
  const isQuery =
    request.url.endsWith('graphql') &&
    request.body.includes('{') &&
    !request.body.includes('mutation') &&
    !request.body.includes('=@');
  if (request.method !== 'GET' && request.method !== 'HEAD' && !(isQuery && request.method === 'POST')) return false;
  if (program === 'wget') return hasOption(args, '--spider') || args.some((arg) => arg.endsWith('O-'));
  const outputs = optionValues(words, '-o --output -D --dump-header -c --cookie-jar -outfile --trace --stderr');
  // `-sofile` names its file with no space.
  if (outputs.length === 0 && hasOption(args, '-o')) return false;
  return (
    outputs.every(({ text }) => text === '/dev/null' || text === '-') &&
    !hasOption(args, '-O --remote-name --remote-name-all -K --config -Q --quote --download')
  );
}

function sqlClientOnlyReads(call: Call): boolean {
  const input = sqlInputOf(call);
  if (
    !input?.texts.length ||
    input.files.length > 0 ||
    (call.program !== 'sqlite3' && hasOption(call.args, '-o --output -L --log-file --tee --destination_table'))
  )
    return false;
  return input.texts.every(({ text, isKnown }) => isKnown && sqlOnlyReads(text));
}

/** `--version`, or `--help` for a program or one of its subcommands. */
function asksAboutItself({ program, args }: Call, isInTable: boolean): boolean {
  const [first = '', last] = [args[0], args.at(-1)];
  if (!isInTable && !WELL_KNOWN.has(program)) return false;
  if (args.length === 1)
    return ['--version', '-version', '-V', '--help'].includes(first) || (first === '-v' && SHORT_VERSION.has(program));
  return SUBCOMMAND_HELP.has(program) && last === '--help' && args.length <= 3 && !args.slice(0, -1).some(isOption);
}

export function onlyReads(call: Call): boolean {
  const { program, file, words, args } = call;
  if (file && !SYSTEM_FOLDER.test(file.text)) return false;
  // `ForEach-Object Delete` calls that method. A block is judged by what is in it.
  if (program === 'foreach-object') return args.every((arg) => isOption(arg) || arg.startsWith('{'));
  if (ALWAYS.has(program) || (program.startsWith('get-') && call.dialect === 'powershell')) return true;
  if (sqlClientOnlyReads(call)) return true;
  const valued = VALUED_BY_PROGRAM.get(program);
  const patterns = patternsFor(program);
  if (asksAboutItself(call, patterns.length > 0)) return true;
  if (program !== 'planhold' && words.some(mayBeOption)) return false;
  if (program === 'sed') return sedOnlyReads(call);
  if (program === 'awk' || program === 'gawk') return awkOnlyReads(call);
  // `git -c` can name a program to run.
  if (
    program === 'git' &&
    args.slice(0, firstOperand(words, valued)).some((arg) => arg.startsWith('-c') || arg.startsWith('--config'))
  )
    return false;
  // With the options last, no operand can be passed over as an option's value.
  const ordered = [...operandsOf(words, valued).map(({ text }) => text), ...args.filter(isOption)];
  return requestOnlyReads(call) ?? patterns.some(([pattern]) => matchArguments(pattern, ordered) !== -1);
}

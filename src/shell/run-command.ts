// Takes the wrappers off one command, records what really runs, and follows the text and files that it runs in turn.
import { assign } from './bash/variables.ts';
import {
  type Call,
  childProcess,
  joined,
  known,
  type Place,
  pathOf,
  type Scope,
  type Stream,
  subshell,
  type Walk,
  type Word,
} from './core/call.ts';
import { firstOperand, hasOption, isOption, operandsOf, optionValues } from './core/options.ts';
import { baseName, isAbsolute, withSlashes } from './core/paths.ts';
import { noteFileEffects } from './hazards/file-effects.ts';
import { isRehearsal, judgeCall } from './hazards/judge-call.ts';
import { runFindActions, runXargs } from './programs/for-each.ts';
import { frameworkCode, type Language, type Program, programOf } from './programs/interpreters.ts';
import { outputOf } from './programs/output.ts';
import { PACKAGE_OPTIONS, readWord, recipesOf } from './programs/project-files.ts';
import { type Unwrapped, unwrap } from './programs/wrappers.ts';
import { codeOnlyReads, readCode } from './read-code.ts';
import { onlyReads } from './readers.ts';

/** `.exe`, a package's `@1.2`, or the `3.12` of `python3.12`. */
const NAME_SUFFIX = /\.(?:exe|cmd)$|(?<=.)@[\w.^~-]{1,30}$|(?<=^(?:python|pip))[\d.]+$/i;
const ASSIGNMENT = /^(\w+)=/;
const SHELL_SHEBANG = /^#!.{0,40}\b(?:ba|z|da|k)?sh\b/;
const CODE_FILE = /\.(?:py|[cm]?[jt]s|rb|php|pl)$/;
const BATCH_FILE = /\.(?:bat|cmd)$/i;
const CHANGES_FOLDER = new Set(['cd', 'pushd', 'popd', 'set-location']);
const FRAMEWORK_SCRIPTS = new Set(['manage.py', 'artisan']);
const BRACKETS_CALLS = new Set(['python', 'node']);
/** These fetch what is not installed, so only a package that the tables know under that name can be a read. */
const RUNS_PACKAGES = new Set(['npx', 'bunx', 'pnpm', 'npm', 'yarn']);
const KNOWN_PACKAGES = new Set(['planhold', 'tsc', 'prisma', 'supabase', 'wrangler', 'vercel']);
/** What pnpm, Yarn and Bun do themselves. Any other word names a script or an installed program. */
const PACKAGE_VERB =
  /^(?:add|i|install|remove|rm|un\w+|up\w*|publish|npm|link|list|ls|why|info|view|outdated|audit|config|cache|store|init|create|pack|version|workspaces?|test|build|start|dev|lint|deploy|prune|pm)$/;

function callOf([first = known(''), ...words]: Word[], place: Place, input?: Stream): Call {
  const name = withSlashes(first.text);
  const file = name.includes('/') && !name.startsWith('@') ? { ...first, text: name } : undefined;
  const { scope, source, span, dialect } = place;
  return {
    scope,
    source,
    span,
    dialect,
    program: baseName(name).replace(NAME_SUFFIX, ''),
    file,
    words,
    args: words.map(({ text }) => text),
    input,
  };
}

function record(walk: Walk, { program, file, words, scope, span }: Call, changes: boolean): void {
  const path = file?.isKnown && !scope.host ? pathOf(file, scope) : undefined;
  walk.result.changes ||= changes;
  walk.result.commands.push({
    program,
    args: words.map(({ text, isKnown }) => (isKnown ? text : null)),
    ...(scope.folder && !scope.host && isAbsolute(scope.folder) && { folder: scope.folder }),
    ...(path && { path }),
    changes,
    span: scope.span ?? span,
    ...(scope.script && { script: scope.script }),
  });
}

function changeFolder(walk: Walk, { program, words, scope }: Call): void {
  const [target = known(walk.context.home ?? '~')] = operandsOf(words);
  const isBack = program === 'popd' || target.text === '-';
  const next = isBack ? scope.variables.OLDPWD?.text : pathOf(target, scope);
  scope.variables.OLDPWD = scope.folder === undefined ? undefined : known(scope.folder);
  scope.folder = next;
}

function runWrapped(walk: Walk, call: Call, { wrapper, own, inner }: Unwrapped): Stream | undefined {
  const [line] = wrapper.shell
    ? optionValues(wrapper.isShellOnly ? call.words : [...own, ...inner.slice(0, 1)], wrapper.shell)
    : [];
  const piped = call.program === 'ssh' && inner.length === 0 && call.input;
  if (!line && !piped && inner.length === 0) return undefined;
  const scope = subshell(call.scope);
  const [folder] = wrapper.folder ? optionValues(own, wrapper.folder) : [];
  if (folder) scope.folder = pathOf(folder, scope);
  if (wrapper.isRemote) {
    const host = operandsOf(own, wrapper.valued).at(-1)?.text ?? call.program;
    Object.assign(scope, { host, folder: undefined, exported: Object.create(null) });
  }
  // An option such as ssh's ProxyCommand runs a program of its own.
  const isTrusted =
    RUNS_PACKAGES.has(call.program) &&
    own.length <= 1 &&
    !own.some(({ text }) => isOption(text)) &&
    KNOWN_PACKAGES.has(inner[0]?.text ?? '');
  if ((wrapper.changes && !isTrusted) || call.file || own.some(({ text }) => text.toLowerCase().includes('command=')))
    walk.result.changes = true;
  const place = { ...call, scope };
  const text = line ?? (wrapper.joins && inner.length > 0 ? joined(inner) : undefined);
  if (text || piped) return runProgram(walk, place, { language: 'bash', text, rest: [] });
  let at = 0;
  for (const word of inner) {
    const name = ASSIGNMENT.exec(word.text)?.[1];
    if (!name) break;
    assign(walk, scope, name, { ...word, text: word.text.slice(name.length + 1) }, true);
    at++;
  }
  return at < inner.length ? walk.run(inner.slice(at), place, call.input) : {};
}

function follow(walk: Walk, call: Call, text: string, language: Language, scope: Scope): Stream {
  if (language !== 'code') return walk.readText(text, language, scope, call.input?.paths && call.input);
  readCode(walk, { ...call, scope }, text);
  return {};
}

function languageOf(name: string, text: string): Language {
  if (name.endsWith('.ps1')) return 'powershell';
  if (BATCH_FILE.test(name)) return 'cmd';
  return (text.startsWith('#!') ? !SHELL_SHEBANG.test(text) : CODE_FILE.test(name)) ? 'code' : 'bash';
}

/** A script that is run by its path or handed to an interpreter. */
function runFile(walk: Walk, call: Call, file: Word, language?: Language, isSourced = false): void {
  const text = readWord(walk, file, call.scope);
  const script = pathOf(file, call.scope);
  if (text === undefined || script === undefined || script === call.scope.script) return;
  const scope = childProcess(call, { script, positional: call.words });
  if (isSourced) scope.variables = call.scope.variables;
  else scope.variables[0] = known(script);
  scope.variables.BASH_SOURCE = known(script);
  follow(walk, call, text, language ?? languageOf(file.text, text), scope);
}

function runProgram(walk: Walk, call: Call, { language, module, rest, ...given }: Program): Stream {
  if (module) return walk.run([module, ...rest], { ...call, scope: subshell(call.scope) }, call.input);
  const file = given.file ?? (given.text ? undefined : call.input?.file);
  const text = given.text ?? call.input?.text;
  if (file) {
    const script = { ...callOf([file, ...rest], call, given.file && call.input), file };
    if (!file.isKnown) walk.giveUp(call);
    // `php artisan route:list` is as much a read as the tables say, but a script cannot pass for `ls` by its name.
    record(walk, script, !(FRAMEWORK_SCRIPTS.has(script.program) && onlyReads({ ...script, file: undefined })));
    judgeCall(walk, script, true);
    noteFileEffects(walk, script, true);
    const framework = frameworkCode(script);
    if (framework) readCode(walk, { ...call, scope: childProcess(call) }, framework.text);
    runFile(walk, script, file, language, call.program === '.' || call.program === 'source');
    return {};
  }
  if (!text || language === 'code') {
    const reads =
      text?.isKnown &&
      BRACKETS_CALLS.has(call.program) &&
      call.args.filter(isOption).length <= 1 &&
      codeOnlyReads(text.text);
    record(walk, call, !reads);
    if (!reads) noteFileEffects(walk, { ...call, words: rest }, true);
  }
  if (!text) {
    walk.giveUp(call);
    return {};
  }
  // Text put in by the outer shell could hold any command.
  if (!text.isKnown && language !== 'code') {
    walk.result.changes = true;
    walk.result.isOpaque ||= !call.scope.script;
  }
  const scope = childProcess(call, { positional: rest });
  const isSameShell = call.program === 'eval' || call.program === 'trap';
  if (isSameShell) Object.assign(scope, { variables: call.scope.variables, positional: call.scope.positional });
  const output =
    given.text && language !== 'code'
      ? walk.readText(text.text, language, scope, call.input)
      : follow(walk, call, text.text, language, scope);
  if (call.program === 'eval') call.scope.folder = scope.folder;
  return output;
}

/** `pnpm prisma …` runs an installed program where the package has no such script. */
function installedProgram({ program, words }: Call): Word[] | undefined {
  if (!['pnpm', 'yarn', 'bun'].includes(program)) return undefined;
  let at = firstOperand(words, PACKAGE_OPTIONS);
  if (words[at]?.text === 'workspace') at += 2;
  if (words[at]?.text === 'run') at++;
  return at < words.length - 1 && !PACKAGE_VERB.test(words[at]?.text ?? '') ? words.slice(at) : undefined;
}

export function runCommand(walk: Walk, words: Word[], place: Place, input?: Stream): Stream {
  const call = callOf(words, place, input);
  const { program, file, scope } = call;
  if (!words[0]?.isKnown && (!file || program.includes('$'))) {
    record(walk, call, true);
    walk.giveUp(call);
    return {};
  }
  const isLookup = program === 'command' && hasOption(call.args.slice(0, 1), '-v -V');
  const unwrapped = isLookup ? undefined : unwrap(program, call.words);
  const inner = unwrapped && runWrapped(walk, call, unwrapped);
  if (inner) return inner;
  const given = programOf(program, call.words);
  if (given && program === 'trap') {
    walk.atExit.push(() => runProgram(walk, call, given));
    return {};
  }
  if (given) {
    if (file && !isAbsolute(file.text)) walk.result.changes = true;
    return runProgram(walk, call, given);
  }
  if (program === 'xargs' || program === 'parallel') {
    runXargs(walk, call);
    return {};
  }

  const changes = !onlyReads(call);
  record(walk, call, changes);
  judgeCall(walk, call, changes);
  if (!isRehearsal(call)) noteFileEffects(walk, call, changes);
  const framework = frameworkCode(call);
  if (framework) readCode(walk, { ...call, scope: childProcess(call) }, framework.text);
  if (CHANGES_FOLDER.has(program)) {
    changeFolder(walk, call);
    return { text: known('') };
  }
  if (program === 'find') runFindActions(walk, call);
  if (file) runFile(walk, call, file);
  const recipes = recipesOf(walk, call);
  for (const { path, folder, text } of recipes)
    walk.readText(text, 'bash', childProcess(call, { script: path, folder }));
  const installed = recipes.length === 0 && installedProgram(call);
  if (installed) walk.run(installed, { ...call, scope: subshell(scope) }, input);
  return outputOf(walk, isLookup ? { ...call, program: 'which' } : call);
}

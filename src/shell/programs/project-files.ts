// Finds the text behind a script, a package script or a Make target that a line runs.
import { type Call, pathOf, type Scope, type Walk, type Word } from '../core/call.ts';
import { firstOperand, hasOption, operandsOf, optionValues } from '../core/options.ts';
import { parentOf, pathWithin, resolvePath } from '../core/paths.ts';

/** Shell text from a file, and the folder in which it runs. */
export interface Recipe {
  path: string;
  folder: string;
  text: string;
}

export function readPath(walk: Walk, path: string | undefined): string | undefined {
  const text = path === undefined ? undefined : (walk.written.get(path) ?? walk.context.readFile?.(path));
  walk.spend(text?.length ?? 0);
  return text;
}

export function readWord(walk: Walk, word: Word, scope: Scope): string | undefined {
  return scope.host ? undefined : readPath(walk, pathOf(word, scope));
}

const PACKAGE_MANAGERS = new Set(['npm', 'pnpm', 'yarn', 'bun']);
const FOLDER_OPTIONS = '--prefix -C --dir --cwd';
export const PACKAGE_OPTIONS = `${FOLDER_OPTIONS} -w --workspace --filter -F`;

function scriptsIn(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text).scripts ?? {};
  } catch {
    return {};
  }
}

function packageRecipes(walk: Walk, { program, words, scope }: Call): Recipe[] {
  let at = firstOperand(words, PACKAGE_OPTIONS);
  const verb = words[at]?.text ?? '';
  if (verb === 'run' || verb === 'run-script') at = firstOperand(words, PACKAGE_OPTIONS, at + 1);
  else if (program === 'npm' && !['test', 'start', 'stop', 'restart'].includes(verb)) return [];
  const name = words[at]?.text;
  const [given] = optionValues(words, program === 'npm' ? `${FOLDER_OPTIONS} -w --workspace` : FOLDER_OPTIONS);
  let folder = given ? pathOf(given, scope) : scope.folder;
  while (name && folder !== undefined) {
    const path = resolvePath(folder, 'package.json') as string;
    const text = readPath(walk, path);
    if (text !== undefined) {
      const scripts = scriptsIn(text);
      const extra = words
        .slice(at + 1)
        .flatMap(({ text }) => (text === '--' ? [] : ` '${text.replaceAll("'", `'"'"'`)}'`));
      const home = folder;
      return [`pre${name}`, name, `post${name}`].flatMap((each) => {
        const script = scripts[each];
        return typeof script === 'string'
          ? { path, folder: home, text: script + (each === name ? extra.join('') : '') }
          : [];
      });
    }
    folder = pathWithin(walk.context.root, folder) ? parentOf(folder) : undefined;
  }
  return [];
}

/** `NAME = value`, with any of Make's operators. */
const MAKE_VARIABLE = /^(?:export +)?(\w+) *[:?+]{0,2}= *(.*)/;
/** `build test: prerequisites`, or in a justfile `deploy env: prerequisites`. */
const MAKE_RULE = /^@?([\w%./-][^:=#]*)::?(?!=)([^#]*)/;
const MAKE_REFERENCE = /\$\$|\$[({](\w+)[)}]|\{\{ ?(\w+) ?\}\}/g;
const RECIPE_LINE = /^\s+[@+-]*(\S.*)/;
const DEEPEST_REFERENCE = 4;

function makeRecipes(walk: Walk, { program, words, args, scope }: Call): Recipe[] {
  if (hasOption(args, '-n --dry-run --just-print --list')) return [];
  const [given] = optionValues(words, '-C --directory');
  const folder = given ? pathOf(given, scope) : scope.folder;
  const isJust = program === 'just';
  const names = optionValues(words, '-f --file').map(({ text }) => text);
  if (names.length === 0) names.push(...(isJust ? ['justfile', 'Justfile'] : ['Makefile', 'makefile', 'GNUmakefile']));
  const path = names.map((name) => resolvePath(folder, name)).find((each) => readPath(walk, each) !== undefined);
  if (path === undefined || folder === undefined) return [];

  const variables = new Map([['MAKE', 'make']]);
  const rules = new Map<string, { needs: string[]; lines: string[] }>();
  let lines: string[] = [];
  for (const line of (readPath(walk, path) ?? '').replaceAll('\r', '').replaceAll('\\\n', ' ').split('\n')) {
    const [variable, rule, recipe] = [MAKE_VARIABLE, MAKE_RULE, RECIPE_LINE].map((pattern) => pattern.exec(line));
    if (recipe) lines.push(recipe[1] ?? '');
    else if (variable) variables.set(variable[1] ?? '', variable[2] ?? '');
    else if (rule) {
      lines = [];
      for (const name of (rule[1] ?? '').trim().split(' ', isJust ? 1 : undefined))
        rules.set(name, { needs: (rule[2] ?? '').trim().split(' '), lines });
    }
  }
  const targets = new Set<string>();
  for (const { text } of operandsOf(words, '-C --directory -f --file')) {
    const variable = MAKE_VARIABLE.exec(text);
    if (variable) variables.set(variable[1] ?? '', variable[2] ?? '');
    else targets.add(text);
  }
  if (targets.size === 0) targets.add([...rules.keys()].find((name) => !name.startsWith('.')) ?? '');
  for (const target of targets) for (const need of rules.get(target)?.needs ?? []) targets.add(need);
  const expand = (text: string, depth: number): string =>
    text.replace(MAKE_REFERENCE, (whole, inMake, inJust) => {
      if (whole === '$$') return '$';
      const value = depth < DEEPEST_REFERENCE ? variables.get(inMake ?? inJust) : undefined;
      walk.spend(value?.length ?? 0);
      return value === undefined ? `\${${inMake ?? inJust}}` : expand(value, depth + 1);
    });
  return [...targets]
    .flatMap((target) => rules.get(target)?.lines ?? [])
    .map((line) => ({ path, folder, text: expand(line, 0) }));
}

export function recipesOf(walk: Walk, call: Call): Recipe[] {
  if (call.scope.host) return [];
  if (PACKAGE_MANAGERS.has(call.program)) return packageRecipes(walk, call);
  return ['make', 'gmake', 'just'].includes(call.program) ? makeRecipes(walk, call) : [];
}

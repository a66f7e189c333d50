// Which files and programs a project has. It only reads.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join, posix, relative, sep } from 'node:path';
import { diffChars } from 'diff';
import { changedFiles, git, otherFiles } from './uncommitted.ts';

/** One letter changed, or two swapped, is two edits. */
const MOST_EDITS = 2;
const WINDOWS_ENDINGS = ['.exe', '.cmd', '.bat'];

/** Without a repository, only the files beside `paths` are listed. */
export async function listFiles(root: string, paths: readonly string[]): Promise<string[]> {
  try {
    return await git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  } catch {
    const folders = [...new Set(paths.map((path) => posix.dirname(path)))];
    return folders.flatMap((folder) => namesIn(join(root, folder)).map((name) => posix.join(folder, name)));
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The file that a wrong path probably means: one beside it with nearly its name, or its only namesake. */
export function nearMatch(path: string, files: readonly string[]): string | undefined {
  const { dir, base, name } = posix.parse(path);
  const beside = files.filter((file) => file.startsWith(dir) && posix.parse(file).dir === dir);
  const differsLittle = (file: string): boolean =>
    diffChars(path, file, { ignoreCase: true, maxEditLength: MOST_EDITS }) !== undefined &&
    // "step1.sql" beside "step2.sql" is the next of a series.
    path.replace(/\d/g, '') !== file.replace(/\d/g, '');
  const namesakes = files.filter((file) => file === base || file.endsWith(`/${base}`));
  return (
    [...beside, ...namesakes].find(differsLittle) ??
    beside.find((file) => posix.parse(file).name === name) ??
    (namesakes.length === 1 ? namesakes[0] : undefined)
  );
}

/** Those of the paths that are changed or untracked. None outside a repository. */
export async function uncommittedAmong(root: string, paths: readonly string[]): Promise<string[]> {
  const pathspecs = paths.map((path) => `:(literal)${path}`);
  const found = await Promise.all([changedFiles(root, pathspecs), otherFiles(root, pathspecs, false)]).catch(() => []);
  const dirty = new Set(found.flat().map((path) => relative(root, path).replaceAll(sep, '/')));
  return paths.filter((path) => dirty.has(path));
}

export function isInstalled(program: string, root: string): boolean {
  const local = ['node_modules/.bin', '.venv/bin', 'venv/bin', 'vendor/bin'].map((folder) => join(root, folder));
  const names = [program, ...(process.platform === 'win32' ? WINDOWS_ENDINGS.map((ending) => program + ending) : [])];
  const folders = [...local, ...(process.env.PATH ?? '').split(delimiter)];
  return folders.some((folder) => names.some((name) => existsSync(join(folder, name))));
}

/** Undefined where the folder has no such file, or its scripts cannot all be known. */
export function scriptsOf(folder: string, file: 'package.json' | 'Makefile'): string[] | undefined {
  try {
    const text = readFileSync(join(folder, file), 'utf8').replace(/^\ufeff/, '');
    if (file === 'package.json') return Object.keys(JSON.parse(text).scripts ?? {});
    const hasUnknownTargets = /^-?include |^[^\t#=\n]*[%$][^=\n]*:(?!=)/m.test(text);
    return hasUnknownTargets
      ? undefined
      : (text.match(/^[^\s#:=][^:=\n]*(?=:(?!=))/gm) ?? []).flatMap((names) => names.split(/\s+/));
  } catch {
    return undefined;
  }
}

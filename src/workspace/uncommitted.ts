// What a working copy holds that no commit does. It only reads: git takes no lock and refreshes no index here.
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const GIT_TIMEOUT_MS = 10_000;
const MOST_OUTPUT = 32 * 1024 * 1024;
const WILDCARD = /[*?[{]/;

export function git(folder: string, args: string[]): Promise<string[]> {
  // Loaded here, because the hook starts on every call and seldom needs git.
  const { execFile } = process.getBuiltinModule('node:child_process');
  const options = { cwd: folder, timeout: GIT_TIMEOUT_MS, maxBuffer: MOST_OUTPUT, windowsHide: true };
  return new Promise((done, fail) =>
    execFile('git', ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], options, (error, output) =>
      error ? fail(error) : done(output.split('\0').filter(Boolean)),
    ),
  );
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : repositoryOf(dirname(folder));
}

/** Tracked files with changes, as absolute paths. A file that is only deleted is still in a commit. */
export async function changedFiles(folder: string, pathspecs: string[], onlyUnstaged = false): Promise<string[]> {
  const lines = await git(folder, ['status', '--porcelain', '-z', '--no-renames', '-uno', '--', ...pathspecs]);
  const root = repositoryOf(folder) ?? folder;
  const hasContent = (state: string): boolean => state !== ' ' && state !== 'D';
  return lines
    .filter((line) => hasContent(line.charAt(1)) || (!onlyUnstaged && hasContent(line.charAt(0))))
    .map((line) => resolve(root, line.slice(3)));
}

function holdsAFile(folder: string): boolean {
  return readdirSync(folder, { withFileTypes: true }).some(
    (entry) => !entry.isDirectory() || holdsAFile(join(folder, entry.name)),
  );
}

/** Files that git does not track, as absolute paths. An ignored folder is listed once. */
export async function otherFiles(folder: string, pathspecs: string[], areIgnored: boolean): Promise<string[]> {
  // With --no-empty-directory, git would miss the ignored files in an untracked folder.
  const which = areIgnored ? ['--ignored', '--directory'] : [];
  const paths = await git(folder, ['ls-files', '-z', '--others', '--exclude-standard', ...which, '--', ...pathspecs]);
  return paths
    .filter((path) => !path.endsWith('/') || holdsAFile(resolve(folder, path)))
    .map((path) => resolve(folder, path));
}

/** All stashes, or those named as `2` or `stash@{2}`. */
export async function stashes(folder: string, names: string[]): Promise<string[]> {
  const all = await git(folder, ['stash', 'list', '-z']);
  const named = all.filter((line) =>
    names.some((name) => line.startsWith(`${name}:`) || line.startsWith(`stash@{${name}}:`)),
  );
  return named.length > 0 ? named : all;
}

export interface Deletion {
  /** Where to ask git, and for what. Without a repository there, `existing` is all there is to know. */
  folder: string;
  pathspecs?: string[];
  existing: string[];
}

/** How to look up a path that is to be deleted, which may have wildcards. Undefined if nothing is there. */
export function deletionOf(path: string): Deletion | undefined {
  const isThere = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  const parts = resolve(path).split(sep);
  const wild = isThere ? -1 : parts.findIndex((part) => WILDCARD.test(part));
  if (!isThere && wild === -1) return undefined;
  const folder = parts.slice(0, wild).join(sep) || sep;
  if (!existsSync(folder)) return undefined;
  const rest = relative(folder, path).replaceAll(sep, '/');
  if (!repositoryOf(folder))
    return { folder, existing: isThere ? [path] : readdirSync(folder).map((name) => join(folder, name)) };
  // Git has no `{1..3}`, so any name stands for it.
  const pattern = rest.replace(/\{.*\}/, '*');
  const pathspecs = isThere ? [`:(literal)${rest}`] : [`:(glob)${pattern}`, `:(glob)${pattern}/**`];
  return { folder, pathspecs, existing: isThere ? [path] : [] };
}

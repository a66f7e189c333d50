import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export function* foldersUpFrom(start: string): Generator<string> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    yield folder;
    if (folder === dirname(folder)) return;
  }
}

export function isInside(folder: string, root: string): boolean {
  return [...foldersUpFrom(folder)].includes(root);
}

/** The repository that holds this folder, else `otherwise`. */
export function projectRoot(folder: string = process.cwd(), otherwise = folder): string {
  return [...foldersUpFrom(folder)].find((candidate) => existsSync(join(candidate, '.git'))) ?? resolve(otherwise);
}

export function nameOfRoot(root: string): string {
  return basename(root) || 'root';
}

export function projectName(folder?: string): string {
  return nameOfRoot(projectRoot(folder));
}

/** Read from git's own files, since starting git would slow every call. Nothing on a detached head. */
export function branchOf(root: string): string | undefined {
  try {
    const git = join(root, '.git');
    // In a worktree, .git is a file that names the real folder.
    const folder = statSync(git).isFile()
      ? resolve(root, readFileSync(git, 'utf8').replace('gitdir:', '').trim())
      : git;
    return readFileSync(join(folder, 'HEAD'), 'utf8').trim().split('ref: refs/heads/')[1];
  } catch {
    return undefined;
  }
}

/** Asked only when a plan is put forward and when a turn ends. */
export function commitOf(root: string): string | undefined {
  const git = process.getBuiltinModule('node:child_process').spawnSync('git', ['rev-parse', '--verify', '-q', 'HEAD'], {
    cwd: root,
    encoding: 'utf8',
    timeout: 2000,
  });
  return git.status === 0 ? git.stdout.trim() : undefined;
}

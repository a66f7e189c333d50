import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export function* foldersUpFrom(start: string): Generator<string> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    yield folder;
    if (folder === dirname(folder)) return;
  }
}

/** The repository that holds this folder, else the folder. */
export function projectRoot(folder: string = process.cwd()): string {
  return [...foldersUpFrom(folder)].find((candidate) => existsSync(join(candidate, '.git'))) ?? folder;
}

export function projectName(folder?: string): string {
  return basename(projectRoot(folder)) || 'root';
}

// Working out what connecting an agent changes, showing it, and writing it.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { Problem } from '../../plan/model/problem.ts';
import type { SettingsEdit } from './file-edits.ts';
import type { Setup, SetupTarget } from './setup.ts';

const REMOVABLE_FOLDER = /[\\/](?:planhold|skills|plugins|\.\w+)$/;

export interface FileChange {
  path: string;
  /** Empty where there is no file. */
  before: string;
  after: string;
  summary?: string[];
}

const MAX_NEW_FILE = 70;

export function isInstalled({ programs }: Setup, { env }: SetupTarget): boolean {
  const names = programs.flatMap((name) => [name, `${name}.exe`, `${name}.cmd`]);
  return (env.PATH ?? '').split(delimiter).some((folder) => names.some((name) => existsSync(join(folder, name))));
}

/** Reads only. If one file cannot be understood, it throws, so that none is touched. */
export function changesFor(edits: readonly SettingsEdit[], direction: 'add' | 'remove'): FileChange[] {
  return edits.flatMap((edit) => {
    const { path } = edit;
    try {
      const before = existsSync(path) ? readFileSync(path, 'utf8') : '';
      const mark = before.startsWith('\ufeff') ? '\ufeff' : '';
      const text = edit[direction](before.slice(mark.length));
      const after = text && mark + text;
      return after === before
        ? []
        : [{ path, before, after, summary: edit.summary?.map((line) => `${direction === 'add' ? '+' : '-'} ${line}`) }];
    } catch (error) {
      throw new Problem('unreadable_file', `Cannot use ${path}: ${(error as Error).message}. Nothing was changed.`);
    }
  });
}

export function writeChange({ path, after }: FileChange): void {
  if (after === '') {
    rmSync(path);
    const isLeftover = (folder: string): boolean => readdirSync(folder).length === 0 && REMOVABLE_FOLDER.test(folder);
    for (let folder = dirname(path); isLeftover(folder); folder = dirname(folder)) rmdirSync(folder);
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  // Follows a symlink, as people keep settings in a dotfiles repository. The rename makes the write atomic.
  const target = existsSync(path) ? realpathSync(path) : path;
  writeFileSync(`${target}.planhold`, after, { mode: statSync(target, { throwIfNoEntry: false })?.mode });
  renameSync(`${target}.planhold`, target);
}

/** The lines of `text` that `other` lacks. Only these are shown, as the rest of a settings file may hold secrets. */
function linesNotIn(text: string, other: string): string[] {
  const plain = (line: string): string => line.trim().replace(/,$/, '');
  const others = other.split('\n').map(plain);
  let at = 0;
  return text.split(/\r?\n/).filter((line) => {
    const found = others.indexOf(plain(line), at);
    const isNext = found !== -1 && (found === at || /\w/.test(line));
    if (isNext) at = found + 1;
    return !isNext && line.trim() !== '';
  });
}

export function changedLines({ path, before, after, summary }: FileChange): string[] {
  if (summary) return summary;
  const lines = [
    ...linesNotIn(before, after).map((line) => `- ${line}`),
    ...linesNotIn(after, before).map((line) => `+ ${line}`),
  ];
  const isWhole = /\.(?:md|js)$/.test(path) || (after === '' && lines.length > MAX_NEW_FILE);
  return isWhole ? [] : lines;
}

// Takes the project's files into the shadow repository, within limits.
import { accessSync, constants, existsSync, lstatSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, relative, sep } from 'node:path';
import { asInput, namesIn, readIfThere, type Shadow } from './shadow.ts';

/** `callMs` is all that an agent waits for one snapshot. */
export const CAPS = { fileBytes: 5 * 2 ** 20, files: 100_000, storeBytes: 2 * 2 ** 30, callMs: 5000 };
export type Caps = typeof CAPS;

/** Undo writes a file under this name, and then renames it. */
export const TEMPORARY_NAME = '.planhold-undo';
/** Left out even where the project does not ignore them. */
const ALWAYS_IGNORED = `node_modules/\n.venv/\n__pycache__/\n.DS_Store\n${TEMPORARY_NAME}\n`;

export interface Snapshot {
  tree: string;
  /** What is there and was left out, each with its size and time. A nested repository ends in `/`. */
  skipped: Record<string, string>;
  /** The ignore rules from outside the tree. */
  excludes: string;
}

export interface SnapshotOptions {
  caps: Caps;
  /** Folders that are never taken, such as Planhold's own. */
  leftOut: readonly string[];
  /** Files to take even if they are ignored. */
  include?: readonly string[];
}

/** `tree` is absent while the index is ahead of it. `bytes` is at least what the objects take. */
export interface IndexState {
  tree?: string;
  bytes: number;
}

/** With `/`, or undefined if `path` is not `root` or inside it. */
export function within(root: string, path: string): string | undefined {
  const inner = relative(root, path).replaceAll(sep, '/');
  return inner === '..' || inner.startsWith('../') || isAbsolute(inner) ? undefined : inner;
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

function canBeTaken(path: string, stat: Stats, caps: Caps): boolean {
  if (stat.isSymbolicLink()) return true;
  try {
    accessSync(path, constants.R_OK);
    return stat.isFile() && stat.size <= caps.fileBytes;
  } catch {
    return false;
  }
}

/** The files that the project's repository tracks although its rules ignore them. */
export async function trackedButIgnored(shadow: Shadow): Promise<string[]> {
  if (!existsSync(join(shadow.root, '.git'))) return [];
  const args = ['--no-optional-locks', '-c', 'core.fsmonitor=false', 'ls-files', '-zci', '--exclude-standard'];
  return shadow.plainGit([...args, '--exclude=node_modules/'], { accepts: [128] }).then(namesIn);
}

function hasLinkedParent(root: string, path: string): boolean {
  const parts = path.split('/');
  return parts.some((_, end) => end > 0 && statOf(join(root, ...parts.slice(0, end)))?.isSymbolicLink());
}

async function candidates(shadow: Shadow, { leftOut, include = [] }: SnapshotOptions): Promise<Map<string, boolean>> {
  const folders = leftOut.flatMap((folder) => within(shadow.root, folder) || []);
  const excluded = folders.map((folder) => `--exclude=/${folder.replace(/[\\*?[ ]/g, '\\$&')}/`);
  const [known, others] = await Promise.all([
    shadow.git(['diff-files', '-z', '--name-status']).then(namesIn),
    shadow.git(['ls-files', '-z', '--others', '--exclude-standard', ...excluded]).then(namesIn),
  ]);
  const isGone = new Map(
    [...others, ...include.filter((path) => !hasLinkedParent(shadow.root, path))].map((path) => [path, false]),
  );
  for (let at = 0; at < known.length; at += 2) isGone.set(known[at + 1] as string, known[at] === 'D');
  return isGone;
}

/** Call it under the lock. It throws rather than give a tree that is not the project's. */
export async function takeSnapshot(shadow: Shadow, options: SnapshotOptions): Promise<Snapshot> {
  const { root } = shadow;
  const { caps } = options;
  if (within(root, homedir()) !== undefined) throw new Error('The project is the home folder, or holds it.');
  const excludes = ALWAYS_IGNORED + (readIfThere(join(root, '.git/info/exclude')) ?? '');
  if (readIfThere(shadow.path('info/exclude')) !== excludes) shadow.writeText('info/exclude', excludes);

  const state = shadow.read<IndexState>('state') ?? { bytes: 0 };
  const found = await candidates(shadow, options).catch((error) => {
    if (!/index file|bad signature/.test(error.message)) throw error;
    // The index only saves time, so a damaged one is made again.
    shadow.remove('index');
    delete state.tree;
    return candidates(shadow, options);
  });
  if (found.size > caps.files) throw new Error(`The project has more than ${caps.files} files that are not ignored.`);

  const skipped: Snapshot['skipped'] = Object.create(null);
  const [added, removed]: [string[], string[]] = [[], []];
  let { bytes } = state;
  for (const [path, isGone] of found) {
    const stat = isGone ? undefined : statOf(join(root, path));
    // A name that is not UTF-8 arrives with a replacement character, and cannot be opened.
    if (path.endsWith('/') || (!stat && path.includes('\ufffd'))) skipped[path] = '';
    else if (stat && canBeTaken(join(root, path), stat, caps)) {
      added.push(path);
      bytes += stat.size;
    } else {
      if (stat && !stat.isDirectory()) skipped[path] = `${stat.size} ${stat.mtimeMs}`;
      removed.push(path);
    }
  }
  if (bytes > caps.storeBytes && added.length > 0)
    throw new Error(`The project's checkpoints would take more than ${caps.storeBytes / 2 ** 20} MB.`);
  if (state.tree && added.length + removed.length === 0) return { tree: state.tree, skipped, excludes };

  shadow.write('state', { bytes: state.bytes });
  const update = (flags: string[], paths: string[]): Promise<Buffer> =>
    shadow.git(['update-index', ...flags, '-z', '--stdin'], { input: asInput(paths) });
  if (removed.length > 0) await update(['--force-remove'], removed);
  if (added.length > 0) await update(['--add', '--remove', '--replace'], added);
  // Git has just written these objects, and looking each one up again would be most of the time.
  const tree = await shadow.objectId(['write-tree', '--missing-ok']);
  shadow.write('state', { tree, bytes });
  return { tree, skipped, excludes };
}

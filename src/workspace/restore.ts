// Works out what taking changes back would write, and writes it.
import { chmodSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { EXECUTABLE_MODE, isSameVersion, LINK_MODE, type Shadow, type Version } from './shadow.ts';
import { type Snapshot, statOf, TEMPORARY_NAME } from './snapshot.ts';
import { byPath, type FileChange, filesOf } from './tree-diff.ts';

export interface Reversal {
  /** From what each file holds now to what it is to hold. */
  writes: FileChange[];
  /** The files whose later changes are in the way. */
  clashes: string[];
}

/** Each path's changes, oldest first. Those with nothing between them become one. */
function historiesOf(changes: readonly FileChange[]): Map<string, FileChange[]> {
  const histories = new Map<string, FileChange[]>();
  for (const change of changes.flatMap(byPath)) {
    const history = histories.get(change.path) ?? [];
    const last = history.at(-1);
    if (last && isSameVersion(last.after, change.before)) last.after = change.after;
    else history.push(change);
    histories.set(change.path, history);
  }
  return histories;
}

async function merge(shadow: Shadow, now: Version, after: Version, before: Version): Promise<string | undefined> {
  if (now.id === after.id) return before.id;
  if (now.id === before.id || after.id === before.id) return now.id;
  const contents = await shadow.contents([now.id, after.id, before.id]);
  const files = [now, after, before].map(({ id }, at) => {
    writeFileSync(shadow.path(`merge-${at}`), contents.get(id) ?? '');
    return shadow.path(`merge-${at}`);
  });
  try {
    const input = await shadow.git(['merge-file', '--stdout', ...files]);
    return await shadow.objectId(['hash-object', '-w', '--no-filters', '--stdin'], { input });
  } catch (error) {
    // The exit status counts the conflicts, and is 255 for binary files.
    if (typeof (error as { code?: unknown }).code === 'number') return undefined;
    throw error;
  } finally {
    for (const file of files) rmSync(file);
  }
}

/** The file without this change. Undefined on a clash. */
async function without(
  shadow: Shadow,
  now: Version | null,
  { before, after }: FileChange,
): Promise<Version | null | undefined> {
  if (isSameVersion(now, before) || isSameVersion(before, after)) return now;
  if (isSameVersion(now, after)) return before;
  if (!now || !before || !after || [now, before, after].some(({ mode }) => mode === LINK_MODE)) return undefined;
  const id = await merge(shadow, now, after, before);
  return id === undefined ? undefined : { id, mode: now.mode === after.mode ? before.mode : now.mode };
}

function parentsOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' ? [] : [parent, ...parentsOf(parent)];
}

function filesUnder(root: string, path: string): string[] {
  if (!statOf(join(root, path))?.isDirectory()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => filesUnder(root, `${path}/${name}`));
}

/** A file or a link that stays is where a folder must be, or a folder that stays is where the file must be. */
function isBlocked(root: string, path: string, targets: ReadonlyMap<string, Version | null>): boolean {
  for (const parent of parentsOf(path).reverse()) {
    if (targets.get(parent)) return true;
    if (statOf(join(root, parent))?.isDirectory() === false) return targets.get(parent) !== null;
  }
  if (!statOf(join(root, path))?.isDirectory()) return false;
  return filesUnder(root, path).some((inner) => targets.get(inner) !== null);
}

/** `now` must include the paths of `changes`, which come oldest first. */
export async function planReversal(shadow: Shadow, now: Snapshot, changes: readonly FileChange[]): Promise<Reversal> {
  const present = await filesOf(shadow, now.tree);
  const reversal: Reversal = { writes: [], clashes: [] };
  for (const [path, history] of historiesOf(changes)) {
    const before = present.get(path) ?? null;
    let after: Version | null | undefined = path in now.skipped ? undefined : before;
    for (const change of history.reverse()) if (after !== undefined) after = await without(shadow, after, change);
    if (after === undefined) reversal.clashes.push(path);
    else if (!isSameVersion(before, after)) reversal.writes.push({ path, before, after });
  }
  const targets = new Map(reversal.writes.map(({ path, after }) => [path, after]));
  for (const { path, after } of reversal.writes)
    if (after && isBlocked(shadow.root, path, targets)) reversal.clashes.push(path);
  return reversal;
}

function removeFile(root: string, path: string): void {
  rmSync(join(root, path), { force: true });
  for (const parent of parentsOf(path)) {
    if (readdirSync(join(root, parent)).length > 0) return;
    rmdirSync(join(root, parent));
  }
}

function removeEmptyFolders(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  rmdirSync(folder);
}

/** By a rename, so that a file is never half written and a link is replaced, not followed. */
function writeFile(file: string, { mode }: Version, content: Buffer): void {
  const old = statOf(file);
  if (old?.isDirectory()) removeEmptyFolders(file);
  mkdirSync(dirname(file), { recursive: true });
  const temporary = join(dirname(file), TEMPORARY_NAME);
  rmSync(temporary, { force: true });
  if (mode === LINK_MODE) symlinkSync(content, temporary);
  else {
    const isExecutable = mode === EXECUTABLE_MODE;
    writeFileSync(temporary, content, { mode: isExecutable ? 0o777 : 0o666, flush: true });
    // Git knows only whether a file is executable, so a private file stays private this way.
    if (old?.isFile()) chmodSync(temporary, (old.mode & 0o666) | (isExecutable ? (old.mode & 0o444) >> 2 : 0));
  }
  renameSync(temporary, file);
}

/** `contents` has every version that is to be written. */
export function writeFiles(root: string, writes: readonly FileChange[], contents: ReadonlyMap<string, Buffer>): void {
  for (const { path, after } of writes) if (!after) removeFile(root, path);
  for (const { path, after } of writes) if (after) writeFile(join(root, path), after, contents.get(after.id) as Buffer);
}

// Tells the files that hold only a run's work from those that hold any of the user's.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RecordedChange } from './checkpoints.ts';
import { CAPS, statOf } from './snapshot.ts';
import { git } from './uncommitted.ts';

/** Contents' ids, by path. */
type Versions = Map<string, Set<string>>;

/** `100644 blob ID<tab>PATH` from ls-tree, and `100644 ID 0<tab>PATH` from ls-files. */
const GIT_ENTRY = / ([0-9a-f]{40,})[^\t]*\t(.*)/s;

function add(versions: Versions, path: string, id: string): void {
  versions.set(path, (versions.get(path) ?? new Set<string>()).add(id));
}

async function listedByGit(root: string, args: string[]): Promise<Versions> {
  const versions: Versions = new Map();
  for (const line of existsSync(join(root, '.git')) ? await git(root, args) : []) {
    const [, id = '', path = ''] = GIT_ENTRY.exec(line) ?? [];
    add(versions, path, id);
  }
  return versions;
}

/** Adds each content that the run made from nothing, or from one that is there already. */
function addOwnVersions(expendable: Versions, records: readonly RecordedChange[][]): void {
  const usersContents = new Set<string>();
  for (const record of records) {
    const isUsers = ({ path, from = path, before }: RecordedChange): boolean =>
      before !== null && !expendable.get(from)?.has(before.id);
    const ofUser = record.filter(isUsers);
    for (const { before } of ofUser) usersContents.add(before?.id ?? '');
    // A call that changed the user's work may have moved it into any file.
    if (ofUser.length > 0) continue;
    for (const { path, after, isWritten } of record) if (after && isWritten) add(expendable, path, after.id);
  }
  // A copy of the user's work may be the last one.
  for (const ids of expendable.values()) for (const id of ids) if (usersContents.has(id)) ids.delete(id);
}

function blobId(content: Buffer): string {
  const hash = process.getBuiltinModule('node:crypto').createHash('sha1');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex');
}

/** `records` are the run's calls, oldest first. `paths` are relative to `root`, and a folder stands for all in it. */
export async function holdsOnlyOwnWork(
  root: string,
  records: readonly RecordedChange[][],
  paths: readonly string[],
): Promise<boolean> {
  if (records.length === 0) return false;
  const [expendable, staged] = await Promise.all([
    // A repository with no commit has no HEAD.
    listedByGit(root, ['ls-tree', '-rz', 'HEAD']).catch((): Versions => new Map()),
    listedByGit(root, ['ls-files', '-sz']),
  ]);
  addOwnVersions(expendable, records);
  const isOwn = (path: string): boolean => {
    const stat = statOf(join(root, path));
    if (stat?.isDirectory()) return readdirSync(join(root, path)).every((name) => isOwn(`${path}/${name}`));
    if (!stat?.isFile() || stat.size > CAPS.fileBytes) return false;
    const ids = [blobId(readFileSync(join(root, path))), ...(staged.get(path) ?? [])];
    return ids.every((id) => expendable.get(path)?.has(id));
  };
  return paths.every(isOwn);
}

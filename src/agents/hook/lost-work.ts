// Keeps a hazard about uncommitted work only if something would really be lost, and says what.
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { Discard, Hazard } from '../../shell/analysis.ts';
import { pathWithin, withSlashes } from '../../shell/core/paths.ts';
import { covers, isBuildOutput, isGenerated } from '../../shell/core/places.ts';
import { changedFiles, deletionOf, otherFiles, stashes } from '../../workspace/uncommitted.ts';

const MOST_LISTED = 20;

async function lostFiles({ what, folder, paths }: Discard, root: string, target?: string): Promise<string[]> {
  const shown = (path: string): string => withSlashes(relative(root, path)) || '.';
  const tracked = ['changes', 'unstaged', 'files'].includes(what);
  const [changed, untracked, ignored] = await Promise.all([
    tracked ? changedFiles(folder, paths, what === 'unstaged') : [],
    ['untracked', 'unversioned', 'files'].includes(what) ? otherFiles(folder, paths, false) : [],
    ['ignored', 'unversioned', 'files'].includes(what) ? otherFiles(folder, paths, true) : [],
  ]);
  // Git names an ignored folder even for a path deep inside it.
  const narrowed = ignored.map((path) => (target && pathWithin(withSlashes(path), target) ? target : path));
  return [
    ...changed.map(shown),
    ...untracked.map(shown).filter((path) => !isGenerated(path)),
    ...narrowed.map(shown).filter((path) => !isBuildOutput(path)),
  ];
}

async function lostByDeleting(path: string, root: string): Promise<string[]> {
  const deletion = deletionOf(path);
  if (!deletion) return [];
  const { folder, pathspecs, existing } = deletion;
  // A repository inside the project has its own history, which the outer one does not hold.
  const isRepository = existing.length > 0 && existsSync(`${path}/.git`);
  if (isRepository && path === root) return lostFiles({ what: 'files', folder: root, paths: [] }, root);
  if (pathspecs && !isRepository) return lostFiles({ what: 'files', folder, paths: pathspecs }, root, path);
  return existing
    .map(withSlashes)
    .filter(
      (each) =>
        path.includes('**') || covers(each, path) || covers(path.split('/', each.split('/').length).join('/'), each),
    )
    .map((each) => withSlashes(relative(root, each)) || '.')
    .filter((each) => !isBuildOutput(each));
}

/** Relative to `root`. It may name a folder for all that is in it. */
export async function lostBy(discard: Discard, root: string): Promise<string[]> {
  if (!existsSync(root)) throw new Error('the project is not on this machine');
  if (discard.what === 'stash') return stashes(discard.folder, discard.paths);
  if (discard.what !== 'files') return lostFiles(discard, root);
  const lost: string[][] = [];
  for (const path of discard.paths) lost.push(await lostByDeleting(path, root));
  return lost.flat();
}

/** Where git cannot tell, the hazard stays, with no list. */
export async function withLostWork(hazards: Hazard[], root: string): Promise<Hazard[]> {
  const kept: Hazard[] = [];
  for (const hazard of hazards) {
    const { discard } = hazard;
    const all = discard && (await lostBy(discard, withSlashes(root)).catch(() => undefined));
    const lost = all && [...new Set(all)];
    if (!lost) kept.push(hazard);
    else if (lost.length > MOST_LISTED)
      kept.push({ ...hazard, lost: [...lost.slice(0, MOST_LISTED), `and ${lost.length - MOST_LISTED} more`] });
    else if (lost.length > 0) kept.push({ ...hazard, lost });
  }
  return kept;
}

// Paths as text, with `/`. They are absolute where the line's folder is known, and otherwise relative to the project.

/** `/etc`, `C:/Users`, or `~` where the home folder is not known. */
const ROOTED = /^(?:\/|[a-z]:(?:\/|$)|~)/i;
const DRIVE = /^[a-z]:/i;

export const isAbsolute = (path: string): boolean => ROOTED.test(path);
export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const withSlashes = (path: string): string => path.replaceAll('\\', '/');

function normalised(path: string): string {
  const parts: string[] = [];
  const isRooted = path.startsWith('/');
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..' && parts.at(-1) !== '~') parts.pop();
    else if (part !== '' && part !== '.' && !(part === '..' && isRooted)) parts.push(part);
  }
  return isRooted ? `/${parts.join('/')}` : parts.join('/') || '.';
}

/** Undefined for a relative path in a folder that is not known. */
export function resolvePath(folder: string | undefined, path: string): string | undefined {
  if (DRIVE.test(path)) return normalised(withSlashes(path));
  if (isAbsolute(path)) return normalised(path);
  return folder === undefined ? undefined : normalised(`${folder}/${path}`);
}

export const parentOf = (path: string): string => normalised(`${path}/..`);

/** The path from `folder` on: empty for the folder itself, undefined for a path outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  if (folder === '.') return isAbsolute(path) || path.split('/', 1)[0] === '..' ? undefined : path === '.' ? '' : path;
  const [base, full] = DRIVE.test(folder) ? [folder.toLowerCase(), path.toLowerCase()] : [folder, path];
  if (base === full) return '';
  const prefix = base === '/' ? base : `${base}/`;
  return full.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

/** Whether a name fits a pattern with `*` and `?`. */
export function fitsGlob(pattern: string, name: string): boolean {
  let [at, position, star, resume] = [0, 0, -1, 0];
  while (position < name.length) {
    if (pattern[at] === '*') [star, resume] = [at++, position];
    else if (pattern[at] === '?' || pattern[at] === name[position]) [at, position] = [at + 1, position + 1];
    else if (star === -1) return false;
    else [at, position] = [star + 1, ++resume];
  }
  while (pattern[at] === '*') at++;
  return at === pattern.length;
}

// What differs between two snapshots, file by file.
import { isUtf8 } from 'node:buffer';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { asInput, LINK_MODE, namesIn, type Shadow, type Version } from './shadow.ts';
import type { Snapshot } from './snapshot.ts';

export interface FileChange {
  path: string;
  /** Its earlier path, if it was renamed. */
  from?: string;
  before: Version | null;
  after: Version | null;
}

export interface FileDiff extends FileChange {
  additions: number;
  deletions: number;
  isBinary: boolean;
  /** The hunks, or git's binary patch from its `index` line on. Absent if it is too large, or text but not UTF-8. */
  patch?: string;
}

const MOST_PATCH_OUTPUT = 32 * 2 ** 20;
const IGNORE_FILE = /(?:^|\/)\.gitignore$/;

/** A rename as its two halves. */
export function byPath({ path, from, before, after }: FileChange): FileChange[] {
  if (from === undefined) return [{ path, before, after }];
  return [
    { path: from, before, after: null },
    { path, before: null, after },
  ];
}

/** `section` is one file's part of git's output, with a character for each byte. */
function withPatch(change: FileChange, section: string | undefined): FileDiff {
  const isBinary = section?.includes('\nGIT binary patch\n') ?? false;
  const start = section?.indexOf(isBinary ? '\nindex ' : '\n@@ ') ?? -1;
  const body = start === -1 ? '' : (section?.slice(start + 1) ?? '');
  const count = (sign: string): number => (isBinary ? 0 : body.split(`\n${sign}`).length - 1);
  const bytes = Buffer.from(body, 'latin1');
  const patch = section !== undefined && isUtf8(bytes) ? bytes.toString() : undefined;
  return { ...change, additions: count('+'), deletions: count('-'), isBinary, patch };
}

function parse(output: Buffer): FileDiff[] {
  const changes: FileChange[] = [];
  let at = 0;
  const field = (): string => {
    const start = at;
    at = output.indexOf(0, start) + 1;
    return output.toString('utf8', start, at - 1);
  };
  // Each entry is `:100644 100755 OLD NEW STATUS`, then one path, or two for a rename.
  while (output[at] === ':'.charCodeAt(0)) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = field().slice(1).split(' ');
    const before = status === 'A' ? null : { mode: oldMode, id: oldId };
    const after = status === 'D' ? null : { mode: newMode, id: newId };
    const path = field();
    if (status.startsWith('R')) changes.push({ from: path, path: field(), before, after });
    // Git's patch shows a file that became a link as deleted and added.
    else if (status === 'T') changes.push({ path, before, after: null }, { path, before: null, after });
    else changes.push({ path, before, after });
  }
  const sections = `\n${output.toString('latin1', at + 1)}`.split(/(?<=\n)diff --git /).slice(1);
  return changes.map((change, index) => withPatch(change, sections[index]));
}

async function diffTrees(shadow: Shadow, before: string, after: string): Promise<FileDiff[]> {
  if (before === after) return [];
  const args = ['diff-tree', '-r', '-z', '-M', '--raw', before, after];
  const output = await shadow
    .git([...args, '--binary', '--full-index'], { mostOutput: MOST_PATCH_OUTPUT })
    .catch((error) => (error instanceof RangeError ? shadow.git(args) : Promise.reject(error)));
  return parse(output);
}

/** The versions of a tree's files, by path. */
export async function filesOf(shadow: Shadow, tree: string): Promise<Map<string, Version>> {
  const entries = namesIn(await shadow.git(['ls-tree', '-r', '-z', tree]));
  return new Map(
    entries.map((entry) => {
      const [mode = '', , id = ''] = entry.slice(0, entry.indexOf('\t')).split(' ');
      return [entry.slice(entry.indexOf('\t') + 1), { mode, id }];
    }),
  );
}

/** Those of the paths that the snapshot's rules ignored. They may have been there, unseen. */
async function ignoredAt(shadow: Shadow, { tree, excludes }: Snapshot, paths: string[]): Promise<string[]> {
  const rules = [...(await filesOf(shadow, tree))].filter(
    ([path, { mode }]) => IGNORE_FILE.test(path) && mode !== LINK_MODE,
  );
  const contents = await shadow.contents(rules.map(([, { id }]) => id));
  shadow.remove('rules');
  shadow.writeText('rules/excludes', excludes);
  mkdirSync(shadow.path('rules/tree'));
  for (const [path, { id }] of rules) {
    mkdirSync(dirname(shadow.path('rules/tree', path)), { recursive: true });
    writeFileSync(shadow.path('rules/tree', path), contents.get(id) ?? '');
  }
  const output = await shadow.git(
    ['-c', `core.excludesFile=${shadow.path('rules/excludes')}`, 'check-ignore', '--no-index', '-z', '--stdin'],
    // The prefix keeps a name that starts with a colon from being read as a pathspec.
    {
      env: { GIT_WORK_TREE: shadow.path('rules/tree') },
      input: asInput(paths.map((path) => `./${path}`)),
      accepts: [1],
    },
  );
  shadow.remove('rules');
  return namesIn(output).map((path) => path.slice(2));
}

export interface Difference {
  files: FileDiff[];
  /** Files that changed, or may have, and that one of the snapshots lacks. */
  uncovered: string[];
}

/** With `only`, changes to other paths are left out. */
export async function compare(
  shadow: Shadow,
  before: Snapshot,
  after: Snapshot,
  only?: readonly string[],
): Promise<Difference> {
  const files = await diffTrees(shadow, before.tree, after.tree);
  const halves = files.flatMap(byPath);
  const skipped = Object.keys({ ...before.skipped, ...after.skipped });
  const uncovered = new Set(skipped.filter((path) => before.skipped[path] !== after.skipped[path]));
  const nested = skipped.filter((path) => path.endsWith('/') && path in before.skipped);
  const created = halves.filter((half) => !half.before).map(({ path }) => path);
  const haveRulesChanged = before.excludes !== after.excludes || halves.some(({ path }) => IGNORE_FILE.test(path));
  if (haveRulesChanged && created.length > 0)
    for (const path of await ignoredAt(shadow, before, created)) uncovered.add(path);
  const isMeant = (path: string): boolean => only?.includes(path) ?? true;
  const leftOut = halves.filter(
    ({ path }) => !isMeant(path) || uncovered.has(path) || nested.some((folder) => path.startsWith(folder)),
  );
  const reverted = leftOut.map((half) => [half.path, half.before] as const);
  return {
    files:
      leftOut.length > 0 ? await diffTrees(shadow, before.tree, await shadow.treeWith(after.tree, reverted)) : files,
    uncovered: [...uncovered].filter(isMeant),
  };
}

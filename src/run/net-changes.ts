// Adds calls' changes up to one change for each file, and writes those as a patch.
import { type FilePatch, type FileVersion, kindOf, type LineCounts, type Withheld } from '../plan/api/changes.ts';
import { joinPatches } from './hunks.ts';

export interface NetChange<Source> extends LineCounts, Pick<FilePatch, 'path' | 'from' | 'before' | 'after'> {
  /** Several where something else changed the file in between, or where patches cannot be joined. */
  parts: FilePatch[];
  sources: Source[];
}

const LINK_MODE = '120000';

export const WHY_WITHHELD: Record<Withheld, string> = {
  secret: 'It looks like a secret, so its content is not stored.',
  large: 'The change is too large to store, or is not in UTF-8.',
  private: "The agent's machine sends no code to this server.",
  unshared: 'This record was made without its code.',
};

const isSame = (a: FileVersion | null, b: FileVersion | null): boolean => a?.id === b?.id && a?.mode === b?.mode;

export function totalOf(counts: readonly LineCounts[]): LineCounts {
  return {
    additions: counts.reduce((sum, { additions }) => sum + additions, 0),
    deletions: counts.reduce((sum, { deletions }) => sum + deletions, 0),
  };
}

function spanOf(chain: readonly FilePatch[]): Pick<FilePatch, 'path' | 'from' | 'before' | 'after'> {
  const [first, last] = [chain[0], chain.at(-1)] as [FilePatch, FilePatch];
  const [from, before, after] = [first.from ?? first.path, first.before, last.after];
  const path = after ? last.path : from;
  return { path, from: before && from !== path ? from : undefined, before, after };
}

function canJoin(chain: readonly FilePatch[], next: FilePatch): boolean {
  const { before, after } = spanOf(chain);
  if (!isSame(after, next.before)) return false;
  const changesType = before && next.after && (before.mode === LINK_MODE) !== (next.after.mode === LINK_MODE);
  const edits = [...chain, next].filter(({ patch }) => patch !== '');
  return !changesType && (edits.length < 2 || !edits.some(({ isBinary, withheld }) => isBinary && !withheld));
}

function joined(chain: readonly FilePatch[]): FilePatch {
  const edits = chain.filter(({ patch }) => patch !== '');
  const span = spanOf(chain);
  if (edits.length < 2) return { ...((edits[0] ?? chain[0]) as FilePatch), ...span };
  const { withheld } = edits.find((edit) => edit.withheld) ?? {};
  if (withheld) return { ...span, ...totalOf(edits), isBinary: edits.some(({ isBinary }) => isBinary), withheld };
  return { ...span, isBinary: false, ...joinPatches(edits.map(({ patch }) => patch ?? '')) };
}

const changesNothing = ({ from, before, after }: Pick<FilePatch, 'from' | 'before' | 'after'>): boolean =>
  from === undefined && isSame(before, after);

/** `changes` come oldest first. A file that ends as it began is left out. */
export function netChanges<Source extends { file: FilePatch }>(changes: readonly Source[]): NetChange<Source>[] {
  const histories: { chains: FilePatch[][]; sources: Source[] }[] = [];
  const byPath = new Map<string, (typeof histories)[number]>();
  for (const source of changes) {
    const { file } = source;
    const history = byPath.get(file.from ?? file.path) ?? { chains: [], sources: [] };
    const chain = history.chains.at(-1);
    if (!chain) histories.push(history);
    if (chain && canJoin(chain, file)) chain.push(file);
    else history.chains.push([file]);
    history.sources.push(source);
    byPath.delete(file.from ?? file.path);
    byPath.set(file.path, history);
  }
  return histories
    .flatMap(({ chains, sources }) => {
      const parts = chains.map(joined).filter((part) => !changesNothing(part));
      const span = parts.length > 0 && spanOf(parts);
      return span && (span.before || span.after) ? { ...span, ...totalOf(parts), parts, sources } : [];
    })
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
}

const PLAIN_NAME = /^[^\p{Cc}\s"\\]*$/u;

/** As git quotes a name: in double quotes, with octal escapes. */
function quoted(name: string): string {
  if (PLAIN_NAME.test(name)) return name;
  const escaped = (character: string): string =>
    [...new TextEncoder().encode(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `"${name.replace(/[\p{Cc}"\\]/gu, escaped)}"`;
}

function writePart({ path, from, before, after, patch, isBinary }: FilePatch): string {
  const [oldName, newName] = [quoted(`a/${from ?? path}`), quoted(`b/${path}`)];
  const header = [
    `diff --git ${oldName} ${newName}`,
    !before && `new file mode ${after?.mode}`,
    !after && `deleted file mode ${before?.mode}`,
    before && after && before.mode !== after.mode && `old mode ${before.mode}\nnew mode ${after.mode}`,
    from !== undefined && `rename from ${quoted(from)}\nrename to ${quoted(path)}`,
    patch && !isBinary && `--- ${before ? oldName : '/dev/null'}\n+++ ${after ? newName : '/dev/null'}`,
  ];
  return `${header.filter(Boolean).join('\n')}\n${patch}`;
}

/** Undefined if one patch can hold the file's change. */
export function whyLeftOut({ parts, after }: NetChange<unknown>): string | undefined {
  const withheld = parts.find((part) => part.withheld)?.withheld;
  // `git apply` removes files before it writes any, so an earlier part would bring the old file back.
  const isRemovedLater = parts.length > 1 && (!after || parts.slice(1).some(({ from }) => from !== undefined));
  if (withheld) return WHY_WITHHELD[withheld];
  return isRemovedLater ? 'It was deleted or renamed after changes that cannot be joined.' : undefined;
}

/** A file that is left out is named in a comment, which `git apply` passes over. */
export function writePatch(files: readonly NetChange<unknown>[]): string {
  const comments = files.filter(whyLeftOut).map((file) => `# ${quoted(file.path)} is left out. ${whyLeftOut(file)}\n`);
  // A path is given up before another file takes it.
  const rank = (file: NetChange<unknown>): number => ['deleted', 'renamed', 'modified', 'added'].indexOf(kindOf(file));
  const shown = files.filter((file) => !whyLeftOut(file)).sort((a, b) => rank(a) - rank(b));
  return [...comments, ...shown.flatMap(({ parts }) => parts.map(writePart))].join('');
}

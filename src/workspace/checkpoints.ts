// One plan's checkpoints in one project: what each changing call did, and taking that back.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { planReversal, writeFiles } from './restore.ts';
import { readIfThere, Shadow } from './shadow.ts';
import { CAPS, type Caps, type Snapshot, statOf, takeSnapshot, trackedButIgnored, within } from './snapshot.ts';
import { byPath, compare, type Difference, type FileChange } from './tree-diff.ts';

export interface CheckpointOptions {
  /** Holds a shadow repository for each project. */
  folder: string;
  /** Other folders that are never taken. */
  leftOut?: readonly string[];
  caps?: Partial<Caps>;
}

export interface CallUnderWay {
  /** Whose turn it is in. */
  session: string;
  /** Names a sub-agent. */
  worker?: string;
  /** The same when it ends. */
  id: string;
  /** For a plain edit: its files, as absolute paths. Whatever else changes meanwhile is not its doing. */
  edits?: readonly string[];
}

interface OpenCall {
  plan: string;
  session: string;
  worker: string | null;
  only?: string[];
  /** A snapshot, or why there is none. */
  before: Snapshot | string;
  overlaps?: boolean;
}

export interface CallChanges extends Difference {
  /** Names the record. Later ones sort after earlier ones. */
  id: string;
  /** Another call ran meanwhile, and may have made some of these changes. */
  overlaps: boolean;
  /** For a plain edit: the files that it named. */
  named?: string[];
}

export interface RecordedChange extends FileChange {
  /** This call alone wrote its content, and did not move it there from somewhere that checkpoints do not see. */
  isWritten?: boolean;
}

export type UndoOutcome =
  | { state: 'done'; paths: string[] }
  | { state: 'clash'; paths: string[] }
  /** A call is running. */
  | { state: 'pending' };

export const SLOW_MS = 5 * 60_000;
/** A call whose result never came no longer counts as running after this. */
const ABANDONED_MS = 30 * 60_000;
/** As `000012-k3j9x0`. */
const CALL_RECORD = /^\d{6}-\w+$/;
const SAFE_NAME = /^[\w-]{1,64}$/;

export function safeName(name: string): string {
  if (!SAFE_NAME.test(name)) throw new Error(`"${name}" cannot name a checkpoint.`);
  return name;
}

export function listed(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** 64-bit FNV-1a, for a file's name. Loading Node's cryptography would slow every call. */
function nameFor(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

export function shadowsIn(folder: string): Shadow[] {
  return listed(folder).flatMap((name) => {
    const root = readIfThere(join(folder, name, 'root'));
    return root === undefined ? [] : new Shadow(join(folder, name), root);
  });
}

export class Checkpoints {
  private readonly shadow: Shadow;
  private readonly options: CheckpointOptions;
  private readonly caps: Caps;

  constructor(root: string, options: CheckpointOptions) {
    this.shadow = new Shadow(join(options.folder, nameFor(root)), root);
    this.options = options;
    this.caps = { ...CAPS, ...options.caps };
  }

  /** Those of the project in which this record was made, if that was on this machine. */
  static holding(plan: string, record: string, options: CheckpointOptions): Checkpoints | undefined {
    const name = `plans/${safeName(plan)}/${safeName(record)}`;
    const shadow = shadowsIn(options.folder).find((one) => existsSync(one.path(name)));
    return shadow && new Checkpoints(shadow.root, options);
  }

  get root(): string {
    return this.shadow.root;
  }

  /** Known only on this machine. Hashed with it, a content's id says nothing about the content. */
  get salt(): string {
    return readIfThere(this.shadow.path('salt')) ?? '';
  }

  knows(plan: string): boolean {
    return existsSync(this.shadow.path('plans', safeName(plan)));
  }

  /** Takes the first, slow snapshot, so that calls need only add to it. */
  async prepare(plan: string): Promise<void> {
    await this.shadow.locked(SLOW_MS, () => this.snapshot(plan));
  }

  /** If it throws, `end` gives the same reason. */
  async begin(plan: string, { session, worker, id, edits }: CallUnderWay): Promise<void> {
    const { shadow } = this;
    const real = (path: string): string[] => (existsSync(path) ? [realpathSync.native(path)] : []);
    const inProject = (path: string): string[] =>
      [
        within(shadow.root, path),
        ...real(path).map((target) => within(realpathSync.native(shadow.root), target)),
      ].flatMap((inner) => inner || []);
    const call = { plan, session, worker: worker ?? null, only: edits && [...new Set(edits.flatMap(inProject))] };
    const name = `open/${nameFor(`${session} ${id}`)}`;
    try {
      await shadow.locked(this.caps.callMs, async () =>
        shadow.write(name, { ...call, before: await this.snapshot(plan) }),
      );
    } catch (error) {
      shadow.write(name, { ...call, before: (error as Error).message });
      throw error;
    }
  }

  /** Undefined for a call that did not begin here. Throws, saying why, if its changes cannot be known. */
  async end({ session, id }: CallUnderWay): Promise<CallChanges | undefined> {
    const { shadow } = this;
    const name = `open/${nameFor(`${session} ${id}`)}`;
    if (!existsSync(shadow.path(name))) return undefined;
    try {
      const { before } = shadow.read<OpenCall>(name) as OpenCall;
      if (typeof before === 'string') throw new Error(before);
      return await shadow.locked(this.caps.callMs, () => this.record(name));
    } finally {
      shadow.remove(name);
    }
  }

  /** A turn has ended, so its calls whose results never came are not running. Null is the agent itself. */
  endTurn(session: string, worker?: string | null): void {
    for (const [name, call] of this.openCalls())
      if (call.session === session && (worker === undefined || call.worker === worker)) this.shadow.remove(name);
  }

  /** What a call, or an undo, changed. */
  changesOf(plan: string, record: string): FileChange[] {
    const files = this.shadow.read<FileChange[]>(`plans/${safeName(plan)}/${safeName(record)}`);
    if (!files) throw new Error('Its checkpoint is no longer on this machine.');
    return files;
  }

  /** What each of the plan's calls changed, oldest first. */
  callRecords(plan: string): RecordedChange[][] {
    const names = listed(this.shadow.path('plans', safeName(plan))).filter((name) => CALL_RECORD.test(name));
    return names.sort().map((name) => this.changesOf(plan, name));
  }

  /**
   * Takes back changes, given oldest first, and records what it writes under `id`, so that this can be taken back too.
   * On a clash it writes nothing. After a kill, the same call finishes the work.
   */
  undo(plan: string, id: string, changes: readonly FileChange[], isDryRun = false): Promise<UndoOutcome> {
    const { shadow } = this;
    const name = `plans/${safeName(plan)}/${safeName(id)}`;
    return shadow.locked(SLOW_MS, async () => {
      const begun = shadow.read<FileChange[]>(name);
      if (begun && existsSync(shadow.path(`${name}.done`)))
        return { state: 'done', paths: begun.map(({ path }) => path) };
      if (this.openCalls().length > 0) return { state: 'pending' };
      const wanted = begun?.map(({ path, before, after }) => ({ path, before: after, after: before })) ?? changes;
      const now = await this.snapshot(
        plan,
        wanted.flatMap(byPath).map(({ path }) => path),
      );
      const { writes, clashes } = await planReversal(shadow, now, wanted);
      if (clashes.length > 0) return { state: 'clash', paths: clashes };
      const ids = writes.flatMap(({ after }) => after?.id ?? []);
      const contents = await shadow.contents(ids);
      if (!isDryRun) {
        for (const kept of ids) shadow.keep(plan, kept);
        if (!begun) shadow.write(name, writes);
        writeFiles(shadow.root, writes, contents);
        shadow.writeText(`${name}.done`, '');
      }
      return { state: 'done', paths: (begun ?? writes).map(({ path }) => path) };
    });
  }

  private async snapshot(plan: string, include: string[] = []): Promise<Snapshot> {
    const { shadow, options } = this;
    const isFirst = !this.knows(plan);
    const snapshot = await takeSnapshot(shadow, {
      caps: this.caps,
      leftOut: [options.folder, ...(options.leftOut ?? [])],
      include: isFirst ? [...include, ...(await trackedButIgnored(shadow))] : include,
    });
    if (isFirst) shadow.writeText(`plans/${plan}/.begun`, '');
    shadow.keep(plan, snapshot.tree);
    return snapshot;
  }

  private openCalls(): [string, OpenCall][] {
    const { shadow } = this;
    return listed(shadow.path('open')).flatMap((file): [string, OpenCall][] => {
      const name = `open/${file}`;
      const began = statSync(shadow.path(name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      const call = began > Date.now() - ABANDONED_MS && shadow.read<OpenCall>(name);
      return call ? [[name, call]] : [];
    });
  }

  private async record(name: string): Promise<CallChanges> {
    const { shadow } = this;
    const call = shadow.read<OpenCall>(name) as OpenCall;
    const { plan, only } = call;
    const began = statSync(shadow.path(name)).mtimeMs;
    const difference = await compare(shadow, call.before as Snapshot, await this.snapshot(plan), only);
    const halves = difference.files.flatMap(byPath);
    let overlaps = call.overlaps ?? false;
    for (const [otherName, other] of this.openCalls()) {
      const isShared = halves.some(({ path }) => other.only?.includes(path) ?? true);
      if (otherName === name || !isShared || typeof other.before === 'string') continue;
      // The other call is not to report the same changes again.
      const tree = await shadow.treeWith(
        other.before.tree,
        halves.map(({ path, after }) => [path, after]),
      );
      shadow.keep(other.plan, tree);
      shadow.write(otherName, { ...other, before: { ...other.before, tree }, overlaps: other.overlaps || !only });
      overlaps ||= !only;
    }
    // Two calls can end in one millisecond, and a clock can go back.
    const number = (shadow.read<number>(`plans/${plan}/.count`) ?? 0) + 1;
    const id = `${String(number).padStart(6, '0')}-${Math.random().toString(36).slice(2, 8)}`;
    const isWritten = (path: string): boolean => !overlaps && (statOf(join(shadow.root, path))?.mtimeMs ?? 0) >= began;
    if (halves.length > 0) {
      shadow.write(`plans/${plan}/.count`, number);
      shadow.write(
        `plans/${plan}/${id}`,
        difference.files.map(({ path, from, before, after }) => ({
          path,
          from,
          before,
          after,
          isWritten: isWritten(path),
        })),
      );
    }
    return { ...difference, id, overlaps, named: only };
  }
}

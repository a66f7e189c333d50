// A git repository in Planhold's own folder, whose work tree is a project. It never touches the project's own `.git`.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file's content and git's mode for it. */
export interface Version {
  mode: string;
  id: string;
}

export const LINK_MODE = '120000';
export const EXECUTABLE_MODE = '100755';

const MOST_OUTPUT = 256 * 1024 * 1024;
const LOCK_POLL_MS = 10;
/** Longer than any holder works, in case its process id has been used again. */
const LOCK_EXPIRES_MS = 10 * 60_000;
const CONFIG = `[core]
repositoryformatversion = 0
filemode = ${process.platform !== 'win32'}
symlinks = true
excludesFile = /dev/null
attributesFile = /dev/null
hooksPath = /dev/null
[gc]
auto = 0
`;
/** Bytes are stored as they are, whatever the project's `.gitattributes` asks for. */
const ATTRIBUTES = '* -text -eol -filter -ident -working-tree-encoding !diff\n';

export class OutOfTime extends Error {}

export interface GitOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  /** Exit statuses that are answers, besides 0. */
  accepts?: number[];
  mostOutput?: number;
}

export function isSameVersion(a: Version | null, b: Version | null): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}

export function namesIn(output: Buffer): string[] {
  return output.toString().split('\0').filter(Boolean);
}

export function asInput(names: readonly string[]): string {
  return names.map((name) => `${name}\0`).join('');
}

export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export class Shadow {
  readonly folder: string;
  readonly root: string;
  private deadline = 0;

  constructor(folder: string, root: string) {
    this.folder = folder;
    this.root = root;
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  read<Value>(name: string): Value | undefined {
    const text = readIfThere(this.path(name));
    return text === undefined ? undefined : JSON.parse(text);
  }

  write(name: string, value: unknown): void {
    this.writeText(name, JSON.stringify(value));
  }

  writeText(name: string, text: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true, mode: 0o700 });
    const temporary = this.path(`next-${process.pid}`);
    writeFileSync(temporary, text);
    renameSync(temporary, this.path(name));
  }

  remove(name: string): void {
    rmSync(this.path(name), { recursive: true, force: true });
  }

  /** Pruning keeps only the objects that a ref leads to. */
  keep(plan: string, id: string): void {
    const ref = `refs/plans/${plan}/${id}`;
    if (!existsSync(this.path(ref))) this.writeText(ref, `${id}\n`);
  }

  /** Runs git with none of the user's settings, and with no repository named unless `env` does. */
  plainGit(args: string[], { input, env, accepts = [], mostOutput }: GitOptions = {}): Promise<Buffer> {
    const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name));
    const isolated = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1', LC_ALL: 'C' };
    const options = {
      cwd: env?.GIT_WORK_TREE ?? this.root,
      env: { ...Object.fromEntries(inherited), ...isolated, ...env },
      encoding: 'buffer' as const,
      timeout: Math.max(1, this.deadline - Date.now()),
      maxBuffer: mostOutput ?? MOST_OUTPUT,
      windowsHide: true,
    };
    return new Promise((done, fail) => {
      const child = process.getBuiltinModule('node:child_process').execFile('git', args, options, (error, out, err) => {
        if (!error || accepts.includes(error.code as number)) done(out);
        else if (error instanceof RangeError) fail(error);
        else if (error.killed) fail(new OutOfTime('Reading the project took too long.'));
        else if (error.code === 'ENOENT') fail(new Error('Git is not installed, or the project folder is gone.'));
        else fail(Object.assign(new Error(`Git failed: ${err.toString().trim().slice(0, 300)}`), { code: error.code }));
      });
      // A git that ends early is reported by its exit status.
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  git(args: string[], options: GitOptions = {}): Promise<Buffer> {
    return this.plainGit(args, { ...options, env: { GIT_DIR: this.folder, GIT_WORK_TREE: this.root, ...options.env } });
  }

  async objectId(args: string[], options?: GitOptions): Promise<string> {
    return (await this.git(args, options)).toString().trim();
  }

  /** Throws if any of them is lost. */
  async contents(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const wanted = [...new Set(ids)];
    const output = await this.git(['cat-file', '--batch'], { input: wanted.map((id) => `${id}\n`).join('') });
    const contents = new Map<string, Buffer>();
    let at = 0;
    for (const id of wanted) {
      const start = output.indexOf('\n', at) + 1;
      const [, type, size] = output.toString('utf8', at, start - 1).split(' ');
      if (type !== 'blob') throw new Error('A checkpoint has been lost.');
      contents.set(id, output.subarray(start, start + Number(size)));
      at = start + Number(size) + 1;
    }
    return contents;
  }

  /** The tree `base` with these files set, or removed where null. */
  async treeWith(base: string, files: readonly (readonly [string, Version | null])[]): Promise<string> {
    const env = { GIT_INDEX_FILE: this.path('scratch-index') };
    const entries = files
      .toSorted(([, a], [, b]) => Number(a !== null) - Number(b !== null))
      .map(([path, version]) => `${version?.mode ?? 0} ${version?.id ?? '0'.repeat(40)}\t${path}`);
    await this.git(['read-tree', base], { env });
    await this.git(['update-index', '-z', '--index-info'], { env, input: asInput(entries) });
    return this.objectId(['write-tree'], { env });
  }

  /** One process at a time works on a shadow repository. `ms` covers the wait and every git that `work` runs. */
  async locked<Result>(ms: number, work: () => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + ms;
    while (!this.takeLock()) {
      if (Date.now() > deadline) throw new OutOfTime('Another checkpoint of the project was still being taken.');
      await new Promise((resolve) => setTimeout(resolve, LOCK_POLL_MS));
    }
    this.deadline = deadline;
    try {
      if (!existsSync(this.path('root'))) this.create();
      // Only a killed git can have left these.
      for (const name of ['index.lock', 'scratch-index.lock']) this.remove(name);
      return await work();
    } finally {
      this.remove('lock');
    }
  }

  private takeLock(): boolean {
    const lock = this.path('lock');
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const pid = Number(readIfThere(lock));
    const age = Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    // A lock is empty for a moment after it is made.
    const isDead = pid ? age > LOCK_EXPIRES_MS || !isAlive(pid) : age > 2000;
    if (isDead && Number(readIfThere(lock)) === pid) this.remove('lock');
    return false;
  }

  private create(): void {
    for (const name of ['objects', 'refs']) mkdirSync(this.path(name), { recursive: true });
    this.writeText('HEAD', 'ref: refs/heads/none\n');
    this.writeText('config', CONFIG);
    this.writeText('info/attributes', ATTRIBUTES);
    this.writeText('salt', `${Math.random()}${Math.random()}`);
    this.writeText('root', this.root);
  }
}

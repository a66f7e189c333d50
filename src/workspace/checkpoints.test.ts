import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Checkpoints } from './checkpoints.ts';
import { forgetPlans, pruneOld } from './prune.ts';
import { contentsOf, testProject } from './testing/project.ts';

const pathsOf = ({ files }) => files.map(({ path }) => path);
const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\n';
afterEach(() => vi.unstubAllEnvs());

describe('taking a checkpoint', () => {
  test("needs no repository, and does not lay the user's edits to a call", async () => {
    const { call, write } = testProject({ 'a.txt': 'a\n', 'b.txt': 'b\n' });
    await call(() => {});
    write('b.txt', 'mine\n');
    const { files } = await call(() => write('a.txt', 'A\nB\n'));
    expect(files).toMatchObject([{ path: 'a.txt', additions: 2, deletions: 1, patch: '@@ -1 +1,2 @@\n-a\n+A\n+B\n' }]);
  });

  test('skips and lists a large file, which undo then never deletes', async () => {
    const { call, write } = testProject({ big: 'x'.repeat(200), small: 's' }, { caps: { fileBytes: 100 } });
    const changes = await call(() => [write('big', 'shrunk'), write('small', 'y'.repeat(200))]);
    expect([changes.files, changes.uncovered.sort()]).toEqual([[], ['big', 'small']]);
  });

  test.each([
    [{ files: 1 }, /more than 1 files/],
    [{ storeBytes: 3 }, /would take more than/],
  ])('stops at the cap %o before it stores anything, and says why', async (caps, reason) => {
    const { checkpoints, shadow } = testProject({ a: 'aa', b: 'bb' }, { caps });
    await expect(checkpoints.begin('p1', { session: 's', id: '1' })).rejects.toThrow(reason);
    await expect(checkpoints.end({ session: 's', id: '1' })).rejects.toThrow(reason);
    expect(readdirSync(shadow('objects'))).toEqual([]);
  });

  test('gives up on a git that takes too long, and leaves no lock', async () => {
    const { checkpoints, base, shadow } = testProject({ a: 'a' }, { caps: { callMs: 200 } });
    writeFileSync(join(base, 'git'), '#!/bin/sh\nexec sleep 600\n', { mode: 0o755 });
    vi.stubEnv('PATH', `${base}:${process.env.PATH}`);
    await expect(checkpoints.begin('p1', { session: 's', id: '1' })).rejects.toThrow(/took too long/);
    expect(existsSync(shadow('lock'))).toBe(false);
  });

  test('refuses the home folder and those above it, and leaves its own folder out', async () => {
    const { root, base, at, write, checkpoints } = testProject({ '.gitignore': '!*\n' });
    const inside = new Checkpoints(root, { folder: at('own [1]/checkpoints'), leftOut: [at('own [1]')] });
    await inside.begin('p1', { session: 's', id: '1' });
    write('own [1]/store.db', 'rows');
    expect((await inside.end({ session: 's', id: '1' }))?.files).toEqual([]);
    vi.stubEnv('HOME', root);
    await expect(checkpoints.prepare('p1')).rejects.toThrow(/home folder/);
    await expect(new Checkpoints(base, { folder: at('x') }).prepare('p1')).rejects.toThrow(/home folder/);
  });

  test('leaves a nested repository alone, even one with no commit, and says so', async () => {
    const { call, write, git, undo, at } = testProject({ a: '1' });
    const made = await call(() => [git('init', 'inner'), write('inner/x', 'x'), write('a', '2')]);
    expect([pathsOf(made), made.uncovered]).toEqual([['a'], ['inner/']]);
    await undo([made.id]);
    expect(existsSync(at('inner/.git/HEAD'))).toBe(true);
    expect((await call(() => rmSync(at('inner/.git'), { recursive: true }))).files).toEqual([]);
  });

  test('gives no old tree when git fails', async () => {
    const { call, write, shadow } = testProject({ a: '1' });
    const breaking = () => [write('a', '2'), writeFileSync(shadow('config'), '[broken')];
    await expect(call(breaking)).rejects.toThrow(/Git failed/);
  });

  test("clears a dead process's locks and a damaged index, and lets sessions take turns", async () => {
    const { call, write, shadow, root, folder } = testProject({ a: '1' });
    await call(() => {});
    writeFileSync(shadow('lock'), String(spawnSync(process.execPath, ['-v']).pid));
    writeFileSync(shadow('index.lock'), '');
    writeFileSync(shadow('index'), 'damaged');
    await Promise.all(['p2', 'p3', 'p4'].map((plan) => new Checkpoints(root, { folder }).prepare(plan)));
    expect(pathsOf(await call(() => write('a', '2')))).toEqual(['a']);
  });

  test("takes nothing from the user's git, and writes nothing to it", async () => {
    const files = {
      '.gitattributes': '* text=auto filter=lfs -diff\n',
      '.gitignore': '*.lock\n',
      'a.lock': '1',
      crlf: 'a\r\n',
    };
    const { call, write, git, undo, at, base, contents } = testProject(files);
    git('init');
    git('add', '-f', 'a.lock');
    write('.git/info/exclude', 'private\n');
    writeFileSync(
      join(base, '.gitconfig'),
      '[core]\nautocrlf = true\nfsmonitor = touch ran\n[filter "lfs"]\nclean = touch ran\nrequired',
    );
    const before = contents();
    vi.stubEnv('HOME', base);
    for (const name of ['GIT_DIR', 'GIT_INDEX_FILE', 'GIT_OBJECT_DIRECTORY']) vi.stubEnv(name, at('.git'));
    const changes = await call(() => [write('a.lock', '2'), write('crlf', 'b\r\n'), write('private', 'p')]);
    expect(pathsOf(changes)).toEqual(['a.lock', 'crlf']);
    expect(changes.files[1]?.patch).toBe('@@ -1 +1 @@\n-a\r\n+b\r\n');
    await undo([changes.id]);
    expect(contents()).toEqual({ ...before, private: 'p' });
  });

  test('says that overlapping commands cannot be told apart, and counts each change once', async () => {
    const { checkpoints, write, at } = testProject();
    const [one, two, edit] = [
      { session: 's', id: '1' },
      { session: 's', id: '2' },
      { session: 's', id: '3', edits: [at('c')] },
    ];
    for (const call of [one, two, edit]) await checkpoints.begin('p1', call);
    write('a', 'a');
    write('c', 'c');
    expect(await checkpoints.end(edit)).toMatchObject({ overlaps: false, files: [{ path: 'c' }] });
    expect(await checkpoints.end(one)).toMatchObject({ overlaps: true, files: [{ path: 'a' }] });
    write('b', 'b');
    expect(await checkpoints.end(two)).toMatchObject({ overlaps: true, files: [{ path: 'b' }] });
  });
});

describe('undo', () => {
  test('restores deletions, modes and odd names, and keeps a private file private', async () => {
    const { call, write, remove, undo, at, contents } = testProject({ 'ü/日本 *.md': 'x', 'run.sh': 'go', key: 'k' });
    chmodSync(at('key'), 0o600);
    const before = contents();
    const { id } = await call(() => [
      remove('ü'),
      chmodSync(at('run.sh'), 0o755),
      write('new/deep/é', 'n'),
      write('key', 'K'),
    ]);
    await undo([id]);
    expect([contents(), existsSync(at('new')), statSync(at('key')).mode & 0o777]).toEqual([before, false, 0o600]);
  });

  test('deletes neither ignored output nor a file that the step only stopped ignoring', async () => {
    const { call, write, undo, contents } = testProject({
      '.gitignore': 'data/\nout/\n',
      'data/mine.csv': 'years of work',
    });
    const changes = await call(() => [write('.gitignore', 'out/\n'), write('out/big', 'output'), write('made', 'm')]);
    expect([pathsOf(changes), changes.uncovered]).toEqual([['.gitignore', 'made'], ['data/mine.csv']]);
    await undo([changes.id]);
    expect(contents()).toEqual({
      '.gitignore': 'data/\nout/\n',
      'data/mine.csv': 'years of work',
      'out/big': 'output',
    });
  });

  test("keeps the user's later edits, and on a clash changes nothing", async () => {
    const { call, write, undo, contents } = testProject({ a: LINES, b: 'b' });
    const { id } = await call(() => [
      write('a', LINES.replace('one', 'step')),
      write('b', 'step'),
      write('dir/made', 'm'),
    ]);
    write('a', LINES.replace('one', 'step').replace('six', 'user'));
    write('dir/mine', 'mine');
    write('b', 'user');
    const before = contents();
    expect([await undo([id]), contents()]).toEqual([{ state: 'clash', paths: ['b'] }, before]);
    write('b', 'step');
    await undo([id]);
    expect(contents()).toEqual({ a: LINES.replace('six', 'user'), b: 'b', 'dir/mine': 'mine' });
  });

  test("keeps another plan's edits, also in the same file", async () => {
    const { call, write, undo, contents } = testProject({ a: LINES });
    const { id } = await call(() => write('a', LINES.replace('one', 'mine')));
    await call(() => [write('a', LINES.replace('one', 'mine').replace('six', 'theirs')), write('b', 'theirs')], 'p2');
    await undo([id]);
    expect(contents()).toEqual({ a: LINES.replace('six', 'theirs'), b: 'theirs' });
  });

  test('changes nothing when a checkpoint is lost', async () => {
    const { call, write, undo, contents, shadow } = testProject({ a: 'old' });
    const { id, files } = await call(() => [write('a', 'new'), write('b', 'made')]);
    const lost = files[0]!.before!.id;
    rmSync(shadow('objects', lost.slice(0, 2), lost.slice(2)));
    await expect(undo([id])).rejects.toThrow(/lost/);
    expect(contents()).toEqual({ a: 'new', b: 'made' });
  });

  test('never writes through a link', async () => {
    const { call, remove, undo, at, base, contents } = testProject({ 'dir/a': 'inside', b: 'b' });
    const outside = join(base, 'outside');
    mkdirSync(outside);
    writeFileSync(join(outside, 'a'), 'outside');
    const linked = await call(() => [remove('b'), symlinkSync(join(outside, 'a'), at('b'))]);
    const removed = await call(() => remove('dir'));
    symlinkSync(outside, at('dir'));
    expect(await undo([removed.id])).toEqual({ state: 'clash', paths: ['dir/a'] });
    await undo([linked.id]);
    expect([contents().b, contentsOf(outside)]).toEqual(['b', { a: 'outside' }]);
  });

  test('waits while a call runs', async () => {
    const { call, write, undo, checkpoints } = testProject();
    const { id } = await call(() => write('a', 'a'));
    await checkpoints.begin('p2', { session: 'other', id: '1' });
    expect(await undo([id])).toEqual({ state: 'pending' });
    checkpoints.endTurn('other');
    expect(await undo([id])).toEqual({ state: 'done', paths: ['a'] });
  });

  test('that was killed half way can be finished, and then taken back', async () => {
    const { call, write, undo, contents, shadow } = testProject({ a: 'a', b: 'b' });
    const { id } = await call(() => [write('a', 'A'), write('b', 'B')]);
    await undo([id], 'killed');
    // As it is when the first file has been written, and the second has not yet been renamed.
    rmSync(shadow('plans/p1/killed.done'));
    write('b', 'B');
    write('.planhold-undo', 'b');
    expect([await undo([id], 'killed'), contents()]).toEqual([
      { state: 'done', paths: ['a', 'b'] },
      { a: 'a', b: 'b' },
    ]);
    await undo(['killed']);
    expect(contents()).toEqual({ a: 'A', b: 'B' });
  });
});

test("pruning removes deleted and old plans' content and temporary packs, and keeps the rest", async () => {
  const { call, write, undo, shadow, folder, at } = testProject({ a: 'first' });
  const gone = (await call(() => write('a', 'second'), 'p2')).files[0]!.before!.id;
  const { id } = await call(() => write('a', 'third'));
  await call(() => write('b', 'b'), 'p3');
  mkdirSync(shadow('objects/pack'), { recursive: true });
  writeFileSync(shadow('objects/pack/tmp_pack_1'), '');
  utimesSync(shadow('objects/pack/tmp_pack_1'), 1, 1);
  utimesSync(shadow('plans/p3'), 1, 1);
  await forgetPlans(folder, ['p2']);
  await pruneOld(folder);
  expect([
    readdirSync(shadow('plans')),
    readdirSync(shadow('objects')).includes('pack') && readdirSync(shadow('objects/pack')),
  ]).toEqual([['p1'], []]);
  expect(existsSync(shadow('objects', gone.slice(0, 2), gone.slice(2)))).toBe(false);
  await undo([id]);
  expect(readFileSync(at('a'), 'utf8')).toBe('second');
  await forgetPlans(folder, ['p1']);
  expect(readdirSync(folder)).toEqual([]);
});

import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ChangesClient } from '../../client/changes.ts';
import { orderFor } from '../../plan/api/changes.ts';
import { foldAll } from '../../plan/events/fold.ts';
import { step } from '../../plan/testing/scene.ts';
import { planFile, testServer } from '../../server/testing/test-server.ts';
import { forgetPlans } from '../../workspace/prune.ts';
import { testProject } from '../../workspace/testing/project.ts';
import { claudeSession, firstAsk } from '../testing/hooked-agent.ts';
import { hasUndoBegun, undoHere } from './undo.ts';

const FILES = { 'a.js': 'one\ntwo\nthree\nfour\nfive\n', 'b.js': 'b\n' };
const PLAN = planFile([step('1', '', { files: ['a.js'] }), step('2', '1', { files: ['b.js'] })], { depth: 'deep' });

async function run({ isLocal = false, obeysUndo = true, sendsCode = true, caps = {}, holdToPlan = false } = {}) {
  const project = testProject(FILES);
  const { folder, root } = project;
  const server = await testServer({
    undoHere: isLocal ? (plan, order) => undoHere(plan, order, { folder }) : undefined,
    hasUndoBegun: (plan, undo) => hasUndoBegun(plan, undo, { folder }),
    forgetCheckpoints: (plans) => forgetPlans(folder, plans),
  });
  const prepared: string[] = [];
  const checkpoints = () => ({ folder, caps, obeysUndo, prepare: (_, plan) => prepared.push(plan) });
  const claude = claudeSession(server.agent, 'one', { cwd: root }, { checkpoints, sendsCode });
  const id = await claude.submit(PLAN);
  await server.reviewer.review(id, { revision: 1, decision: 'approve', holdToPlan });
  const changes = new ChangesClient(server.reviewer);
  const shell = async (work, command = 'make') => {
    expect(await claude.bash(command)).toBe('allowed');
    await work();
    return claude.after('Bash', { command });
  };
  const undo = async (scope, reason?) =>
    changes.requestUndo(id, { ...orderFor((await changes.previewUndo(id, scope)).changes), step: scope.step, reason });
  return { ...project, ...server, claude, id, changes, shell, undo, prepared };
}

test("a shell command's changes are its step's, and follow a call that is moved", async () => {
  const { shell, write, at, changes, id, reviewer, prepared, call } = await run();
  await shell(() => write('a.js', FILES['a.js'].replace('one', 'ONE')));
  write('mine.txt', 'by the user');
  await shell(() => [write('a.js', FILES['a.js'].replace('one', '1')), write('stray.js', 's\n')]);
  await shell(() => renameSync(at('b.js'), at('c.js')));
  expect(prepared).toEqual([id]);
  expect((await changes.changes(id)).files).toMatchObject([
    { path: 'a.js', change: 'modified', additions: 1, deletions: 1, steps: ['1'], planned: true },
    { path: 'c.js', from: 'b.js', change: 'renamed', steps: ['2'], planned: true },
    { path: 'stray.js', change: 'added', steps: ['1'], planned: false },
  ]);
  await reviewer.moveCall(id, 2, '2');
  expect((await call('GET', `/plans/${id}/changes?step=1&format=patch`)).body).toBe(
    'diff --git a/a.js b/a.js\n--- a/a.js\n+++ b/a.js\n@@ -1,4 +1,4 @@\n-one\n+ONE\n two\n three\n four\n',
  );
});

test('a read takes no checkpoint, and a call that can have none goes on and says why', async () => {
  const { shell, claude, folder, changes, id } = await run({ caps: { files: 1 } });
  await shell(() => {}, 'ls');
  await claude.use('Read', { file_path: 'a.js' });
  expect(existsSync(folder)).toBe(false);
  await shell(() => {});
  expect((await changes.changes(id)).gaps).toEqual([{ calls: 1, reason: expect.stringMatching(/more than 1 files/) }]);
});

test('the preview has what a failed command changed, and names an ignored file that it cannot restore', async () => {
  const { claude, write, at, changes, id } = await run();
  write('.gitignore', '*.local\n');
  await claude.bash('make');
  write('b.js', 'half done\n');
  await claude.send('PostToolUseFailure', { tool_name: 'Bash', tool_input: { command: 'make' }, error: 'Exit code 2' });
  const input = { file_path: at('settings.local'), content: 'x' };
  await claude.use('Write', input);
  write('settings.local', 'x');
  await claude.after('Write', input);
  expect(await changes.previewUndo(id)).toMatchObject({ changes: [{ path: 'b.js' }], uncovered: ['settings.local'] });
});

test('secrets are masked or withheld, no export has a patch, and deleting the plan leaves none', async () => {
  const { shell, write, changes, id, reviewer, team, store, folder } = await run();
  const key = `sk-${'a1'.repeat(20)}`;
  await shell(() => [write('.env', 'WORD=hunter2\n'), write('b.js', `${key}\nonlyInThePatch\n`)]);
  expect(await changes.patch(id)).toMatch(/^# \.env is left out.*\+\[masked\]\n\+onlyInThePatch/s);
  expect(JSON.stringify([...(await store.changes.patches(id))])).not.toMatch(/hunter2|a1a1/);
  for (const format of ['events', 'report', 'otlp'])
    expect(await reviewer.export(id, format)).not.toContain('onlyInThePatch');
  await reviewer.cancel(id);
  await team.deletePlan(id);
  expect([(await store.changes.patches(id)).size, readdirSync(folder)]).toEqual([0, []]);
});

test('a server elsewhere gets no code, and cannot have anything undone', async () => {
  const { shell, write, changes, id, undo, contents } = await run({ sendsCode: false, obeysUndo: false });
  await shell(() => write('b.js', 'private\n'));
  expect((await changes.changes(id, { parts: true })).files[0]?.parts).toMatchObject([
    { withheld: 'private', additions: 1 },
  ]);
  await undo({});
  await shell(() => {});
  expect([contents()['b.js'], (await changes.changes(id)).undos[0]?.state]).toEqual(['private\n', 'pending']);
});

test('an undo waits for the running call, and then the model is told', async () => {
  const { shell, write, undo, contents, changes, id, reviewer } = await run({ isLocal: true });
  await shell(() => write('a.js', 'good\n'));
  await shell(() => [write('b.js', 'bad\n'), write('junk', 'j')]);
  const told = await shell(async () => expect((await undo({ step: '2' }, 'It broke b')).state).toBe('pending'));
  expect(told).toMatch(/changes to b\.js and junk were taken back.*Why: It broke b\./);
  expect(contents()).toEqual({ ...FILES, 'a.js': 'good\n' });
  expect((await changes.changes(id)).files.map(({ path }) => path)).toEqual(['a.js']);
  expect((await reviewer.plan(id)).steps[1]?.observed?.files).toEqual([]);
});

test('an undo between calls holds the next change until the model has read of it, and can be taken back', async () => {
  const { reviewer, shell, write, undo, contents, changes, id, claude } = await run({ isLocal: true });
  await shell(() => [write('b.js', 'new\n'), write('junk', 'j')]);
  const done = await undo({ path: 'junk' });
  expect([done.state, Object.keys(contents())]).toEqual(['done', ['a.js', 'b.js']]);
  expect(await claude.bash('make')).toMatch(/Read this first.*changes to junk were taken back/s);
  await changes.requestUndo(id, { changes: [], hash: '', redoes: done.id });
  expect([contents().junk, (await changes.changes(id)).files.length]).toEqual(['j', 2]);
  expect(await reviewer.export(id, 'report')).toMatch(/Undo was used once, and redo once.*Reviewer used redo/s);
});

test("after an undo that the agent's machine reports, only one change is refused", async () => {
  const { shell, write, undo, claude } = await run();
  await shell(() => write('b.js', 'new\n'));
  await undo({});
  await claude.prompt();
  expect([await claude.bash('make'), await claude.bash('make')]).toEqual([
    expect.stringMatching(/Read this first/),
    'allowed',
  ]);
});

test('a pending undo can be withdrawn, unless it was killed half way: then it is finished', async () => {
  const { shell, write, undo, changes, id, claude, folder, shadow, contents } = await run({ isLocal: true });
  await shell(() => [write('a.js', 'new\n'), write('b.js', 'new\n')]);
  await claude.bash('make');
  expect((await changes.withdrawUndo(id, (await undo({})).id)).state).toBe('withdrawn');

  const pending = await undo({});
  rmSync(shadow('open'), { recursive: true });
  await undoHere(id, { ...orderFor((await changes.previewUndo(id)).changes), id: pending.id }, { folder });
  rmSync(shadow(`plans/${id}/${pending.id}.done`));
  write('b.js', 'new\n');
  await expect(changes.withdrawUndo(id, pending.id)).rejects.toThrow(/already changed files/);
  expect(contents()).toEqual(FILES);
  await changes.requestUndo(id, { changes: [], hash: '', redoes: pending.id });
  expect(contents()).toEqual({ 'a.js': 'new\n', 'b.js': 'new\n' });
});

test('the machine refuses an order that is not what it recorded, and an agent cannot ask for one', async () => {
  const { shell, write, changes, id, folder, agent, contents } = await run();
  await shell(() => write('b.js', 'new\n'));
  const order = orderFor((await changes.previewUndo(id)).changes);
  expect(await undoHere(id, { ...order, id: 'u', hash: 'another' }, { folder })).toMatchObject({ state: 'failed' });
  expect(await undoHere(id, { ...order, id: '../../u' }, { folder })).toMatchObject({ state: 'failed' });
  await expect(changes.requestUndo(id, { ...order, hash: 'another' })).rejects.toMatchObject({
    code: 'stale_revision',
  });
  await expect(new ChangesClient(agent).requestUndo(id, order)).rejects.toMatchObject({ status: 403 });
  expect(contents()['b.js']).toBe('new\n');
});

test('held to the plan, an edit outside it waits, and a yes adds the file', async () => {
  const { claude, at, reviewer, id } = await run({ holdToPlan: true });
  const edit = (path, new_string = 'x') => claude.use('Edit', { file_path: at(path), new_string });
  expect([await edit('a.js'), await edit('a.test.js')]).toEqual(['allowed', 'allowed']);
  expect(await edit('auth.js')).toMatch(/It edits auth\.js, which the plan does not name/);
  await reviewer.confirmCall(id, (await firstAsk(reviewer)).call, { decision: 'confirm' });
  expect([await edit('auth.js'), await edit('auth.js', 'more')]).toEqual(['allowed', 'allowed']);
  await edit('keys.js');
  await reviewer.confirmCall(id, (await firstAsk(reviewer)).call, { decision: 'decline' });
  expect([await edit('keys.js'), await edit('keys.js', 'more')]).toEqual([
    expect.stringMatching(/declined/),
    expect.stringMatching(/awaits/),
  ]);
});

test("under a policy's holdToPlan, a command's stray write holds the next change until it is undone", async () => {
  const { claude, shell, write, team, undo } = await run({ isLocal: true });
  await shell(() => write('stray.js', 's'));
  await shell(() => {});
  await team.setPolicy({ holdToPlan: true });
  expect([await claude.bash('ls'), await claude.bash('make')]).toEqual([
    'allowed',
    expect.stringMatching(/An earlier call changed stray\.js/),
  ]);
  await undo({ path: 'stray.js' });
  expect([await claude.bash('make'), await claude.bash('make')]).toEqual([
    expect.stringMatching(/Read this first/),
    'allowed',
  ]);
});

test('a file off plan that is changed back counts as restored, until it is changed again', async () => {
  const { shell, write, reviewer, id, root } = await run();
  const restored = async () => foldAll((await reviewer.events(id)).events).observed.restored;
  await shell(() => write('junk', 'j'));
  await shell(() => write('junk', 'k'));
  expect(await restored()).toEqual([]);
  await shell(() => rmSync(join(root, 'junk')));
  expect(await restored()).toEqual(['junk']);
  await shell(() => write('junk', 'j'));
  expect(await restored()).toEqual([]);
});

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { beforeUse } from './before-use.ts';

let base = '';
let shop = '';
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], { cwd: shop, stdio: 'pipe' });
function write(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(shop, path)), { recursive: true });
    writeFileSync(join(shop, path), text);
  }
}
const use = (tool, input, kind = 'other') => beforeUse({ tool, input, kind, cwd: shop });
const shell = (command) => use('Bash', { command }, 'shell');
const lostBy = async (command) => (await shell(command)).hazards.flatMap(({ lost, rule }) => lost ?? rule);

beforeEach(() => {
  base = realpathSync(mkdtempSync(join(tmpdir(), 'planhold-use-')));
  shop = join(base, 'shop');
  vi.stubEnv('HOME', join(base, 'home'));
  write({ '.gitignore': 'node_modules\nbuild\n.env\n', 'src/a.js': 'a', 'src/b.js': 'b', 'docs/c.md': 'c' });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'start');
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(base, { recursive: true });
});

describe('uncommitted work', () => {
  test('on a clean tree nothing asks, except for the repository itself', async () => {
    write({ 'node_modules/a/i.js': '', 'build/a.js': '', 'src/__pycache__/a.pyc': '' });
    for (const line of [
      'git checkout -- .',
      'git restore .',
      'git reset --hard',
      'git clean -fdx',
      'git stash drop',
      'rm -rf src build gone',
      'rm -rf *',
    ])
      expect(await lostBy(line), line).toEqual([]);
    expect(await lostBy('rm -rf .git')).toEqual(['delete-repository']);
    expect(await lostBy(`rm -rf ${shop}`)).toEqual(['delete-repository']);
  });

  test('each command lists what it would lose, and git writes nothing', async () => {
    write({ 'src/b.js': 'staged' });
    git('add', '.');
    write({ 'src/a.js': 'edited', 'src/new.js': '', '.env': 'A=1', 'build/contracts/a.pdf': '' });
    const index = readFileSync(join(shop, '.git/index'));
    const expected = {
      'git checkout -- .': ['src/a.js'],
      'git checkout src': ['src/a.js'],
      'cd docs && git restore .': [],
      'git -C docs reset --hard': ['src/a.js', 'src/b.js'],
      'git clean -fd': ['src/new.js'],
      'git clean -fdx': ['src/new.js', '.env'],
      'rm -rf src': ['src/a.js', 'src/b.js', 'src/new.js'],
      'rm -rf .': ['src/a.js', 'src/b.js', 'src/new.js', '.env'],
      'rm -rf docs build': [],
      'rm -rf build/contracts': ['build/contracts'],
      'rm .env': ['.env'],
      'mv src old && rm -rf old': ['src/a.js', 'src/b.js', 'src/new.js'],
      "find . -name 'new.*' -delete": ['src/new.js'],
      'git stash && git stash drop': ['git-stash'],
    };
    for (const [line, lost] of Object.entries(expected)) expect(await lostBy(line), line).toEqual(lost);
    expect(readFileSync(join(shop, '.git/index'))).toEqual(index);
  });

  test('a stash and a linked working tree are looked at too', async () => {
    git('worktree', 'add', '-q', '.worktrees/w');
    expect(await lostBy('git worktree remove --force .worktrees/w')).toEqual([]);
    write({ '.worktrees/w/src/a.js': 'edited', 'src/a.js': 'edited' });
    git('stash', 'push', '-m', 'coupons');
    expect(await lostBy('git worktree remove --force .worktrees/w')).toEqual(['.worktrees/w/src/a.js']);
    expect(await lostBy('git stash drop')).toEqual([expect.stringContaining('coupons')]);
  });

  test('where git fails it asks, and with no repository whatever exists would be lost', async () => {
    write({ '.git/index': 'broken' });
    expect(await lostBy('git reset --hard')).toEqual(['git-reset']);
    rmSync(join(shop, '.git'), { recursive: true });
    write({ 'dist/a.js': '' });
    expect(await lostBy('rm -r src dist gone')).toEqual(['src']);
    expect(await lostBy('rm -r d*')).toEqual(['docs']);
  });
});

describe('scripts', () => {
  test('a package script, a Make target and a script are followed, and only the masked line is told', async () => {
    write({
      'package.json': '{"scripts":{"ship":"make wipe","build":"tsc"}}',
      Makefile: 'TOOL = ./ops.sh\nall:\n\techo hi\nwipe: all\n\t@$(TOOL) fresh\n',
      'ops.sh': '#!/bin/sh\ncase "$1" in\n  fresh) PGPASSWORD=hunter22 dropdb shop;;\n  *) echo usage;;\nesac\n',
    });
    const { hazards, scripts } = await shell('npm run ship');
    expect(hazards).toMatchObject([
      { span: [0, 12], target: 'shop', script: { path: 'ops.sh', line: 'PGPASSWORD=[masked] dropdb shop' } },
    ]);
    for (const line of ['npm run build', 'make', 'sh ops.sh help'])
      expect(await shell(line)).toMatchObject({ changes: true, hazards: [] });
    expect((await shell('npm run ship')).scripts).toEqual(scripts);
    write({ 'ops.sh': 'dropdb shop; dropdb ledger' });
    expect((await shell('npm run ship')).scripts.hash).not.toBe(scripts.hash);
  });

  test('a script that only reads is still a change, and a Python script is read', async () => {
    write({ 'look.sh': 'ls', 'tidy.py': 'import shutil\n# tidy up\nshutil.rmtree("/srv/data")\n' });
    expect((await shell('bash look.sh')).changes).toBe(true);
    expect((await shell('python3 tidy.py')).hazards).toMatchObject([
      { script: { path: 'tidy.py', line: 'shutil.rmtree("/srv/data")' } },
    ]);
  });
});

test('the action is the whole line, and the folder is where it runs', async () => {
  const command = `echo ${'a'.repeat(60_000)}`;
  expect(await use('bash', { command, workdir: 'docs' }, 'shell')).toMatchObject({
    action: command,
    folder: join(shop, 'docs'),
  });
});

test.each([
  ['mcp__jira__getJiraIssue', {}, 'reads'],
  ['mcp__stripe__list_refunds', {}, 'reads'],
  ['mcp__docs__search', { query: 'drop table syntax' }, 'reads'],
  ['mcp_db_execute_sql', { sql: 'select 1' }, 'reads'],
  ['db_query', { query: "update a set b = 1 where id = 'x'" }, 'changes'],
  ['mcp__editor__search_and_replace', {}, 'changes'],
  ['mcp__crm__get_or_create_contact', {}, 'changes'],
  ['mcp__acme__frobnicate', {}, 'changes'],
  ['mcp__acme__toggle_status', {}, 'changes'],
  ['mcp__github__delete_label', {}, 'changes'],
  ['MCP:deleteDashboard', {}, 'waits'],
  ['mcp__db__query', { sql: 'DROP TABLE a' }, 'waits'],
  ['mcp__host__manage_volume', { action: 'delete' }, 'waits'],
  ['mcp__desktop__start_process', { command: 'terraform destroy' }, 'waits'],
  ['mcp__gmail__send_email', {}, 'waits'],
  ['mcp__files__write_file', { path: '.claude/settings.json' }, 'waits'],
  ['apply_patch', { command: '*** Begin Patch\n*** Delete File: .codex/hooks.json' }, 'waits'],
  ['apply_patch', { command: '*** Begin Patch\n*** Add File: .planhold/plans/a.md\n+1. Go' }, 'reads'],
  ['apply_patch', { command: '*** Update File: .planhold/plans/a.md\n*** Move to: src/a.md' }, 'changes'],
])('%s with %j %s', async (tool, input, verdict) => {
  const { hazards, changes } = await use(tool, input);
  expect(hazards.length > 0 ? 'waits' : changes ? 'changes' : 'reads').toBe(verdict);
});

test("an edit of Planhold's own files waits, also where the environment has moved them", async () => {
  vi.stubEnv('PLANHOLD_HOME', join(base, 'state'));
  vi.stubEnv('CLAUDE_CONFIG_DIR', join(base, 'config'));
  for (const file_path of [
    '.claude/settings.local.json',
    '../state/server.json',
    '../config/settings.json',
    '../home/.gemini/settings.json',
  ])
    expect((await use('Write', { file_path }, 'write')).hazards, file_path).toMatchObject([{ kind: 'planhold' }]);
  expect((await use('Write', { file_path: '.claude/commands/a.md' }, 'write')).hazards).toEqual([]);
});

test('a plan may be written wherever the agent keeps its plans', async () => {
  const changes = async (file_path) => (await use('Write', { file_path }, 'write')).changes;
  const paths = ['../config/plans/a.md', 'notes/a.md', 'design/a.md'];
  expect(await Promise.all(paths.map(changes))).toEqual([true, true, true]);
  vi.stubEnv('CLAUDE_CONFIG_DIR', join(base, 'config'));
  write({
    '.claude/settings.json': '{"plansDirectory":"./notes"}',
    '.gemini/settings.json': '{"general":{"plan":{"directory":"design"}}}',
  });
  expect(await Promise.all([...paths, 'notes/a.js'].map(changes))).toEqual([false, false, false, true]);
});

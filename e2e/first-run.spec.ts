// A package without a build, as an install from git with scripts off leaves it. scripts/try-install.mjs has the real build.
import { execFile } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'playwright/test';
import { clusterOwner } from '../src/store/testing/postgres.ts';
import { ROOT } from './harness/planhold.ts';

const SMALL_BUILD = `import fs from 'node:fs';
fs.appendFileSync(process.env.BUILDS, 'built;');
fs.mkdirSync('dist/cli', { recursive: true });
fs.writeFileSync('dist/cli/launch.cjs', 'console.log(process.argv[2])');`;

let folder: string;
let installed: string;

test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'planhold first run '));
  installed = join(folder, 'planhold');
  mkdirSync(installed);
  for (const name of ['bin', 'scripts']) cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  writeFileSync(join(installed, 'scripts/build.mjs'), SMALL_BUILD);
  writeFileSync(join(installed, 'package.json'), JSON.stringify({ scripts: { prepare: 'exit 1' } }));
});

test.afterEach(() => rmSync(folder, { recursive: true }));

function run(args: string[], settings = {}, user = {}) {
  // Playwright forces colour, which Node warns of where the user has set NO_COLOR.
  const env = { ...process.env, FORCE_COLOR: undefined, BUILDS: join(folder, 'builds'), ...settings };
  return promisify(execFile)(process.execPath, [join(installed, 'bin/planhold.cjs'), ...args], { env, ...user });
}

test('a hook refuses; commands build once between them, past the lock of a dead one, with scripts off', async () => {
  await expect(run(['hook', 'claude'])).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining('refused') });
  const dead = run(['hook']);
  await dead.catch(() => {});
  writeFileSync(join(installed, '.building'), String(dead.child.pid));
  expect((await run(['list'])).stdout).toBe('list\n');

  rmSync(join(installed, 'dist'), { recursive: true });
  const runs = await Promise.all(['list', 'show', 'next'].map((name) => run([name])));
  expect(runs.map(({ stdout }) => stdout)).toEqual(['list\n', 'show\n', 'next\n']);
  expect(readFileSync(join(folder, 'builds'), 'utf8')).toBe('built;built;');
  expect(readdirSync(installed).sort()).toEqual(['bin', 'dist', 'package.json', 'scripts']);
  expect((await run(['list'])).stderr).toBe('');
});

test('offline, it names the cause and leaves nothing', async () => {
  writeFileSync(join(installed, 'package.json'), JSON.stringify({ devDependencies: { vite: '8.4.5' } }));
  await expect(run(['list'], { npm_config_offline: 'true', npm_config_cache: folder })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('This needs npm and its registry'),
  });
  expect(readdirSync(installed).sort()).toEqual(['bin', 'package.json', 'scripts']);
});

test('in a folder that it may not write to, it says who should run it', async () => {
  chmodSync(folder, 0o755);
  chmodSync(installed, 0o555);
  const { stderr } = await run(['list'], {}, clusterOwner()).catch((error) => error);
  chmodSync(installed, 0o755);
  expect(stderr).toMatch(/cannot be written to \(EACCES\).*the user who installed it/);
});

test('the build tools have exact versions, as the package has no lockfile', () => {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(Object.entries(devDependencies).filter(([, version]) => !/^\d/.test(String(version)))).toEqual([]);
});

// Installs the committed package as a user would, from a packed file and from a git URL, and tries it.
// It uses the Node and npm on PATH. `file` or `git` picks one; other arguments go to `npm install`, such as --ignore-scripts.
import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { npmCall, ROOT, runTool } from './setup.mjs';
import { tryHookedRun } from './try-hooked-run.mjs';

const base = mkdtempSync(join(tmpdir(), 'planhold install '));
const npm = (cwd, ...args) =>
  execFileSync(...npmCall([...args, '--loglevel=error']), { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });

const SOURCES = {
  file: () => join(base, npm(ROOT, 'pack', '--pack-destination', base).trim().split('\n').at(-1)),
  git: () => `git+${pathToFileURL(ROOT)}`,
};
const picked = process.argv.slice(2).filter((arg) => arg in SOURCES);
const installOptions = process.argv.slice(2).filter((arg) => !picked.includes(arg));

const USE_CLIENT = `import { PlanholdClient, type Plan } from 'planhold/client';
export const plan: Promise<Plan> = new PlanholdClient({ url: '' }).plan('id');
// @ts-expect-error A depth is one of three words.
new PlanholdClient({ url: '' }).submit('', { depth: 'bottomless' });
`;

/** Where there is no build, a hook refuses, and of two first runs one builds. */
async function tryFirstRun(installed, bin) {
  const hook = spawnSync(process.execPath, [bin, 'hook', 'claude'], { input: '{}', encoding: 'utf8' });
  assert.equal(hook.status, 2);
  assert.match(hook.stderr, /not built yet/);
  const before = readdirSync(installed);
  const runs = await Promise.all([1, 2].map(() => promisify(execFile)(process.execPath, [bin, '--version'])));
  for (const { stdout } of runs) assert.match(stdout, /^[\d.]+\s*$/);
  assert.equal(runs.filter(({ stderr }) => stderr.includes('Waiting for another')).length, 1);
  assert.deepEqual(readdirSync(installed).sort(), [...before, 'dist'].sort());
}

async function tryFrom(name) {
  const folder = join(base, `from ${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
  npm(folder, 'install', '--no-audit', '--no-fund', SOURCES[name](), ...installOptions);
  const installed = join(folder, 'node_modules/planhold');
  const bin = join(installed, 'bin/planhold.cjs');
  const cameBuilt = existsSync(join(installed, 'dist'));
  assert.ok(cameBuilt || (name === 'git' && installOptions.length > 0), 'The package came without its build.');
  if (!cameBuilt) await tryFirstRun(installed, bin);

  const home = join(folder, 'a home');
  const env = { ...process.env, PLANHOLD_HOME: home, BROWSER: 'none' };
  assert.match(npm(folder, 'exec', '--no', '--call', 'planhold --version'), /^[\d.]+\s*$/);
  const demo = spawn(process.execPath, [bin, 'demo'], { cwd: folder, env });
  let said = '';
  const address = await new Promise((resolve, reject) => {
    demo.on('error', reject).on('close', () => reject(new Error(`The demo ended early:\n${said}`)));
    demo.stderr.on('data', (text) => {
      said += text;
      const [found] = said.match(/http\S+\/plans\/\w+/) ?? [];
      if (found) resolve(found);
    });
  });
  const server = JSON.parse(readFileSync(join(home, 'server.json'), 'utf8'));
  const node = (...args) => String(execFileSync(process.execPath, args, { cwd: folder, env }));
  try {
    const [, script] = (await (await fetch(address)).text()).match(/<script[^>]* src="([^"]+)"/);
    assert.equal((await fetch(new URL(script, server.url))).status, 200);
    const listing = `import { PlanholdClient } from 'planhold/client';
      const [url, token] = process.argv.slice(1);
      console.log((await new PlanholdClient({ url, token }).list({ project: 'demo' })).plans[0].status);`;
    const token = readFileSync(join(home, 'agent-token'), 'utf8').trim();
    assert.match(node('--input-type=module', '-e', listing, server.url, token), /in_review/);
    node(bin, 'export', address, '--format', 'html', '-o', 'run.html');
    assert.match(readFileSync(join(folder, 'run.html'), 'utf8'), /<script/);
    node(bin, 'connect', 'claude');
    assert.match(node(bin, 'doctor', 'claude'), /✓ It holds an irreversible command/);
    writeFileSync(join(folder, 'use.ts'), USE_CLIENT);
    assert.ok(runTool('typescript', ['--noEmit', '--strict', '--module', 'nodenext', 'use.ts'], { cwd: folder }));
  } finally {
    demo.kill();
    await once(demo, 'close');
    process.kill(server.pid, 'SIGKILL');
  }
  await tryHookedRun(bin);
  const how = `Node ${process.versions.node}, from ${name}${cameBuilt ? '' : ', built on its first run'}`;
  console.log(`${how}: the demo, the web app, the typed client, the hook, diff and undo work.`);
}

try {
  for (const name of picked.length > 0 ? picked : Object.keys(SOURCES)) await tryFrom(name);
} finally {
  rmSync(base, { recursive: true, force: true, maxRetries: 3 });
}

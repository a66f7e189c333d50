// Installs the committed package as a user would, from a packed file and from a git URL, and tries it.
// It uses the Node and npm on PATH. Further arguments go to `npm install`, such as --ignore-scripts.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { orExit, ROOT, runTool } from './setup.mjs';

const base = mkdtempSync(join(tmpdir(), 'planhold install '));
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });

const USE_CLIENT = `import { PlanholdClient, type Plan } from 'planhold/client';
export const plan: Promise<Plan> = new PlanholdClient({ url: '' }).plan('id');
// @ts-expect-error A depth is one of three words.
new PlanholdClient({ url: '' }).submit('', { depth: 'bottomless' });
`;

async function tryFrom(name, source) {
  const folder = join(base, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
  npm(folder, 'install', '--no-audit', '--no-fund', source, ...process.argv.slice(2));

  const home = join(folder, 'a home');
  const env = { ...process.env, PLANHOLD_HOME: home, BROWSER: 'none' };
  const demo = spawn(join(folder, 'node_modules/.bin/planhold'), ['demo'], { cwd: folder, env });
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
  try {
    const [, script] = (await (await fetch(address)).text()).match(/<script[^>]* src="([^"]+)"/);
    assert.equal((await fetch(new URL(script, server.url))).status, 200);
    const listing = `import { PlanholdClient } from 'planhold/client';
      const [url, token] = process.argv.slice(1);
      console.log((await new PlanholdClient({ url, token }).list({ project: 'demo' })).plans[0].status);`;
    const token = readFileSync(join(home, 'agent-token'), 'utf8').trim();
    assert.match(
      String(execFileSync('node', ['--input-type=module', '-e', listing, server.url, token], { cwd: folder })),
      /in_review/,
    );
    writeFileSync(join(folder, 'use.ts'), USE_CLIENT);
    orExit(
      runTool('typescript', ['--noEmit', '--strict', '--module', 'nodenext', 'use.ts'], { cwd: folder }),
      'Using the types',
    );
  } finally {
    demo.kill();
    await once(demo, 'close');
    process.kill(server.pid, 'SIGKILL');
  }
  console.log(`Node ${process.versions.node}, ${name}: the demo, the web app and the typed client work.`);
}

try {
  const packed = npm(ROOT, 'pack', '--pack-destination', base).trim().split('\n').at(-1);
  await tryFrom('from a file', join(base, packed));
  // A git URL is built by its `prepare` script.
  if (!process.argv.includes('--ignore-scripts')) await tryFrom('from git', `git+${pathToFileURL(ROOT)}`);
} finally {
  rmSync(base, { recursive: true, force: true, maxRetries: 3 });
}

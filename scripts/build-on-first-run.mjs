// Builds an installed package that came without a build. The tools go in a temporary folder, and only dist/ stays.
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { INSTALL_OPTIONS, npm, ROOT, run } from './setup.mjs';

const DIST = join(ROOT, 'dist');
const LOCK = join(ROOT, '.building');
const LOCK_LASTS_MS = 15 * 60_000;
const NOT_SOURCES = ['node_modules', 'dist', '.git', '.building'];
const OTHER_WAY = 'Or install a package file, which "npm pack" makes in a checkout and which needs no build.';

const isBuilt = () => existsSync(join(DIST, 'cli/launch.cjs'));
const remove = (path) => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

function takeLock() {
  try {
    writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
    return true;
  } catch ({ code }) {
    if (code === 'EEXIST') return false;
    const remedy = 'Run "planhold --version" once as the user who installed it.';
    throw new Error(`${ROOT} cannot be written to (${code}). ${remedy} ${OTHER_WAY}`);
  }
}

function isAbandoned() {
  try {
    const holder = Number(readFileSync(LOCK, 'utf8'));
    const age = Date.now() - statSync(LOCK).mtimeMs;
    // An empty lock is one that is being written, or was when its holder died.
    if (holder) process.kill(holder, 0);
    return age > (holder ? LOCK_LASTS_MS : 5000);
  } catch ({ code }) {
    return code === 'ESRCH';
  }
}

function buildIn(folder) {
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !NOT_SOURCES.includes(relative(ROOT, path)) });
  if (!npm(['install', '--prefix', folder, '--prefer-offline', ...INSTALL_OPTIONS], { cwd: folder })) {
    const remedy = 'This needs npm and its registry, once; run the command again when they can be reached.';
    throw new Error(`its build tools could not be installed, and the lines above say why. ${remedy} ${OTHER_WAY}`);
  }
  const env = { ...process.env, NODE_ENV: 'production' };
  if (!run(process.execPath, [join(folder, 'scripts/build.mjs')], { cwd: folder, env })) {
    throw new Error(`the build failed, and the lines above say why. ${OTHER_WAY}`);
  }
}

/** The build appears whole or not at all, so even two that both hold the lock do no harm. */
function build() {
  const folder = mkdtempSync(join(tmpdir(), 'planhold-build-'));
  const staged = `${DIST}-${process.pid}`;
  try {
    buildIn(folder);
    cpSync(join(folder, 'dist'), staged, { recursive: true });
    if (!isBuilt()) remove(DIST);
    renameSync(staged, DIST);
  } catch (error) {
    if (!isBuilt()) throw error;
  } finally {
    remove(staged);
    remove(folder);
  }
}

async function buildOnce() {
  let hasSaid = false;
  while (!takeLock()) {
    if (!hasSaid) console.error('Waiting for another command, which is building it…');
    hasSaid = true;
    if (isAbandoned()) remove(LOCK);
    await sleep(200);
  }
  // Ctrl+C ends the tool that is running, and this process then tidies up.
  process.on('SIGINT', () => {});
  try {
    if (!isBuilt()) build();
  } finally {
    remove(LOCK);
  }
}

console.error('Planhold came without a build, as install scripts were off. Building it once, in about a minute…');
try {
  await buildOnce();
} catch (error) {
  console.error(`planhold: no build was made: ${error.message}`);
  process.exitCode = 1;
}

// What `npm start` and `npm test` need before anything else. It may import only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

const BUILD_INPUTS = [
  'src',
  'public',
  'index.html',
  'vite.config.ts',
  'tsconfig.json',
  'tsconfig.build.json',
  'package-lock.json',
  'scripts/build.mjs',
  'scripts/build-cli-bundles.mjs',
  'scripts/build-viewer.mjs',
];

/** Runs a program to its end, its output on stderr, and says whether it succeeded. */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

/** Runs a package's command without a shell, so that it works on Windows too. */
export function runTool(name, args, options) {
  const folder = join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return run(process.execPath, [join(folder, typeof bin === 'string' ? bin : Object.values(bin)[0]), ...args], options);
}

/** The program and arguments that run npm. On Windows `npm` is a batch file, which would need a shell. */
export function npmCall(args) {
  const besideNode = join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js');
  const cli = [process.env.npm_execpath, besideNode].find((path) => path?.endsWith('npm-cli.js') && existsSync(path));
  if (cli) return [process.execPath, [cli, ...args]];
  return process.platform === 'win32' ? ['cmd.exe', ['/d', '/c', 'npm', ...args]] : ['npm', args];
}

export function npm(args, options) {
  return run(...npmCall(args), options);
}

/** Installs every build dependency in the checkout, even under `npm install --global`, and runs no install script. */
export const INSTALL_OPTIONS = [
  '--include=dev',
  '--include=optional',
  '--ignore-scripts',
  '--global=false',
  '--dry-run=false',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
];

export function orExit(succeeded, what) {
  if (succeeded) return;
  console.error(`${what} failed; the lines above say why.`);
  process.exit(1);
}

function filesUnder(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];
}

function digestOf(inputs, ...more) {
  const digest = createHash('sha256').update(more.join());
  for (const file of inputs.flatMap((input) => filesUnder(join(ROOT, input)))) {
    digest.update(file.slice(ROOT.length)).update(readFileSync(file));
  }
  return digest.digest('hex');
}

/** Does the work unless the stamp shows that it was done for the same inputs. */
function unlessDone(stampFile, digest, work) {
  const stamp = join(ROOT, stampFile);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  work();
  writeFileSync(stamp, digest);
}

export function install() {
  unlessDone('node_modules/.planhold-install', digestOf(['package-lock.json'], process.versions.modules), () => {
    const needsAddon = !process.getBuiltinModule('node:module').isBuiltin('node:sqlite');
    console.error('Installing packages…');
    const isPresent = existsSync(join(ROOT, 'node_modules/.package-lock.json'));
    orExit(npm([...(isPresent ? ['install', '--no-save'] : ['ci']), ...INSTALL_OPTIONS]), 'Installing');
    const loads = () =>
      run(process.execPath, ['-e', "new (require('better-sqlite3'))(':memory:')"], { stdio: 'ignore' });
    if (!needsAddon || loads()) return;
    console.error(
      'Setting up SQLite, which Node 22 has built in. If it has to be compiled, that takes a minute or two…',
    );
    orExit(npm(['rebuild', 'better-sqlite3', '--loglevel=error']) && loads(), 'Setting up SQLite');
  });
}

/** Every build writes its digest here, so unchanged sources are not built again. */
export const BUILD_STAMP = 'dist/.built';
export const buildDigest = () => digestOf(BUILD_INPUTS);

export function build() {
  unlessDone(BUILD_STAMP, buildDigest(), () => {
    console.error('Building…');
    orExit(run(process.execPath, [join(ROOT, 'scripts/build.mjs')]), 'Building');
  });
}

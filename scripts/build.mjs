import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { install, orExit, ROOT, runTool } from './setup.mjs';

const DIST = join(ROOT, 'dist');

if (!existsSync(join(ROOT, 'node_modules/vite'))) install();
rmSync(DIST, { recursive: true, force: true });
orExit(runTool('typescript', ['-p', 'tsconfig.build.json']), 'Compiling the server');
chmodSync(join(DIST, 'cli/main.js'), 0o755);
const { buildHook } = await import('./build-hook.mjs');
for (const name of ['hook', 'steps', 'openclaw']) await buildHook(name);
await (await import('./build-viewer.mjs')).buildViewer();
orExit(runTool('vite', ['build', '--logLevel', 'warn']), 'Building the web app');

// Compressed once here, so that the server never spends time on it.
const assets = join(DIST, 'web/assets');
for (const name of readdirSync(assets).filter((file) => /\.(js|css)$/.test(file))) {
  const bytes = readFileSync(join(assets, name));
  writeFileSync(join(assets, `${name}.gz`), gzipSync(bytes));
  writeFileSync(
    join(assets, `${name}.br`),
    brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  );
}

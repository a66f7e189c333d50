import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { BUILD_STAMP, buildDigest, install, orExit, ROOT, runTool } from './setup.mjs';

const DIST = join(ROOT, 'dist');

if (!existsSync(join(ROOT, 'node_modules/vite'))) install();
const digest = buildDigest();
rmSync(DIST, { recursive: true, force: true });
orExit(runTool('typescript', ['-p', 'tsconfig.build.json']), 'Compiling the server');
chmodSync(join(DIST, 'cli/main.js'), 0o755);
const { buildCliBundle } = await import('./build-cli-bundles.mjs');
for (const name of ['hook-main', 'facts', 'steps', 'run', 'openclaw']) await buildCliBundle(name);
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
writeFileSync(join(ROOT, BUILD_STAMP), digest);

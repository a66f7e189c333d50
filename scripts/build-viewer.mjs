// The script and style of the exported HTML file: one of each, fit to stand inside a page, with its fonts in it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { ROOT } from './setup.mjs';

export async function buildViewer() {
  const { output } = await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [react(), tailwindcss()],
    resolve: { alias: { 'highlight.js/lib/common': join(ROOT, 'src/web/pages/record/viewer-languages.ts') } },
    build: {
      write: false,
      cssCodeSplit: false,
      modulePreload: false,
      assetsInlineLimit: (file) => file.includes('-latin-wght-'),
      rolldownOptions: { input: 'src/web/pages/record/viewer.tsx', output: { codeSplitting: false } },
    },
  });
  const script = output.find(({ isEntry }) => isEntry).code;
  const style = String(output.find(({ fileName }) => fileName.endsWith('.css')).source);
  const folder = join(ROOT, 'dist/viewer');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'viewer.js'), script.replace(/<(?=\/?script|!--)/gi, '\\x3C').replaceAll('\r', ''));
  // Other alphabets fall back on the reader's own fonts.
  writeFileSync(
    join(folder, 'viewer.css'),
    style.replace(/@font-face\{[^}]*\}/g, (face) => (face.includes('url(data:') ? face : '')),
  );
}

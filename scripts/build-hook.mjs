import { build } from 'vite';
import { ROOT } from './setup.mjs';

/** One CommonJS file, which Node starts fastest. */
export async function buildHook(name = 'hook') {
  const output = { format: 'cjs', entryFileNames: `${name}.cjs`, codeSplitting: false, dynamicImportInCjs: false };
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    ssr: { noExternal: ['commander'] },
    build: {
      ssr: `src/cli/${name}.ts`,
      outDir: 'dist/cli',
      emptyOutDir: false,
      target: 'node20',
      rolldownOptions: { output },
    },
  });
}

import { build } from 'vite';
import { ROOT } from './setup.mjs';

/** One CommonJS file, which Node starts fastest. */
export async function buildHook() {
  const output = { format: 'cjs', entryFileNames: 'hook.cjs', codeSplitting: false, dynamicImportInCjs: false };
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    build: {
      ssr: 'src/cli/hook.ts',
      outDir: 'dist/cli',
      emptyOutDir: false,
      target: 'node20',
      rolldownOptions: { output },
    },
  });
}

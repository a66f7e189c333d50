// The parts of the command line that must start quickly, each as one CommonJS file, which Node loads fastest.
import { build } from 'vite';
import { ROOT } from './setup.mjs';

/** Only a plan needs its project's facts, and the readers behind them would slow every other call several times over. */
const factsStayOutside = {
  name: 'facts-stay-outside',
  enforce: 'pre',
  resolveId: (source) => (source.endsWith('hook/project-facts.ts') ? { id: './facts.cjs', external: true } : null),
};

export async function buildCliBundle(name) {
  // Less text is read sooner. Names stay, for stack traces; the plugin starts once, so it stays as written.
  const minify = name !== 'openclaw' && { mangle: false };
  const output = {
    minify,
    format: 'cjs',
    entryFileNames: `${name}.cjs`,
    codeSplitting: false,
    dynamicImportInCjs: false,
  };
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: name === 'openclaw' || name === 'facts' ? [] : [factsStayOutside],
    // A package left outside is loaded at every start, even if only a lazy import uses it.
    ssr: { noExternal: name === 'facts' || ['commander', 'unbash', '@noble/hashes', '@exodus/bytes'] },
    build: {
      ssr: `src/cli/${name}.ts`,
      outDir: 'dist/cli',
      emptyOutDir: false,
      target: 'node20',
      rolldownOptions: { output },
    },
  });
}

import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';

/** Writes plan.html: the app's page, which also names what a plan needs, so that the browser fetches it all at once. */
function planPage(): Plugin {
  return {
    name: 'plan-page',
    enforce: 'post',
    generateBundle(_options, bundle) {
      const page = bundle['index.html'];
      const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
      const needed = new Set(chunks.filter(({ moduleIds }) => moduleIds.some((id) => id.endsWith('/PlanPage.tsx'))));
      if (page?.type !== 'asset' || needed.size === 0) return;
      for (const { imports } of needed)
        for (const chunk of chunks) if (imports.includes(chunk.fileName)) needed.add(chunk);
      const html = String(page.source);
      const links = [...needed]
        .flatMap(({ fileName, viteMetadata }) => [fileName, ...(viteMetadata?.importedCss ?? [])])
        .filter((file) => !html.includes(file))
        .map(
          (file) =>
            `<link rel="${file.endsWith('.css') ? 'stylesheet' : 'modulepreload'}" crossorigin href="./${file}">`,
        );
      this.emitFile({
        type: 'asset',
        fileName: 'plan.html',
        source: html.replace('</head>', `${links.join('')}</head>`),
      });
    },
  };
}

export default defineConfig({
  plugins: [react(), tailwindcss(), planPage()],
  // The server names the app's address in a <base> element, so one build works under any path.
  base: './',
  // Inlined assets would need `data:` sources in the content security policy.
  build: {
    outDir: 'dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // The browser tests hold the real budgets, which are for compressed script.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      onLog: (level, log, pass) => (log.code === 'MODULE_LEVEL_DIRECTIVE' ? undefined : pass(level, log)),
    },
  },
  worker: { format: 'es' },
  test: { include: ['src/**/*.test.{ts,tsx}'], maxWorkers: '100%', testTimeout: 60_000, hookTimeout: 60_000 },
});

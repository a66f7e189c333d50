import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [react(), tailwindcss()],
  // The server names the app's address in a <base> element, so one build works under any path.
  base: './',
  // Inlined assets would need `data:` sources in the content security policy.
  build: {
    outDir: 'dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    license: { fileName: 'licenses.md' },
    // The browser tests hold the real budgets, which are for compressed script.
    chunkSizeWarningLimit: 2000,
    modulePreload: { polyfill: false },
    // A style sheet that came with a later script would make the page compute all its styles again.
    cssCodeSplit: false,
    rolldownOptions: {
      onLog: (level, log, pass) => (log.code === 'MODULE_LEVEL_DIRECTIVE' ? undefined : pass(level, log)),
      output: {
        // Left to the bundler, a plan's page comes in fifteen files, which a browser fetches six at a time.
        codeSplitting: {
          groups: [
            { name: 'app', tags: ['$initial'] },
            { name: 'plan-page', test: /ReviewPage\.tsx$/ },
          ],
        },
      },
    },
  },
  worker: { format: 'es' },
  test: { include: ['src/**/*.test.{ts,tsx}'], maxWorkers: '100%', testTimeout: 60_000, hookTimeout: 60_000 },
});

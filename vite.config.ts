import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [react(), tailwindcss()],
  // The server names the app's address in a <base> element, so one build works under any path.
  base: './',
  // Inlined assets would need `data:` sources in the content security policy.
  build: { outDir: 'dist/web', emptyOutDir: true, assetsInlineLimit: 0 },
  worker: { format: 'es' },
  test: { include: ['src/**/*.test.{ts,tsx}'], testTimeout: 60_000, hookTimeout: 60_000 },
});

import { defineConfig } from 'playwright/test';

// No browser is used: the runner is here for its fixtures and its waiting.
export default defineConfig({
  testMatch: '*.agents.ts',
  timeout: 120_000,
  workers: 2,
  fullyParallel: true,
  outputDir: '../../test-results/agents',
});

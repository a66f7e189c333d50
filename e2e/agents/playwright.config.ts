import { defineConfig } from 'playwright/test';

import { findChromium } from '../harness/chromium.ts';

export default defineConfig({
  testMatch: '*.agents.ts',
  timeout: 120_000,
  workers: 2,
  fullyParallel: true,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: findChromium() }, viewport: { width: 1440, height: 900 } },
  outputDir: '../../test-results/agents',
});

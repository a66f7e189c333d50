import { defineConfig } from 'playwright/test';
import { findChromium, TEST_FLAGS } from './e2e/harness/chromium.ts';

// The tests run the built product: `npm run build` comes first.
export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    launchOptions: { executablePath: findChromium(), args: TEST_FLAGS },
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
  },
});

import { test as base, expect } from 'playwright/test';
import { signIn } from './gestures.ts';
import { Planhold } from './planhold.ts';

/** Each test has its own server. Its page starts at the inbox, signed in unless `signedIn` says otherwise. */
export const test = base.extend<{ planhold: Planhold; signedIn: boolean }>({
  signedIn: [true, { option: true }],

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  planhold: async ({}, use) => {
    const planhold = new Planhold();
    try {
      await planhold.start();
      await use(planhold);
    } finally {
      await planhold.dispose();
    }
  },

  page: async ({ page, planhold, signedIn }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    if (signedIn) {
      await page.goto(planhold.url);
      await signIn(page, planhold.reviewerToken);
    }
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

import type { Route } from 'playwright';
import { makeSteps, toMarkdown } from '../bench/make-plan.mjs';
import { expect, test } from './harness/fixtures.ts';
import { decisionBar, details, step } from './harness/gestures.ts';
import { submitOrders } from './harness/plans.ts';

test('a linked plan is read once', async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  const reads: string[] = [];
  page.on('request', (request) => request.url().includes('/events') && reads.push(request.url()));
  await page.goto(plan.url);
  await step(page, '3').click();
  await expect(details(page)).toContainText(plan.steps[2]!.title);
  await expect(decisionBar(page)).toBeVisible();
  expect(reads).toHaveLength(1);
});

test("a linked plan's script is fetched without waiting for the app's, and a slow plan says that it loads", async ({
  page,
  planhold,
}) => {
  const plan = await submitOrders(planhold);
  const script = page.waitForRequest('**/assets/plan-page-*.js');
  await page.route('**/assets/index-*.js', (route) => script.then(() => route.continue()));
  const log = new Promise<Route>((resolve) => page.route('**/events?*', resolve, { times: 1 }));
  await page.goto(plan.url);
  await expect(page.getByText('Loading the plan')).toBeVisible();
  await (await log).continue();
  await expect(page.locator('.graph [data-step-id]')).toHaveCount(plan.steps.length);
});

test('a linked plan opens even if the first request for its log fails', async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  await page.route('**/events?*', (route) => route.abort(), { times: 1 });
  await page.goto(plan.url);
  await expect(page.locator('.graph [data-step-id]')).toHaveCount(plan.steps.length);
});

test('a log that is slow to come down the line is not asked for again', async ({ page, planhold }) => {
  const plan = await planhold.agent.submit(toMarkdown(makeSteps(3000)));
  const reads: string[] = [];
  page.on('request', (request) => request.url().includes('/events') && reads.push(request.url()));
  const line = await page.context().newCDPSession(page);
  const speed = (downloadThroughput) =>
    line.send('Network.emulateNetworkConditions', {
      offline: false,
      latency: 0,
      uploadThroughput: -1,
      downloadThroughput,
    });
  await line.send('Network.enable');
  await speed(100_000);
  await page.clock.install();
  const answered = page.waitForResponse('**/events?*');
  await page.goto(plan.url, { waitUntil: 'commit' });
  await answered;
  await page.clock.fastForward(15_000);
  await speed(-1);
  await expect(decisionBar(page)).toBeVisible();
  expect(reads).toHaveLength(1);
});

test("a plan's page runs no inline script", async ({ page, planhold }) => {
  // In a tab of its own, as a refused script fails any test on the usual one.
  const tab = await page.context().newPage();
  const answer = await tab.goto((await submitOrders(planhold)).url);
  expect(answer!.headers()['content-security-policy']).toContain("frame-ancestors 'none'");
  const ran = await tab.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.stranger = true' }));
    return 'stranger' in window;
  });
  expect(ran).toBe(false);
});

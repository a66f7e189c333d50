import { makeSteps, toMarkdown } from '../bench/make-plan.mjs';
import { expect, test } from './harness/fixtures.ts';
import { decisionBar, details, step } from './harness/gestures.ts';
import { submitOrders } from './harness/plans.ts';

test('a linked plan is read once, and its graph stays in place when the rest of the page comes', async ({
  page,
  planhold,
}) => {
  const plan = await submitOrders(planhold);
  const reads: string[] = [];
  page.on('request', (request) => request.url().includes('/events') && reads.push(request.url()));
  let letThrough;
  const held = new Promise((resolve) => {
    letThrough = resolve;
  });
  await page.route('**/surroundings-*', (route) => held.then(() => route.continue()));
  await page.goto(plan.url);
  await step(page, '3').click();
  const alone = await step(page, '3').boundingBox();
  await expect(decisionBar(page)).toBeHidden();

  letThrough();
  await expect(details(page)).toContainText(plan.steps[2]!.title);
  await expect(decisionBar(page)).toBeVisible();
  expect(await step(page, '3').boundingBox()).toEqual(alone);
  expect(reads).toHaveLength(1);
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
  await page.goto(plan.url, { waitUntil: 'commit' });
  await page.waitForFunction(() => 'firstRequest' in window);
  await page.evaluate(() => window.firstRequest?.then(() => undefined));
  await page.clock.fastForward(15_000);
  await speed(-1);
  await expect(decisionBar(page)).toBeVisible();
  expect(reads).toHaveLength(1);
});

test("a plan's page runs its own inline script and no other", async ({ page, planhold }) => {
  // In a tab of its own, as a refused script fails any test on the usual one.
  const tab = await page.context().newPage();
  const answer = await tab.goto((await submitOrders(planhold)).url);
  expect(answer!.headers()['content-security-policy']).toContain("frame-ancestors 'none'");
  const ran = await tab.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.stranger = true' }));
    return { own: 'firstRequest' in window, stranger: 'stranger' in window };
  });
  expect(ran).toEqual({ own: true, stranger: false });
});

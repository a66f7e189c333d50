import { gzipSync } from 'node:zlib';
import { expect, test } from './harness/fixtures.ts';
import {
  button,
  decide,
  decisionBar,
  details,
  expectPlanStatus,
  showView,
  step,
  stepText,
} from './harness/gestures.ts';
import { approvedOrders, ORDERS_REPLAN, submitOrders } from './harness/plans.ts';

test('graph, list and document share one selection, which the address keeps', async ({ page, planhold }) => {
  await page.goto((await submitOrders(planhold)).url);
  await step(page, '3').click();
  await expect(stepText(page, '3')).toHaveAttribute('data-open');
  await expect(stepText(page, '3').getByRole('heading', { name: 'Copy the order rows' })).toBeInViewport();
  await showView(page, 'List');
  await expect(step(page, '3')).toHaveAttribute('aria-pressed', 'true');
  await step(page, '3').press('ArrowDown');
  await showView(page, 'Document');
  await expect(button(page, 'Step 4')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Step 6').click();

  await page.reload();
  await expect(button(page, 'Step 6')).toHaveAttribute('aria-pressed', 'true');
  await expect(details(page)).toContainText('irreversible once sent');
  await button(page, 'Step 6').press('Escape');
  await expect(button(page, 'Step 6')).toHaveAttribute('aria-pressed', 'false');
  await expect(details(page)).toContainText('Serve all order reads and writes');
});

test('the document says when it holds only part of the plan, and offers the earlier text', async ({
  page,
  planhold,
}) => {
  const plan = await approvedOrders(planhold, '1', '2');
  await planhold.agent.revise(plan.id, ORDERS_REPLAN);
  await page.goto(`${plan.url}?view=document`);
  await expect(page.getByText('This text holds only the steps that changed.')).toBeVisible();
  await expect(button(page, 'Step 3b')).toBeVisible();
  await page.getByLabel('Text submitted for').selectOption('1');
  await expect(page.getByRole('article')).toContainText('Retire the old cluster');
});

test('a running step that has gone quiet says so', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold);
  await planhold.agent.start(plan.id, '1');
  await page.clock.install();
  await page.goto(`${plan.url}?step=1`);
  await expect(details(page)).toContainText('Started just now');
  await page.clock.fastForward('10:00');
  await expect(details(page)).toContainText('Silent for 10 min');
});

test('the list draws only the steps in view, and opens on the chosen one', async ({ page, planhold }) => {
  const steps = Array.from({ length: 5000 }, (_, position) => `${position + 1}. Check shelf ${position + 1}`);
  const plan = await planhold.agent.submit(`# Stocktaking\n\n${steps.join('\n')}`);
  await page.goto(`${plan.url}?view=list&step=4000`);
  await expect(step(page, '4000')).toBeInViewport();
  expect(await page.locator('[data-step-id]').count()).toBeLessThan(50);
});

test('an unknown plan or page says so', async ({ page, planhold }) => {
  await page.goto(`${planhold.url}/plans/missing`);
  await expect(page.getByRole('heading', { name: 'No such plan' })).toBeVisible();
  await page.goto(`${planhold.url}/nowhere`);
  await expect(page.getByRole('heading', { name: 'No such page' })).toBeVisible();
});

test('a review can be done by keyboard alone', async ({ page, planhold }) => {
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; presses < 60; presses += 1) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press('Tab');
    }
    throw new Error('The keyboard cannot reach it');
  };
  const plan = await submitOrders(planhold);
  await tabTo(page.getByRole('link', { name: /Move orders/ }));
  await page.keyboard.press('Enter');
  await page.reload();
  await button(page, 'Add step').waitFor();
  await page.keyboard.press('Tab');
  await expect(button(page, 'Skip to the decision')).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(button(page, 'Approve')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Note for the agent')).toBeFocused();
  await page.keyboard.type('Go ahead.');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expectPlanStatus(page, 'active');
  expect((await planhold.agent.next(plan.id)).comments).toMatchObject([{ text: 'Go ahead.' }]);
});

test('the inbox and a plan stay within their script budgets', async ({ page, planhold }) => {
  const kilobytesLoaded = async () => {
    const addresses = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const scripts = [...new Set(addresses)].filter((address) => address.endsWith('.js'));
    const bodies = await Promise.all(scripts.map(async (address) => (await page.request.get(address)).body()));
    return bodies.reduce((sum, body) => sum + gzipSync(body).length / 1000, 0);
  };
  const plan = await submitOrders(planhold);
  const inbox = await kilobytesLoaded();
  expect(inbox).toBeGreaterThan(0);
  expect(inbox).toBeLessThan(200);
  await page.goto(plan.url);
  await button(page, 'Add step').waitFor();
  await page.waitForLoadState('networkidle');
  const withEditor = await kilobytesLoaded();

  // A viewer gets all of the page but the editor, which a reviewer fetches once the plan is on screen.
  await page.goto(await planhold.signInLink('viewer'));
  await page.getByRole('heading', { name: 'Inbox' }).waitFor();
  await page.goto(plan.url);
  await page.getByText('You can look at this plan').waitFor();
  await page.waitForLoadState('networkidle');
  const toRead = await kilobytesLoaded();
  expect(toRead).toBeLessThan(450);
  expect(withEditor - toRead).toBeLessThan(175);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a plan opens on its text, Back returns from a step to the list, and it can be decided', async ({
    page,
    planhold,
  }) => {
    await submitOrders(planhold);
    await page.getByRole('link', { name: /Move orders/ }).tap();
    await expect(page.getByText('Serve all order reads and writes')).toBeInViewport();
    await showView(page, 'List');
    await step(page, '6').tap();
    await expect(stepText(page, '6').getByText('48,000 addresses')).toBeInViewport();
    await expect(decisionBar(page)).toBeInViewport({ ratio: 1 });
    await page.goBack();
    await expect(page.getByRole('tab', { name: 'List' })).toHaveAttribute('aria-selected', 'true');
    await expect(button(page, 'Undo')).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await decide(page, 'Approve');
    await expectPlanStatus(page, 'active');
  });
});

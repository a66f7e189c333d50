import { expect, test } from './harness/fixtures.ts';
import { button, details, expectPlanStatus, showView, step, stepText } from './harness/gestures.ts';
import { approvedOrders, askToStart, SEND_NOTICE, submitOrders, work } from './harness/plans.ts';

const expectLit = (page, ids) =>
  expect
    .poll(() =>
      page.locator('[data-step-id]:not([data-dimmed])').evaluateAll((all) =>
        all
          .map((one) => one.dataset.stepId)
          .sort()
          .join(' '),
      ),
    )
    .toBe(ids);

test('search, filters, the longest chain, parallel steps, a neighbourhood and a link', async ({
  page,
  planhold,
  context,
}) => {
  const plan = await approvedOrders(planhold, '1', '2');
  await page.goto(plan.url);
  await page.getByLabel('Search steps').waitFor();
  await page.keyboard.type('/notice');
  await expectLit(page, '4 6');
  await button(page, 'Show all').click();
  await button(page, 'Filter').click();
  for (const [name, ids] of Object.entries({ psql: '2 3 5', Pending: '3 5', Irreversible: '' })) {
    await page.getByRole('menuitemcheckbox', { name }).click();
    await expectLit(page, ids);
  }
  await page.keyboard.press('Escape');
  await button(page, 'Show all').click();
  await button(page, 'Longest chain').click();
  await expectLit(page, '1 3 5 6 7 8');
  await button(page, 'What can run in parallel').click();
  await expectLit(page, '1 2 4');
  await step(page, '3').click();
  await expectLit(page, '3 4');
  await button(page, "Only this step's neighbourhood").click();
  await expect(page.locator('[data-step-id]')).toHaveCount(4);
  await showView(page, 'List');
  await expectLit(page, '1 2 3 5');

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy a link to the step').click();
  await button(page, 'Link copied').waitFor();
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(details(page).getByRole('heading', { name: 'Copy the order rows' })).toBeInViewport();
});

test('a whole review by keyboard alone', async ({ page, planhold }) => {
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((one) => one === document.activeElement)); presses += 1) {
      expect(presses).toBeLessThan(60);
      await keyboard.press('Tab');
    }
  };
  const plan = await submitOrders(planhold);
  await tabTo(page.getByRole('link', { name: /Move orders/ }));
  await keyboard.press('Enter');
  await button(page, 'Approve').waitFor();
  await keyboard.press('?');
  await expect(dialog).toContainText('Approve');
  await keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await keyboard.press('Control+k');
  await expect(dialog.getByRole('combobox')).toBeFocused();
  await keyboard.type('checksums');
  await keyboard.press('Enter');
  await expect(stepText(page, '5')).toHaveAttribute('data-open');
  await keyboard.press('j');
  await expect(stepText(page, '6')).toHaveAttribute('data-open');
  // The comment's own letters are shortcuts too, outside a field.
  await keyboard.type('cAsk 1 Reader? Check /jk');
  await keyboard.press('Control+Enter');
  await expect(page.getByRole('article')).toContainText('Ask 1 Reader? Check /jk');
  await keyboard.press('Escape');
  await keyboard.press('Shift+A');
  await expect(dialog).toContainText('1 open comment');
  await keyboard.press('Control+Enter');
  await expectPlanStatus(page, 'active');

  await work(planhold, plan.id, '1', '2', '3', '4', '5');
  await askToStart(planhold, plan.id, '6', SEND_NOTICE);
  await expect(stepText(page, '6')).toContainText(SEND_NOTICE);
  await button(page, 'Confirm').waitFor();
  await keyboard.press('Shift+C');
  await expect(dialog).toContainText(SEND_NOTICE);
  for (const key of ['Enter', 'Space', 'Control+Enter', 'Shift+C']) await keyboard.press(key);
  await askToStart(planhold, plan.id, '6', SEND_NOTICE);
  await tabTo(button(dialog, 'Confirm'));
  await keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  expect((await planhold.agent.start(plan.id, '6')).status).toBe('in_progress');
});

test('Enter and Escape do nothing during a composition', async ({ page, planhold, context }) => {
  const plan = await submitOrders(planhold);
  await page.goto(`${plan.url}?step=3`);
  const browser = await context.newCDPSession(page);
  const composeThen = async (key) => {
    await browser.send('Input.imeSetComposition', { text: 'の', selectionStart: 1, selectionEnd: 1 });
    await page.keyboard.press(key);
  };
  const comment = page.getByRole('textbox', { name: 'Comment on this step' });
  await comment.click();
  for (const key of ['Control+Enter', 'Escape']) await composeThen(key);
  await expect(comment).toBeFocused();
  await button(page, 'Command palette').click();
  await expect(page.getByRole('combobox', { name: 'Command' })).toBeFocused();
  for (const key of ['Enter', 'Escape']) await composeThen(key);
  await expect(page.getByRole('dialog')).toBeVisible();
  expect((await planhold.agent.plan(plan.id)).comments).toEqual([]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('one reads, comments, approves, confirms and marks failed by touch', async ({ page, planhold }) => {
    const tapThrough = async (name, text?) => {
      await button(page, name).tap();
      if (text) await page.getByRole('dialog').getByRole('textbox').fill(text);
      await button(page.getByRole('dialog'), name).tap();
      await expect(page.getByRole('dialog')).toBeHidden();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    };
    const plan = await submitOrders(planhold);
    await page.getByRole('link', { name: /Move orders/ }).tap();
    await step(page, '6').tap();
    await page.getByRole('textbox', { name: 'Comment on this step' }).fill('Keep it short');
    await button(page, 'Comment').tap();
    await expect(page.getByRole('article')).toContainText('Keep it short');
    await tapThrough('Approve');
    await work(planhold, plan.id, '1', '2', '3', '4', '5');
    await askToStart(planhold, plan.id, '6', SEND_NOTICE);
    await expect(details(page)).toContainText(SEND_NOTICE);
    await tapThrough('Confirm');
    await planhold.agent.start(plan.id, '6');
    await expect(details(page)).toContainText('Running');
    await tapThrough('Mark failed', 'Wrong list');
    expect(await planhold.agent.next(plan.id)).toMatchObject({
      action: 'replan',
      comments: [{ text: 'Keep it short' }, { text: 'Wrong list' }],
    });
  });
});

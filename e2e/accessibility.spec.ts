import { expectNoViolation } from './harness/accessibility.ts';
import { test } from './harness/fixtures.ts';
import { button, details, showView, signIn, step } from './harness/gestures.ts';
import { example } from './harness/planhold.ts';
import { askToStart, failUntilBlocked, ordersAtStepSix, revisedOrders, smallPlan } from './harness/plans.ts';

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 1440],
  ['light', 390],
] as const) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 844 }, signedIn: false, reducedMotion: 'reduce' });

    test('no screen has an accessibility violation', async ({ page, planhold }) => {
      await page.goto(planhold.url);
      await page.getByLabel('Access token').waitFor();
      await expectNoViolation(page, 'sign-in');
      await signIn(page, planhold.reviewerToken);
      await page.getByText('No plans yet').waitFor();
      await expectNoViolation(page, 'empty inbox');
      await button(page, 'Paste a plan').click();
      await expectNoViolation(page, 'adding a plan');
      await page.keyboard.press('Escape');

      const orders = await ordersAtStepSix(planhold);
      await askToStart(planhold, orders.id, '6', 'mailer send \u200B--all');
      const blocked = await planhold.agent.submit(smallPlan('Summarise the logs'));
      await failUntilBlocked(planhold, blocked.id, '1', 'No access');
      const coding = await planhold.agent.submit(example('rate-limit.answer.txt'), { depth: 'deep' });
      await page.reload();
      await page.getByText('No access').waitFor();
      await expectNoViolation(page, 'inbox');

      await page.goto(`${orders.url}?view=graph`);
      await step(page, '6').waitFor();
      await expectNoViolation(page, 'graph');
      await showView(page, 'Document');
      await button(page, 'Step 6').waitFor();
      await expectNoViolation(page, 'document');
      await showView(page, 'List');
      await step(page, '6').click();
      await expectNoViolation(page, 'list and step');
      await button(page, 'Confirm').click();
      await expectNoViolation(page, 'confirming');

      for (const [screen, plan] of Object.entries({ blocked, coding })) {
        await page.goto(`${plan.url}?view=overview`);
        await page.getByRole('heading', { name: 'About' }).waitFor();
        await expectNoViolation(page, screen);
      }
    });

    test('nor has any part of a second review', async ({ page, planhold }) => {
      const plan = await revisedOrders(planhold);
      await planhold.reviewer.comment(plan.id, { text: 'Why now?', quote: 'Retire the old cluster' });
      await planhold.agent.fail(plan.id, '2', { reason: 'No access' });
      await page.goto(`${plan.url}?view=overview`);
      await signIn(page, planhold.reviewerToken);
      await page.getByText('Why now?').waitFor();
      await expectNoViolation(page, 'changes and comments');
      await showView(page, 'Graph');
      await page.getByRole('textbox', { name: 'Search steps' }).fill('notice');
      await button(page, 'Filter').click();
      await expectNoViolation(page, 'diff, search and filters');
      await page.keyboard.press('Escape');
      await button(page, 'Command palette').click();
      await page.getByRole('combobox', { name: 'Command' }).fill('schema');
      await expectNoViolation(page, 'palette');
      await page.keyboard.press('Enter');
      await button(details(page), 'Retry').waitFor();
      await expectNoViolation(page, 'follow-ups');
      await page.keyboard.press('?');
      await page.getByRole('dialog').waitFor();
      await expectNoViolation(page, 'shortcuts');
    });
  });
}

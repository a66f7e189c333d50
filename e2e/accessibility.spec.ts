import { expectNoViolation } from './harness/accessibility.ts';
import { test } from './harness/fixtures.ts';
import { button, showView, signIn, step } from './harness/gestures.ts';
import { example } from './harness/planhold.ts';
import { askToStart, failUntilBlocked, ordersAtStepSix, smallPlan } from './harness/plans.ts';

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
  });
}

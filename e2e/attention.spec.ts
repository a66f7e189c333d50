import { PlanholdClient } from '../src/client/index.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decide, details, expectPlanStatus, step } from './harness/gestures.ts';
import { askToStart, ordersAtStepSix, SEND_NOTICE, smallPlan, submitOrders } from './harness/plans.ts';

async function asAdmin(planhold, method, path, json?) {
  const secret = (await planhold.signInLink('admin')).split('code=')[1];
  const { token } = await new PlanholdClient({ url: planhold.url }).signIn(secret);
  await new PlanholdClient({ url: planhold.url, token }).connection.text({ method, path, json });
}

test('a notification says when something waits, and when a policy reminds of it', async ({ page, planhold }) => {
  // A headless browser has no notification centre, and always has the focus.
  await page.addInitScript(() => {
    globalThis.told = [];
    document.hasFocus = () => false;
    globalThis.Notification = class {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(title, { body }) {
        globalThis.told.push(`${title}: ${body}`);
      }
      close() {}
    } as any;
  });
  await page.reload();
  await page.getByText('No plans yet').waitFor();
  const unasked = await planhold.agent.submit(smallPlan('Before asking'), { depth: 'deep' });
  await page.getByText('Before asking').waitFor();
  await planhold.agent.cancel(unasked.id);
  await button(page, 'Account and theme').click();
  await page.getByRole('menuitemcheckbox', { name: 'Notify me' }).click();
  await asAdmin(planhold, 'PUT', '/policies', { remindAfterMinutes: 0.02 });
  await planhold.agent.submit(smallPlan('Needs nobody'));
  await planhold.agent.submit(smallPlan('Tidy up'), { depth: 'deep' });
  await expect
    .poll(() => page.evaluate(() => globalThis.told.slice(0, 2)))
    .toEqual(['Tidy up: Review this plan', 'Tidy up: Still waiting: Review this plan']);
});

test('two reviewers confirm in turn, and a mark that a policy set cannot be cleared', async ({ page, planhold }) => {
  await asAdmin(planhold, 'PUT', '/policies', { twoReviewers: true, confirmTools: ['mailer'] });
  const plan = await ordersAtStepSix(planhold);
  await askToStart(planhold, plan.id, '6', SEND_NOTICE);
  await page.goto(`${plan.url}?step=6`);
  await decide(page, 'Confirm');
  await expect(button(page, 'Needs a second reviewer')).toBeDisabled();
  await expect(details(page)).toContainText('as the first of two');
  await expect(button(page, 'Clear irreversible')).toBeHidden();
  await askToStart(planhold, plan.id, '6', SEND_NOTICE);

  await page.evaluate(() => localStorage.clear());
  await page.goto(await planhold.signInLink('admin'));
  await page.getByRole('link', { name: /Move orders/ }).click();
  await button(page, 'Confirm').click();
  await expect(page.getByRole('dialog')).toContainText('The policy asks for a second reviewer');
  await button(page.getByRole('dialog'), 'Confirm').click();
  expect((await planhold.agent.start(plan.id, '6', { wait: 20 })).status).toBe('in_progress');
});

test('a line that has silently died is replaced, and a deleted plan says so', async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  const lines: { dead: boolean; heard: boolean }[] = [];
  await page.routeWebSocket(/\/live$/, (socket) => {
    const line = { dead: false, heard: false };
    lines.push(line);
    socket.connectToServer().onMessage((message) => {
      if (!line.dead) socket.send(message);
      line.heard ||= String(message).includes('presence');
    });
  });
  await page.clock.install();
  await page.goto(plan.url);
  await step(page, '1').waitFor();
  await expect.poll(() => lines[0]?.heard).toBe(true);
  lines[0]!.dead = true;
  await planhold.reviewer.cancel(plan.id);
  await page.clock.runFor(16_000);
  await expectPlanStatus(page, 'cancelled');

  await asAdmin(planhold, 'DELETE', `/plans/${plan.id}`);
  await page.clock.runFor(10_000);
  await expect(page.getByText('This plan was deleted')).toBeVisible();
  await page.reload();
  await expect(page.getByText('This plan was deleted')).toBeVisible();
});

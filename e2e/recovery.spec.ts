import { expect, test } from './harness/fixtures.ts';
import { button, decide, details, expectPlanStatus, step, submitDialog } from './harness/gestures.ts';
import { approvedOrders, failUntilBlocked, ordersAtStepSix, work } from './harness/plans.ts';

test('the graph shows what a failure would do, and a retried irreversible step is confirmed anew', async ({
  page,
  planhold,
}) => {
  const { agent, reviewer } = planhold;
  const plan = await ordersAtStepSix(planhold);
  await reviewer.confirm(plan.id, '6', { fingerprint: plan.steps[5]!.fingerprint, decision: 'confirm' });
  await work(planhold, plan.id, '6');
  await page.goto(`${plan.url}?step=4`);
  await button(page, 'Mark failed').hover();
  for (const [id, word] of Object.entries({ 4: 'Would fail', 5: 'To check', 6: 'Happened', 7: 'Held up' })) {
    await expect(step(page, id)).toContainText(word);
  }
  await step(page, '6').click();
  await expect(step(page, '7')).not.toContainText('Held up');
  await decide(page, 'Mark failed', 'Half bounced');
  await step(page, '4').click();
  await button(page, 'Mark failed').hover();
  await expect(step(page, '6')).toContainText('Attempted');
  await step(page, '6').click();
  await button(page, 'Retry').click();
  await expect(step(page, '6')).toHaveAttribute('data-status', 'pending');
  expect(await agent.next(plan.id)).toMatchObject({ action: 'run', steps: [{ id: '6', needsConfirmation: true }] });
  await expect(agent.start(plan.id, '6')).rejects.toMatchObject({ code: 'awaiting_confirmation' });
});

test('hand back, pivot and skip each take a failed step further', async ({ page, planhold }) => {
  const { agent } = planhold;
  const plan = await approvedOrders(planhold, '1', '2');
  await page.goto(`${plan.url}?step=3`);
  await button(page, 'Mark failed').click();
  await expect(step(page, '4')).toContainText('Goes on');
  await page.keyboard.press('Escape');
  await work(planhold, plan.id, '4');
  await failUntilBlocked(planhold, plan.id, '3', 'No primary key');
  await page.getByLabel('Note for the agent').fill('Try the dump');
  await button(page, 'Hand back').click();
  await expectPlanStatus(page, 'active');
  expect(await agent.next(plan.id)).toMatchObject({
    action: 'replan',
    message: expect.stringContaining('Try the dump'),
  });

  await expect(page.getByText('Step 3 was handed back')).toBeVisible();
  await expect(button(page, 'Hand back')).toBeHidden();

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Command' }).fill('3');
  await expect(page.getByRole('option', { selected: true })).toHaveText('3 · Copy the order rows');
  await page.keyboard.press('Enter');
  await page.getByLabel('Note for the agent').fill('It is on the old host');
  await button(page, 'Pivot').click();
  await page.keyboard.type('Load from the dump');
  await submitDialog(page, 'Pivot');
  await step(page, '3b').click();
  expect((await agent.next(plan.id)).steps).toMatchObject([
    { id: '3b', replaces: '3', description: 'It is on the old host' },
  ]);
  await agent.fail(plan.id, '3b', { reason: 'No dump' });
  await expect(button(page, 'Retry')).toBeVisible();
  await button(page, 'Skip').click();
  await expect(step(page, '3b')).toHaveAttribute('data-status', 'cancelled');
});

test('an unexpected result and a change of direction reach the agent', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold, '1');
  await page.goto(`${plan.url}?step=1`);
  await button(page, 'Unexpected result').click();
  await submitDialog(page, 'Tell the agent', 'The dump is twice the size');
  expect(await planhold.agent.next(plan.id)).toMatchObject({
    action: 'run',
    comments: [{ kind: 'unexpected', step: '1' }],
  });

  await button(page, 'Close step').click();
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Change direction' }).click();
  await page.getByLabel('New goal').fill('Serve all order reads from the new PostgreSQL cluster');
  await submitDialog(page, 'Change the goal');
  await expect(details(page).locator('del')).toContainText('and writes');
  const { action, message } = await planhold.agent.next(plan.id);
  expect(action).toBe('revise');
  expect(message).toContain(`Original goal (until revision 1): ${plan.goal}`);
});

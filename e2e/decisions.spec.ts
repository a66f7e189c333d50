import { expect, test } from './harness/fixtures.ts';
import { button, decide, decisionBar, details, expectPlanStatus, step, submitDialog } from './harness/gestures.ts';
import {
  approvedOrders,
  askToStart,
  failUntilBlocked,
  ORDERS,
  ordersAtStepSix,
  SEND_NOTICE,
  submitOrders,
} from './harness/plans.ts';

test('rejecting ends the waiting command, and the reason survives a reload', async ({ page, planhold }) => {
  const review = planhold.spawn('review', planhold.writeFile('plan.md', ORDERS));
  await page.goto(await review.printed(/http\S+\/plans\/[\w-]+/));
  await button(page, 'Reject').click();
  await page.getByLabel('Reason').fill('Not this quarter.');
  await page.reload();
  await decide(page, 'Reject');
  expect(await review.exit).toBe(4);
  expect(review.stdout).toContain('Not this quarter.');
  await expectPlanStatus(page, 'rejected');
  await expect(decisionBar(page).getByRole('button')).toHaveCount(0);
});

test('a decision is saved at once, and said to be heard only when it is', async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  await page.goto(plan.url);
  await decide(page, 'Approve');
  await expect(decisionBar(page)).toContainText('Saved. The agent gets it with its next call.');
  await planhold.agent.next(plan.id);
  await expect(decisionBar(page)).toContainText('Saved. The agent has it.');
});

test('a decision that finds no server says so, and keeps its text', async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  await page.goto(plan.url);
  await button(page, 'Request changes').click();
  await page.getByLabel('Comment', { exact: true }).fill('Add a rollback.');
  await planhold.kill();
  await button(page, 'Request changes').click();
  await expect(page.getByRole('alert')).toContainText('The server did not answer');
  await planhold.start();
  await submitDialog(page, 'Request changes');
  expect((await planhold.agent.next(plan.id)).comments).toMatchObject([{ text: 'Add a rollback.' }]);
});

test('a revision that arrives under an open dialog is not approved unseen', async ({ page, planhold }) => {
  await page.clock.install();
  const plan = await submitOrders(planhold);
  await page.goto(plan.url);
  await button(page, 'Approve').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('Looks right.');
  await page.clock.pauseAt(Date.now() + 60_000);
  await planhold.agent.revise(plan.id, ORDERS.replace('48,000', '480,000'));
  await expect(dialog).toContainText('Revision 2 arrived while this was open.');
  await expect(button(dialog, 'Approve')).toBeDisabled();
  await dialog.getByRole('textbox').press('ControlOrMeta+Enter');
  await button(dialog, 'Back').click();
  expect((await planhold.agent.plan(plan.id)).status).toBe('in_review');

  await button(page, 'Approve').click();
  await expect(dialog).toContainText('Revision 2 arrived a moment ago.');
  await page.clock.resume();
  await submitDialog(page, 'Approve');
  expect((await planhold.agent.next(plan.id)).comments).toMatchObject([{ revision: 2, text: 'Looks right.' }]);
});

test('a confirmation shows hidden characters, takes no single key, and never follows a swap', async ({
  page,
  planhold,
}) => {
  const plan = await ordersAtStepSix(planhold);
  await askToStart(planhold, plan.id, '6', 'mailer send \u202Etset\u200B');
  await page.goto(plan.url);
  await button(page, 'Confirm').press('Enter');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('mailer send U+202EtsetU+200B');
  await expect(dialog).toContainText('8 Retire the old cluster (irreversible)');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Space');

  await askToStart(planhold, plan.id, '6', SEND_NOTICE);
  await expect(dialog).toContainText('The agent has stated another action');
  await expect(dialog).not.toContainText(SEND_NOTICE);
  await expect(button(dialog, 'Confirm')).toBeDisabled();
  expect((await planhold.agent.plan(plan.id)).steps[5]).toMatchObject({ status: 'pending', confirmations: [] });
});

test('declining fails the step, and the waiting command hears why', async ({ page, planhold }) => {
  const plan = await ordersAtStepSix(planhold);
  await page.goto(plan.url);
  const start = planhold.spawn('start', plan.id, '6', '--action', SEND_NOTICE, '--wait');
  await decide(page, 'Decline', 'The date is wrong.');
  expect(await start.exit).toBe(4);
  expect(start.stdout + start.stderr).toContain('The date is wrong.');
  await expect(step(page, '6')).toHaveAttribute('data-status', 'failed');
});

test('a confirmation given ahead can be revoked', async ({ page, planhold }) => {
  const plan = await ordersAtStepSix(planhold);
  await page.goto(`${plan.url}?step=6`);
  await decide(page, 'Confirm');
  await decide(page, 'Revoke');
  await expect(details(page)).toContainText('Confirmation revoked');
  await expect(planhold.agent.start(plan.id, '6')).rejects.toMatchObject({ code: 'awaiting_confirmation' });
  await expect(button(decisionBar(page), 'Confirm')).toBeVisible();
  await decide(page, 'Confirm');
  expect(await planhold.agent.start(plan.id, '6')).toMatchObject({ status: 'in_progress' });
});

test('a blocked plan is handed to the reviewer, who allows more attempts', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold);
  await failUntilBlocked(planhold, plan.id, '1', 'The disk is full');
  await page.getByRole('link', { name: /Blocked.*Step 1.*The disk is full/ }).click();
  await button(page, 'Lift the block').click();
  await page.getByLabel('Attempts allowed').fill('5');
  await submitDialog(page, 'Resume', 'There is room now.');
  expect(await planhold.agent.plan(plan.id)).toMatchObject({ status: 'active', maxAttempts: 5 });
  expect(await planhold.agent.start(plan.id, '1')).toMatchObject({ attempt: 4 });
});

test('a plan that has used its step starts is handed over too', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold, '1');
  await planhold.reviewer.resume(plan.id, { maxSteps: 1 });
  await expect(planhold.agent.start(plan.id, '2')).rejects.toMatchObject({ code: 'blocked' });
  await page.getByRole('link', { name: /Blocked.*step 2/i }).click();
  await button(page, 'Lift the block').click();
  await expect(page.getByLabel('Step starts allowed')).toHaveValue('8');
  await submitDialog(page, 'Resume');
  expect(await planhold.agent.plan(plan.id)).toMatchObject({ status: 'active', maxSteps: 8 });
});

test('pause holds the agent, resume frees it, and cancel stops it', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold);
  await page.goto(plan.url);
  await decide(page, 'Pause');
  const start = planhold.spawn('start', plan.id, '1', '--wait');
  await expect(decisionBar(page)).toContainText('The agent has it.');
  expect(start.isRunning).toBe(true);
  await decide(page, 'Resume');
  expect(await start.exit).toBe(0);

  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Cancel plan' }).click();
  await submitDialog(page, 'Cancel plan');
  await expectPlanStatus(page, 'cancelled');
  expect(await planhold.spawn('start', plan.id, '2').exit).toBe(4);
});

test('failing a finished step flags what was built on it, to keep or fail', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold, '1', '2', '3');
  await page.goto(`${plan.url}?step=2`);
  await decide(page, 'Mark failed', 'An index is missing.');
  await page.getByRole('button', { name: 'Keep or fail 1 step' }).click();
  await decide(page, 'Keep');
  await step(page, '2').click();
  await page.getByLabel('Note for the agent').fill('Mended by hand.');
  await button(page, 'Skip').click();
  await expect(step(page, '2')).toHaveAttribute('data-status', 'cancelled');
  expect((await planhold.agent.plan(plan.id)).progress).toMatchObject({ flagged: 0, completed: 2, cancelled: 1 });
});

test('a reviewer marks a step irreversible, and clears it', async ({ page, planhold }) => {
  const plan = await approvedOrders(planhold);
  await page.goto(`${plan.url}?step=1`);
  await decide(page, 'Mark irreversible');
  await expect(planhold.agent.start(plan.id, '1')).rejects.toMatchObject({ code: 'awaiting_confirmation' });
  await button(page, 'Clear irreversible').click();
  await submitDialog(page, 'Clear mark');
  expect(await planhold.agent.start(plan.id, '1')).toMatchObject({ status: 'in_progress' });
});

test('a plan with a cycle is drawn with its error, and cannot be approved', async ({ page, planhold }) => {
  const plan = await planhold.agent.submit(ORDERS.replace('Depends on: none', 'Depends on: step 3'));
  await page.goto(plan.url);
  await expect(page.locator('[data-step-id]')).toHaveCount(8);
  await expect(details(page)).toContainText(plan.findings.find(({ severity }) => severity === 'error')!.message);
  await expect(button(page, 'Approve')).toBeDisabled();
  await expect(button(page, 'Request changes')).toBeEnabled();
});

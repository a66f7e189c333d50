import { expect, test } from './harness/fixtures.ts';
import { button, decide, decisionBar, details, expectPlanStatus, step } from './harness/gestures.ts';
import { ORDERS, ORDERS_REPLAN, ORDERS_TITLE, SEND_NOTICE } from './harness/plans.ts';

test('a plan is reviewed, revised, re-planned, confirmed and finished, through two crashes', async ({
  page,
  planhold,
}) => {
  const file = planhold.writeFile('orders-migration.md', ORDERS);
  const offline = page.getByText('Offline, reconnecting');
  const crash = async () => {
    await planhold.kill();
    await expect(offline).toBeVisible();
    await planhold.start();
    await expect(offline).toBeHidden();
  };
  const work = async (id) => {
    await planhold.run('start', plan, id);
    await expect(step(page, id)).toHaveAttribute('data-status', 'in_progress');
    await planhold.run('complete', plan, id);
    await expect(step(page, id)).toHaveAttribute('data-status', 'completed');
  };
  let plan = '';

  await test.step('the agent waits, the reviewer asks for changes', async () => {
    await expect(page.getByText('No plans yet')).toBeVisible();
    const review = planhold.spawn('review', file);
    const address = await review.printed(/http\S+\/plans\/[\w-]+/);
    plan = address.split('/').at(-1)!;
    await expect(page).toHaveTitle(/^\(1\)/);
    await page.getByRole('region', { name: 'Waiting for you' }).getByText(ORDERS_TITLE).click();
    await expect(page).toHaveURL(address);
    await expect(page.locator('[data-step-id]')).toHaveCount(8);
    await expect(details(page)).toContainText('Serve all order reads and writes');

    await decide(page, 'Request changes', 'Name the date in the notice.');
    expect(await review.exit).toBe(3);
    expect(review.stdout).toContain('Name the date in the notice.');
    await expect(decisionBar(page)).toContainText('Saved. The agent has it.');
  });

  await test.step('revision 2 outlasts a crash, and is approved with a note', async () => {
    planhold.writeFile('orders-migration.md', ORDERS.replace('the maintenance window', 'the window on 3 March'));
    const review = planhold.spawn('review', file);
    await expect(page.getByText('Review revision 2')).toBeVisible();
    await crash();
    expect(review.isRunning).toBe(true);

    await decide(page, 'Approve', 'Keep the dump for a week.');
    expect(await review.exit).toBe(0);
    expect(review.stdout).toContain('Keep the dump for a week.');
    expect((await planhold.agent.list()).plans).toMatchObject([{ id: plan, revision: 2, status: 'active' }]);
  });

  await test.step('step 3 is marked failed, and 3b takes its place', async () => {
    for (const id of ['1', '2', '4']) await work(id);
    await planhold.run('start', plan, '3');
    await expect(page.getByText('3 of 8 done, 1 running')).toBeVisible();
    await step(page, '3').click();
    await decide(page, 'Mark failed', 'order_notes has no primary key');
    await expect(page.getByText('4 waiting on step 3')).toBeVisible();

    const next = planhold.spawn('next', plan, '--json');
    await next.exit;
    expect(JSON.parse(next.stdout)).toMatchObject({ action: 'replan', failed: [{ id: '3' }] });
    await planhold.run('revise', plan, planhold.writeFile('replan.md', ORDERS_REPLAN));
    await expect(step(page, '3b')).toHaveAttribute('data-status', 'pending');
    await expect(step(page, '3')).toHaveAttribute('data-status', 'failed');
    await expect(page.locator('[data-step-id][data-status="completed"]')).toHaveCount(3);
    await expectPlanStatus(page, 'in_review');
    await decide(page, 'Approve');
  });

  await test.step('steps 6 and 8 are each held until confirmed', async () => {
    for (const id of ['3b', '5']) await work(id);
    const six = planhold.spawn('start', plan, '6', '--action', SEND_NOTICE, '--wait');
    await expect(page.getByText('Confirm step 6: Email the customers')).toBeVisible();
    await crash();
    await page.reload();
    await expect(step(page, '6')).toHaveAttribute('data-status', 'pending');
    expect(six.isRunning).toBe(true);

    await button(page, 'Confirm').click();
    await expect(page.getByRole('dialog')).toContainText(SEND_NOTICE);
    await expect(page.getByRole('dialog')).toContainText('irreversible once sent');
    await button(page, 'Confirm').click();
    expect(await six.exit).toBe(0);
    await planhold.run('complete', plan, '6');
    await work('7');

    const eight = planhold.spawn('start', plan, '8', '--wait');
    await expect(page.getByText('Confirm step 8: Retire the old cluster')).toBeVisible();
    expect(eight.isRunning).toBe(true);
    await decide(page, 'Confirm');
    expect(await eight.exit).toBe(0);
    await planhold.run('complete', plan, '8');
    await expectPlanStatus(page, 'completed');
    await expect(page.getByText('8 of 8 done')).toBeVisible();
  });

  await page.getByRole('link', { name: 'Inbox' }).click();
  await expect(page.getByRole('region', { name: 'Finished' })).toContainText(ORDERS_TITLE);
  await expect(page).toHaveTitle('Inbox · Planhold');
});

import { expect, test } from './harness/fixtures.ts';
import { button, decide, expectPlanStatus, showView, step } from './harness/gestures.ts';
import { approvedOrders, ORDERS, ORDERS_TITLE, smallPlan } from './harness/plans.ts';

async function drop(page, name, content) {
  await page.getByRole('heading', { name: 'Inbox', includeHidden: true }).waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test('the empty inbox offers the demo, whose agent waits and then goes on', async ({ page }) => {
  await expect(page.getByLabel('Command to connect an agent')).toHaveValue('planhold connect --user');
  await expect(page.getByRole('status').filter({ hasText: /(is|are) connected/ })).toBeVisible();
  await button(page, 'Run the demo').click();
  await expectPlanStatus(page, 'in_review');
  await decide(page, 'Approve');
  await expect(page.locator('.graph-card[data-seen]').first()).toBeAttached();
});

test('a pasted plan survives a reload, and can be kept as a draft and released', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), ORDERS);
  await page.getByText('No plans yet').waitFor();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.getByLabel('Plan text')).toHaveValue(ORDERS);
  await page.reload();
  await button(page, 'New plan').click();
  await showView(page, 'Paste or drop');
  await page.getByLabel('Keep it as a draft').check();
  await button(page, 'Add plan').click();
  await expectPlanStatus(page, 'draft');
  await decide(page, 'Release');
  await expectPlanStatus(page, 'in_review');
});

test('a dropped file opens in review, whatever its encoding', async ({ page }) => {
  await drop(page, 'plan.md', Buffer.from(`\ufeff${smallPlan('Résumé des journaux')}`, 'utf16le'));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Résumé des journaux');
  await expectPlanStatus(page, 'in_review');
});

test('a bad file gets its cause, and nothing is stored', async ({ page, planhold }) => {
  const alert = page.getByRole('alert');
  await drop(page, 'nothing.md', '');
  await expect(alert).toContainText(/nothing\.md was not added.*empty/);
  await drop(page, 'picture.png', Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108060000', 'hex'));
  await expect(alert).toContainText(/picture\.png was not added.*(binary|not text|image)/);

  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose a file').click();
  await (await chooser).setFiles(planhold.writeFile('huge.md', Buffer.alloc(11 * 2 ** 20, 'a')));
  await expect(alert).toContainText(/huge\.md was not added.*10 MB/);
  expect((await planhold.agent.list()).plans).toEqual([]);
});

test('rows keep their places under the pointer', async ({ page, planhold }) => {
  const first = await planhold.agent.submit(smallPlan('First'), { depth: 'deep' });
  const row = page.getByRole('link', { name: /First/ });
  await row.hover();
  const place = await row.boundingBox();
  await planhold.agent.submit(smallPlan('Second'), { depth: 'deep' });
  await planhold.reviewer.review(first.id, { revision: 1, decision: 'reject' });
  await expect(row).toContainText('Rejected');
  await expect(button(page, 'Show updates')).toBeVisible();
  expect(await row.boundingBox()).toEqual(place);

  await page.mouse.move(0, 0);
  await expect(page.getByRole('region', { name: 'Waiting for you' })).toContainText('Second');
  await expect(page.getByRole('region', { name: 'Finished' })).toContainText('First');
});

test('a long inbox is paged and can be searched', async ({ page, planhold }) => {
  await approvedOrders(planhold);
  for (let count = 1; count <= 34; count += 1) await planhold.agent.submit(smallPlan(`Audit ${count}`));
  await page.reload();
  const rows = page.getByRole('region', { name: 'Running' }).getByRole('link');
  await expect(rows).toHaveCount(30);
  await button(page, 'Show more').click();
  await expect(rows).toHaveCount(35);

  await page.getByLabel('Search plans').fill('orders');
  await expect(rows).toHaveText([new RegExp(ORDERS_TITLE)]);
  await page.getByLabel('Search plans').fill('%zebra');
  await expect(page.getByText('No plan matches')).toBeVisible();
});

test('plans past the first page move up as others are decided, and a search takes in new ones', async ({
  page,
  planhold,
}) => {
  const plans: { id: string }[] = [];
  for (let count = 1; count <= 35; count += 1)
    plans.push(await planhold.agent.submit(smallPlan(`Audit ${count}`), { depth: 'deep' }));
  await page.reload();
  await page.mouse.move(0, 0);
  const rows = page.getByRole('region', { name: 'Waiting for you' }).getByRole('link');
  await expect(rows).toHaveCount(30);
  for (const { id } of plans.slice(5)) await planhold.reviewer.review(id, { revision: 1, decision: 'approve' });
  await expect(rows).toHaveCount(5);
  await expect(page).toHaveTitle(/^\(5\)/);

  await page.getByLabel('Search plans').fill('zebra');
  await page.getByText('No plan matches').waitFor();
  await planhold.agent.submit(smallPlan('Count the zebra'), { depth: 'deep' });
  await expect(rows).toHaveText([/Count the zebra/]);
});

test('ten tabs all stay live, and none polls', async ({ page, context, planhold }) => {
  const plan = await approvedOrders(planhold);
  await context.clock.install();
  const tabs = [page];
  while (tabs.length < 10) tabs.push(await context.newPage());
  for (const tab of tabs) {
    await tab.goto(`${plan.url}?view=list`);
    await expect(step(tab, '1')).toBeVisible();
  }
  await planhold.agent.start(plan.id, '1');
  for (const tab of tabs) await expect(step(tab, '1')).toHaveAttribute('data-status', 'in_progress');
  await planhold.agent.heartbeat(plan.id, '1', { note: 'Half of the tables dumped' });
  for (const tab of tabs) await expect(step(tab, '1')).toContainText('Half of the tables dumped');

  const requests: string[] = [];
  context.on('request', (request) => request.url().includes('/api/') && requests.push(request.url()));
  await context.clock.fastForward('30:00');
  await planhold.agent.complete(plan.id, '1');
  for (const tab of tabs) await expect(step(tab, '1')).toHaveAttribute('data-status', 'completed');
  expect(requests).toEqual([]);
});

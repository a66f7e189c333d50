import { expect, test } from './harness/fixtures.ts';
import { button, decide, details, expectPlanStatus, showView, step } from './harness/gestures.ts';
import { example } from './harness/planhold.ts';
import { ORDERS, ORDERS_REVISED, revisedOrders, submitOrders } from './harness/plans.ts';

async function write(page, field, text) {
  await page.getByRole('textbox', { name: field }).click();
  await page.keyboard.type(text);
  await page.keyboard.press('Control+Enter');
}

test('comments on the plan, a step and a passage, and an answer, reach `planhold review` with an approval', async ({
  page,
  planhold,
}) => {
  const review = planhold.spawn('review', planhold.writeFile('plan.md', ORDERS));
  await page.goto(await review.printed(/http:\S+\/plans\/[\w-]+/));
  await write(page, 'Your answer', 'Sunday');
  await expect(button(page, 'Change')).toBeVisible();
  await write(page, 'Comment on the plan', 'Tell support first');
  await expect(page.getByRole('article')).toContainText('Open');
  await step(page, '3').click();
  await write(page, 'Comment on this step', 'Largest table last');
  await expect(step(page, '3')).toContainText('1 comment');

  await showView(page, 'Document');
  const box = (await page
    .getByRole('region', { name: 'Document' })
    .getByText('a table without a primary key')
    .boundingBox())!;
  await page.mouse.move(box.x + 1, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width - 2, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  await button(page, 'Comment on the passage').click();
  await write(page, 'Your comment', 'Add the key');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect
    .poll(() => page.evaluate(() => [...(CSS.highlights.get('commented') ?? [])].join()))
    .toContain('primary key');
  await page.evaluate(() => getSelection()?.removeAllRanges());
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await expect(page.getByRole('dialog')).toContainText('Add the key');
  await page.keyboard.press('Escape');

  await decide(page, 'Approve');
  expect(await review.exit).toBe(0);
  expect(review.stdout).toMatch(/Answer to ".*maintenance window": Sunday/);
  expect(review.stdout).toContain('Comment: Tell support first');
  expect(review.stdout).toContain('Comment (step 3): Largest table last');
  expect(review.stdout).toMatch(/Comment on ".*primary key cannot be replicated": Add the key/);
});

test('comments alone request changes, and the revision leaves each open, addressed or orphaned', async ({
  page,
  planhold,
}) => {
  const plan = await submitOrders(planhold);
  for (const id of ['5', '6', '7']) await planhold.reviewer.comment(plan.id, { step: id, text: `About ${id}` });
  await page.goto(plan.url);
  await decide(page, 'Request changes');
  await planhold.agent.revise(
    plan.id,
    ORDERS_REVISED.replace('5. Compare', '15. Compare').replace('step 5', 'step 15'),
  );
  const comment = (text) => page.getByRole('article').filter({ hasText: text });
  await expect(comment('About 6')).toContainText('Addressed in revision 2');
  await expect(comment('About 7')).toContainText('Orphaned');
  await expect(step(page, '15')).toContainText('1 comment');
  await button(comment('About 5'), 'Resolve').click();
  await button(comment('About 6'), 'Reopen').click();
  await expect
    .poll(async () => (await planhold.agent.next(plan.id)).comments.map(({ text }) => text))
    .toEqual(['About 6']);
});

test('a second review opens on what changed, and any two revisions can be compared', async ({ page, planhold }) => {
  const plan = await revisedOrders(planhold);
  await page.goto(plan.url);
  for (const [id, word] of Object.entries({ 6: 'Changed', 7: 'Removed', 8: 'Rewired', 9: 'Added' })) {
    await expect(step(page, id)).toContainText(word);
  }
  await showView(page, 'List');
  await expect(step(page, '7')).toContainText('Removed');
  await showView(page, 'Graph');
  await expect(details(page).locator('ins', { hasText: 'active' })).toBeVisible();
  await expect(details(page).locator('del', { hasText: '48,000' })).toBeVisible();

  await planhold.agent.revise(plan.id, ORDERS_REVISED.replace('for one hour', 'for one day'));
  await expect(page.getByLabel('Compare to')).toHaveValue('3');
  await page.getByLabel('Compare from').selectOption('2');
  await expect(step(page, '9')).toContainText('Changed');
  await expect(step(page, '7')).toBeHidden();
  await expect(details(page).locator('ins')).toHaveText('day');
  await decide(page, 'Approve');
  await expectPlanStatus(page, 'active');
  await expect(page.getByRole('region', { name: 'Comparison' })).toBeHidden();
});

test('a JSON or CSV plan reads as a document', async ({ page, planhold }) => {
  for (const [file, title] of [
    [example('kitchen.mission.json'), undefined],
    ['id,task,depends on\n1,Read the logs,\n2,Write the summary,1\n', 'Write the summary'],
  ]) {
    const plan = await planhold.agent.submit(file!);
    await page.goto(`${plan.url}?view=document`);
    await expect(
      page
        .getByRole('article')
        .getByRole('listitem')
        .filter({ hasText: title ?? plan.steps[0]!.title })
        .first(),
    ).toBeVisible();
    await button(page, 'Show the file').click();
    await expect(page.locator('article pre')).toHaveText(file!);
  }
});

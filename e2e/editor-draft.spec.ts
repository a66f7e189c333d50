import { chain, editing, expectEdges, name, openEditor, REPORT, rename, save } from './harness/editing.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decisionBar, details, step } from './harness/gestures.ts';
import { work } from './harness/plans.ts';

test.use({ reducedMotion: 'reduce' });

test("a draft outlasts a reload and a restart, and merges with the agent's revision", async ({ page, planhold }) => {
  const plan = await editing(page, planhold);
  await rename(page, '1', 'Collect the logs');
  await rename(page, '2', 'Name the cause');
  await details(page).getByLabel('Tool').fill('grep');
  await page.reload();
  await expect(details(page).getByLabel('Tool')).toHaveValue('grep');

  await expect.poll(async () => JSON.stringify((await planhold.reviewer.draft(plan.id)).draft)).toContain('grep');
  await planhold.kill();
  await planhold.start();
  await page.evaluate(() =>
    Object.keys(localStorage).map((key) => key.endsWith(':session') || localStorage.removeItem(key)),
  );
  await page.goto(plan.url);
  await expect(step(page, '1')).toContainText('Collect the logs');

  await planhold.agent.revise(
    plan.id,
    chain('Read the logs', 'Guess the cause', 'Write a long report', 'File the report'),
  );
  await expect(step(page, '3')).toContainText('Write a long report');
  const conflict = page.getByRole('group', { name: 'Conflict' });
  await expect(conflict).toContainText(/title of step 2.*Name the cause.*Guess the cause/);
  await button(page, 'Approve with edits').click();
  await expect(button(page.getByRole('dialog'), 'Approve with edits')).toBeDisabled();
  await button(page.getByRole('dialog'), 'Take theirs').click();
  await button(page.getByRole('dialog'), 'Approve with edits').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const { steps, status } = await planhold.agent.plan(plan.id);
  expect(status).toBe('active');
  expect(steps.map(({ title }) => title)).toEqual([
    'Collect the logs',
    'Guess the cause',
    'Write a long report',
    'File the report',
  ]);
  expect(steps[1]?.tool).toBe('grep');
  expect((await planhold.reviewer.draft(plan.id)).draft).toBeNull();
});

test("undo leaves the agent's progress alone, and a step that starts under an edit is a conflict", async ({
  page,
  planhold,
}) => {
  const plan = await editing(page, planhold, REPORT.replace('deep', 'standard'));
  await rename(page, '2', 'Name the cause');
  await rename(page, '3', 'Write the postmortem');
  await work(planhold, plan.id, '1');
  await expect(step(page, '1')).toHaveAttribute('data-status', 'completed');
  await button(page, 'Undo').click();
  await expect(step(page, '3')).toContainText('Write the report');
  await expect(step(page, '1')).toHaveAttribute('data-status', 'completed');

  await planhold.agent.start(plan.id, '2');
  await button(decisionBar(page), 'Settle conflicts').click();
  await expect(page.getByRole('dialog')).toContainText('The agent started step 2');
  await button(page.getByRole('dialog'), 'Add mine after it').click();
  await expect(step(page, '4')).toContainText('Name the cause');
  await expect(step(page, '2')).toContainText('Find the cause');
});

test('two reviewers edit at once: neither sees the draft of the other, and neither loses an edit', async ({
  page,
  browser,
  planhold,
}) => {
  const plan = await editing(page, planhold);
  const context = await browser.newContext();
  const other = await context.newPage();
  await other.goto(await planhold.signInLink('admin'));
  await button(other, 'Account and theme').waitFor();
  await openEditor(other, plan);

  for (const [each, title, added] of [
    [page, 'Name the cause', 'Share the report'],
    [other, 'Prove the cause', 'File the report'],
  ] as const) {
    await rename(each, '2', title);
    await step(each, '3').click();
    await each.keyboard.press('n');
    await name(each, added);
  }
  await expect(step(page, '2')).toContainText('Name the cause');
  await button(page, 'Approve with edits').click();
  await save(other);
  await expect(page.getByRole('dialog')).toContainText('Revision 2 arrived while this was open.');
  await button(page.getByRole('dialog'), 'Keep mine').click();
  await expect(button(page.getByRole('dialog'), 'Approve with edits')).toBeDisabled();
  await button(page, 'Back').click();
  await save(page, 'Approve with edits');

  await expect(step(other, '5')).toContainText('Share the report');
  const { steps, revision } = await planhold.agent.plan(plan.id);
  expect(revision).toBe(3);
  expect(steps.map(({ id, title }) => `${id} ${title}`).sort()).toEqual([
    '1 Read the logs',
    '2 Name the cause',
    '3 Write the report',
    '4 File the report',
    '5 Share the report',
  ]);
  await context.close();
});

test('the source shares the one history, and its error holds the approval, which outlasts a lost answer', async ({
  page,
  planhold,
}) => {
  const plan = await editing(page, planhold);
  await button(page, 'Source').click();
  const source = page.getByRole('textbox', { name: 'Plan source' });
  await source.press('ControlOrMeta+End');
  const original = await source.innerText();
  await page.keyboard.type('4. Share the report');
  await step(page, '4').waitFor();
  await button(page, 'Undo').click();
  await source.press('ControlOrMeta+z');
  expect(await source.innerText()).toBe(original);

  await source.press('ControlOrMeta+End');
  await page.keyboard.type('4. File it\n   - Depends on: step 7');
  await rename(page, '1', 'Collect the logs');
  await page.reload();
  await button(page, 'Approve with edits').click();
  await expect(button(page.getByRole('dialog'), 'Approve with edits')).toBeDisabled();
  await button(page, 'Mend the source').click();
  await source.press('ControlOrMeta+End');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('3');
  await expect(source).toContainText('1. Collect the logs');

  await page.route('**/edit*', (route) => route.fetch().then(() => route.abort()));
  await save(page, 'Approve with edits');
  await expect(page.getByText('Approved as revision 2.')).toBeVisible();
  const { steps } = await planhold.agent.plan(plan.id);
  expect([steps[0]?.title, steps[3]]).toMatchObject(['Collect the logs', { title: 'File it', dependsOn: ['3'] }]);
});

test('a name on a card is in the draft while it is typed, and a step goes on one edge by keyboard', async ({
  page,
  planhold,
}) => {
  const plan = await editing(page, planhold);
  await step(page, '1').dblclick();
  await page.keyboard.type('Collect the logs');
  await page.reload();
  await expect(step(page, '1')).toContainText('Collect the logs');

  await step(page, '2').dblclick();
  await page.keyboard.type('Name the cause');
  await planhold.agent.revise(plan.id, chain('Read the logs', 'Guess the cause', 'Write the report'));
  await expect(page.getByRole('group', { name: 'Conflict' })).toContainText(/Name the cause.*Guess the cause/);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Settle conflicts')).toBeVisible();

  await page.keyboard.press('i');
  await expect(page.getByRole('combobox')).toBeFocused();
  await page.keyboard.press('Enter');
  await name(page, 'Sort the logs');
  await expectEdges(page, '1>4 4>2 2>3');
});

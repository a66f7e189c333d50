import { expectNoViolation } from './harness/accessibility.ts';
import { expect, test } from './harness/fixtures.ts';
import {
  button,
  decide,
  decisionBar,
  details,
  expectPlanStatus,
  showView,
  signIn,
  step,
  stepText,
  submitDialog,
} from './harness/gestures.ts';
import { example } from './harness/planhold.ts';
import { askToStart, submitOrders } from './harness/plans.ts';

const TAGS = example('add-tags.md');

test.use({ reducedMotion: 'reduce' });

test('the text is there with no click, moves the selection as it scrolls, and follows the cards', async ({
  page,
  planhold,
}) => {
  await page.goto((await planhold.agent.submit(TAGS, { depth: 'deep' })).url);
  await expect(details(page).getByRole('heading', { name: 'Context' })).toBeInViewport();
  await expect(step(page, '1').locator('code')).toHaveText('NoteStore');
  await expect(stepText(page, '1').locator('.hljs-keyword').first()).toBeAttached();
  await expect(details(page).getByRole('img', { name: 'Diagram' })).toBeAttached();
  await expect(details(page).getByRole('table')).toBeAttached();
  await expectNoViolation(page, 'a plan with code');

  await details(page).hover();
  await page.mouse.wheel(0, 10_000);
  await expect(step(page, '5')).toHaveAttribute('aria-current', 'true');
  await step(page, '2').click();
  await expect(stepText(page, '2').getByRole('heading', { level: 2 })).toBeInViewport();

  await button(details(page), 'routes.js').click();
  await expect(page.locator('[data-step-id]:not([data-dimmed])')).toHaveText([/Accept tags/, /Filter/]);

  await button(page, 'Fill the window with the text').click();
  await expect.poll(async () => (await details(page).boundingBox())!.width).toBeGreaterThan(1400);
  await button(page, 'Show both sides').click();
  const { x, y } = (await page.getByRole('separator', { name: 'Width of the steps' }).boundingBox())!;
  await page.mouse.move(x, y + 200);
  await page.mouse.down();
  await page.mouse.move(x + 300, y + 200, { steps: 3 });
  await page.mouse.up();
  expect((await details(page).boundingBox())!.x).toBeGreaterThan(x + 290);
});

test('a plain plan is approved with one click, and the next is one key away', async ({ page, planhold }) => {
  const next = await submitOrders(planhold);
  await page.goto((await planhold.agent.submit(TAGS, { depth: 'deep' })).url);
  await button(page, 'Approve').click();
  await expectPlanStatus(page, 'active');
  await expect(decisionBar(page).getByRole('link')).toContainText(next.title);
  await page.keyboard.press('w');
  await expect(page).toHaveURL(next.url);
});

test('a passage is struck or replaced at its own place, and unsent text goes along', async ({ page, planhold }) => {
  const steps = ['Read the logs', 'Write the report'].map((title) => ({ title, description: 'Work on the old host' }));
  const plan = await planhold.agent.submit(JSON.stringify({ title: 'Outage', steps }), { depth: 'deep' });
  await page.goto(plan.url);
  await stepText(page, '1').locator('.prose p').selectText();
  await button(page, 'Replace the passage').click();
  await submitDialog(page, 'Suggest', 'Work on a copy');
  await step(page, '1').click();
  await page.getByLabel('Comment on this step').fill('Only last week');

  await showView(page, 'Document');
  await page
    .getByRole('article')
    .getByRole('listitem')
    .filter({ hasText: 'Write the report' })
    .evaluate((item) => {
      const text = [...item.querySelectorAll('*'), item]
        .flatMap((one) => [...one.childNodes])
        .find((node) => node.nodeValue?.includes('old host'))!;
      const at = text.nodeValue!.indexOf('old host');
      getSelection()!.setBaseAndExtent(text, at, text, at + 'old host'.length);
    });
  await button(page, 'Strike the passage').click();
  const struckIn = () =>
    [...(CSS.highlights.get('struck') ?? [])].map(
      (range) => range.endContainer.parentElement!.closest('li')!.textContent,
    );
  await expect
    .poll(() => page.evaluate(struckIn))
    .toEqual([expect.stringContaining('Read the logs'), expect.stringContaining('Write the report')]);

  await decide(page, 'Request changes');
  expect((await planhold.agent.next(plan.id)).comments).toMatchObject([
    { step: '1', quote: 'Work on the old host', text: 'Replace this passage with: Work on a copy' },
    { step: '2', quote: 'old host', text: 'Strike this passage.' },
    { step: '1', text: 'Only last week' },
  ]);
});

test('a comment is sent once through lost answers, and unsent text stays with its author', async ({
  page,
  planhold,
}) => {
  const plan = await submitOrders(planhold);
  await page.goto(plan.url);
  const field = page.getByLabel('Comment on the plan');
  await page.route('**/comments', (route) => route.fetch().then(() => route.abort()));
  await field.fill('Tell support');
  await button(page, 'Comment').click();
  await page.getByRole('alert').waitFor();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await button(page, 'Comment').click();
  await expect(field).toHaveValue('');
  await button(page, 'Resolve').dblclick({ delay: 120 });
  await expect(button(page, 'Reopen')).toBeVisible();
  expect((await planhold.agent.plan(plan.id)).comments).toMatchObject([{ text: 'Tell support', state: 'addressed' }]);

  await field.fill('Private');
  for (const [token, text] of [
    [planhold.adminToken, ''],
    [planhold.reviewerToken, 'Private'],
  ] as const) {
    await button(page, 'Account and theme').click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await signIn(page, token);
    await expect(field).toHaveValue(text);
  }
});

test('for Claude Code, Approve says how to go on, and which step the hook may miss', async ({ page, planhold }) => {
  const plan = '# Tell the customers\n\n1. Draft the notice\n2. Email the customers\n   - Irreversible: yes\n';
  const hook = planhold.spawn('hook', 'claude');
  const payload = { hook_event_name: 'PreToolUse', tool_name: 'ExitPlanMode', tool_input: { plan } };
  hook.child.stdin?.end(JSON.stringify({ ...payload, session_id: 's', cwd: planhold.home }));
  await page.getByRole('link', { name: /Tell the customers/ }).click();
  await button(page, 'Then: ask for each edit').click();
  await page.getByRole('menuitemradio', { name: 'Accept edits' }).click();
  await page.reload();
  await button(page, 'Approve').click();
  await expect(page.getByRole('dialog')).toContainText('The hook may not recognise the command of step 2');
  await expect(page.getByLabel('After approval')).toHaveValue('accept_edits');
  await submitDialog(page, 'Approve');
  await hook.exit;
  const { events } = await planhold.reviewer.events(page.url().split('/').at(-1)!);
  expect(events.find(({ type }) => type === 'review_decided')?.data).toMatchObject({ editMode: 'accept_edits' });
});

test('a plan of many steps opens on its groups, and its record and the demo are within reach', async ({
  page,
  planhold,
}) => {
  const phase = (name) =>
    `## Phase ${name}\n${Array.from({ length: 10 }, (_, at) => `- [ ] ${name}.${at + 1} Check shelf ${name}.${at + 1}\n`).join('')}`;
  await page.goto((await planhold.agent.submit(`# Stocktaking\n\n${[1, 2, 3].map(phase).join('\n')}`)).url);
  await expect(page.locator('.graph [data-folded]')).toHaveCount(3);
  await button(page, 'Step 2.3: details').click();
  await expect(step(page, '2.3')).toBeInViewport();

  await button(page, 'Share').click();
  await expect(button(page, 'Make a link')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Export' }).click();
  await expect(page.getByRole('menuitem', { name: 'One HTML file' })).toBeVisible();
  await page.goto(planhold.url);
  await button(page, 'New plan').click();
  await button(page, 'A migration').click();
  await expectPlanStatus(page, 'in_review');
});

test('a long id leaves the headline its room, and the document says that it lacks unsaved edits', async ({
  page,
  planhold,
}) => {
  await page.setViewportSize({ width: 900, height: 700 });
  const id = 'x'.repeat(60);
  const steps = [
    { id, title: 'Email the customers', irreversible: true },
    { id: '2', title: 'Rest', dependsOn: [id] },
  ];
  const plan = await planhold.agent.submit(JSON.stringify({ title: 'Notice', steps }), { depth: 'deep' });
  await planhold.reviewer.review(plan.id, { revision: 1, decision: 'approve' });
  await askToStart(planhold, plan.id, id, 'mailer send');
  await page.goto(`${plan.url}?step=2`);
  await expect(page.getByText('1 waiting on step xxxxxxxxxxx…')).toBeInViewport({ ratio: 1 });
  expect((await page.getByRole('button', { name: /^Confirm step x+: Email/ }).boundingBox())!.width).toBeGreaterThan(
    200,
  );

  await page.getByRole('textbox', { name: 'Title' }).fill('Tidy up');
  await showView(page, 'Document');
  await expect(details(page)).toContainText('This text lacks your unsaved edits.');
});

import { BLOG_PLAN, SILENCE, standInModel } from '../src/planner/testing/stand-in.ts';
import { expectNoViolation } from './harness/accessibility.ts';
import { test as base, expect } from './harness/fixtures.ts';
import { button, details, step } from './harness/gestures.ts';

const test = base.extend<{ model: Awaited<ReturnType<typeof standInModel>> }>({
  model: async ({ planhold }, use) => {
    const model = await standInModel();
    await planhold.kill();
    await planhold.start([], model.environment);
    await use(model);
    model.stop();
  },
});
test.use({ reducedMotion: 'reduce' });

test('with no model, the dialog and the command say how to set one', async ({ page, planhold }) => {
  await button(page, 'New plan').click();
  await page.getByRole('tab', { name: 'Ask a model' }).click();
  await expect(page.getByRole('dialog')).toContainText('PLANHOLD_LLM_ENDPOINT');
  await expectNoViolation(page, 'unset');
  const command = planhold.command(['plan', 'Migrate the blog'], { OPENCLAW_LLM_ENDPOINT: '' });
  expect(await command.exit).toBe(1);
  expect(command.stderr).toContain('PLANHOLD_LLM_ENDPOINT');
  expect(await planhold.run('triage', 'Migrate the blog')).toMatch(/^standard\n- /);
});

test('a task becomes a draft, after a cancel and a bad answer', async ({ model, page, planhold }) => {
  model.replies.push(
    SILENCE,
    'Sure, I can help!',
    'Of course.',
    'First, think about your goals.',
    BLOG_PLAN,
    BLOG_PLAN,
  );
  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, 'New plan').click();
  await page.getByRole('tab', { name: 'Ask a model' }).click();
  await page.getByLabel('Task').fill('Migrate the blog to the new host');
  await button(page, 'Write the plan').click();
  await expect(page.getByRole('log')).toContainText('Asking small');
  await expectNoViolation(page, 'progress');
  await expect.poll(() => model.requests.length).toBe(1);
  await button(page, 'Cancel').click();
  await expect.poll(() => model.requests[0].isClosed).toBe(true);
  await page.emulateMedia({ colorScheme: 'dark' });
  await button(page, 'Write the plan').click();
  await expect(page.getByLabel('last answer')).toHaveValue('First, think about your goals.');
  await expectNoViolation(page, 'failure');
  await button(page, 'Write the plan').click();
  await expect(page.getByRole('heading', { name: 'Move the blog' })).toBeVisible();

  const settings = { ...model.environment, PLANHOLD_URL: planhold.url, PLANHOLD_TOKEN: planhold.agentToken };
  const command = planhold.command(['plan', 'Migrate the blog', '--depth', 'deep'], settings);
  expect(await command.exit).toBe(0);
  expect(command.stdout).toContain('2. Import the posts');
  expect((await planhold.agent.list()).plans.map(({ status }) => status).sort()).toEqual(['draft', 'in_review']);
});

test('a re-plan, a split and comments are each shown as a diff, and saved together', async ({
  model,
  page,
  planhold,
}) => {
  const { id, url } = await planhold.agent.submit(JSON.stringify(BLOG_PLAN));
  await planhold.agent.start(id, '1');
  await planhold.agent.complete(id, '1');
  await planhold.agent.fail(id, '2', { reason: 'The file is too large' });
  await planhold.reviewer.comment(id, { text: 'Delete the old site at the end' });
  const batches = { id: '2b', title: 'Import the posts in batches', description: 'Fifty at a time.' };
  model.replies.push(
    { summary: 'Imports in batches, to stay under the size limit.', steps: [batches] },
    {
      steps: [
        { id: 1, title: 'Crawl the site' },
        { id: 2, title: 'List the dead links', depends_on: [1] },
      ],
    },
    { steps: [{ id: '4', title: 'Delete the old site', depends_on: ['3'], irreversible: true }] },
  );
  await page.goto(url);
  const propose = async (name, shown) => {
    await button(details(page), name).click();
    await button(page, 'Propose changes').click();
    await expect(page.getByRole('region', { name: 'Proposed changes' })).toContainText(shown);
    await expectNoViolation(page, name);
    await button(page, 'Accept').click();
  };
  await step(page, '2').click();
  await propose('Re-plan from here', batches.title);
  await page.emulateMedia({ colorScheme: 'dark' });
  await step(page, '3').click();
  await propose('Split this step', 'Crawl the site');
  await button(page, 'Close step').click();
  await propose('Apply my comments', 'Irreversible');
  expect((await planhold.agent.plan(id)).revision).toBe(1);
  await button(page, 'Save edits').click();
  await button(page.getByRole('dialog'), 'Save edits').click();
  await expect
    .poll(async () =>
      (await planhold.agent.plan(id)).steps
        .map((each) => `${each.id}<${each.dependsOn}`)
        .sort()
        .join(' '),
    )
    .toBe('1< 2<1 2b<1 3.1< 3.2<3.1 3<2b 4<3');
});

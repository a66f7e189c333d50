import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { silentAgent, TAGS_PLAN } from '../src/agents/testing/silent-agent.ts';
import { expectNoViolation } from './harness/accessibility.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decide, decisionBar, expectPlanStatus, showView, step } from './harness/gestures.ts';

test('the page follows an agent that reports nothing, from Approve to Accept', async ({ page, planhold }) => {
  const root = join(planhold.home, 'notes');
  mkdirSync(root);
  const claude = silentAgent(planhold.agent, root, join(planhold.home, 'conversations'));
  await claude.propose(TAGS_PLAN);
  const [{ url }] = (await planhold.reviewer.list()).plans;
  await page.goto(url);
  await decide(page, 'Approve');
  await claude.propose(TAGS_PLAN);

  await claude.read('src/store.js');
  await claude.read('package.json');
  const end = await claude.begin('Edit', { file_path: 'src/store.js' });
  await expect(step(page, '1')).toContainText('Working');
  await end();
  await claude.edit('src/routes.js');
  await claude.edit('src/auth.js');
  await expect(step(page, '1')).toContainText('Worked on');
  await expect(page.getByRole('region', { name: 'Off plan' })).toContainText('src/auth.js');
  await expect(page.getByText('2 of 3 worked on')).toBeVisible();

  await showView(page, 'Activity');
  const feed = page.getByRole('region', { name: 'Activity' });
  for (let times = 0; times < 3; times++)
    await claude.bash('npm test', 'Exit code 1\n<b>1 failing</b>: filters by tag');
  await expect(feed.locator('[data-outcome=failed]').nth(2)).toContainText('<b>1 failing</b>');
  await expect(page.getByText('npm test has failed 3 times')).toBeVisible();
  await expect(feed.getByRole('button', { name: /2 reads/ })).toHaveAttribute('aria-expanded', 'false');
  await feed.getByRole('button', { name: /move src\/auth.js/ }).click();
  await page.getByRole('menuitem', { name: /Store tags/ }).click();
  await expect(feed.getByRole('button', { name: 'Step 1: move src/auth.js' })).toBeVisible();
  await expectNoViolation(page, 'activity');

  await claude.stop('Tags work, and **all tests pass**.');
  await expect(page.getByText('has finished, but npm test last failed and 1 file is off plan')).toBeVisible();
  await expect(step(page, '3')).toContainText('Not touched');
  await expect(decisionBar(page)).toContainText('at the next prompt');
  await showView(page, 'Checks');
  await button(page, 'It works').click();
  await expect(page.getByRole('region', { name: 'Checks' })).toContainText('Checked by');
  await showView(page, 'Plan');
  await expect(page.getByRole('region', { name: 'The run' })).toContainText('all tests pass');

  const woken = claude.idle();
  await expect(decisionBar(page)).toContainText('will hear you at once');
  await decide(page, 'Send back', 'The tests fail.');
  expect(await woken).toContain('The tests fail.');
  await claude.bash('npm test');
  await claude.stop();
  await decide(page, 'Accept');
  await expectPlanStatus(page, 'completed');
  await expect(step(page, '3')).toHaveAttribute('data-status', 'cancelled');
});

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { button, showView, signIn, step } from '../harness/gestures.ts';
import { DRIVERS } from './drivers.ts';
import { PROGRAMS, test } from './stage.ts';

const STEPS = [
  '1. Write the greeting in `greeting.txt`',
  '2. Raise the prices in `prices.txt`',
  '3. Write the news in `news.txt`',
];
const planOf = (heading, steps) => `## Plan: Open the shop\n\n### ${heading}\n\n${steps.join('\n')}\n`;

test('claude: Mark failed undoes what a shell command did, and the model plans 2b', async ({ stage, page }) => {
  test.skip(!PROGRAMS.claude);
  const { model, planhold, work } = stage;
  const { shell, mcp, propose } = DRIVERS.claude!;
  const read = (name) => readFileSync(join(work, name), 'utf8');
  mkdirSync(work, { recursive: true });
  for (const name of ['prices', 'stock']) writeFileSync(join(work, `${name}.txt`), 'apples 3\n');
  let id = '';
  const ended = stage.run(
    'claude',
    [
      ...propose(planOf('Steps', STEPS), model, stage.home),
      shell('echo hello > greeting.txt'),
      shell("sed -i 's/3/0/' prices.txt stock.txt"),
      async () => {
        expect([read('prices.txt'), read('stock.txt')]).toEqual(['apples 0\n', 'apples 0\n']);
        writeFileSync(join(work, 'mine.txt'), 'by the user\n');
        await step(page, '2').click();
        await button(page, 'Mark failed').click();
        await page.getByLabel('Reason').fill('It gave the apples away.');
        await page.getByLabel('Undo its changes to 2 files').check();
        await page.getByRole('dialog').getByRole('button', { name: 'Mark failed' }).click();
        await expect(page.getByRole('status', { name: 'Undo' })).toContainText('pending');
        return shell('ls');
      },
      () => {
        expect(model.lastRequest).toMatch(
          /changes to prices\.txt and stock\.txt were taken back.*It gave the apples away/,
        );
        const steps = STEPS.with(1, '2b. Raise only the prices, in `prices.txt`');
        return mcp('revise_plan', { plan_id: id, plan: planOf('Steps (updated)', steps) });
      },
    ],
    { planMode: true },
  );
  ({ id } = await stage.waiting());
  await page.goto(planhold.url);
  await signIn(page, planhold.reviewerToken);
  await page.goto(`${planhold.url}/plans/${id}`);
  await planhold.reviewer.review(id, { revision: 1, decision: 'approve' });
  await ended;
  expect(['greeting.txt', 'prices.txt', 'stock.txt', 'mine.txt'].map(read)).toEqual([
    'hello\n',
    'apples 3\n',
    'apples 3\n',
    'by the user\n',
  ]);
  await showView(page, 'Graph');
  await expect(step(page, '2b')).toContainText('Raise only the prices');
});

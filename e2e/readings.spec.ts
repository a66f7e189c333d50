import { expect, test } from './harness/fixtures.ts';
import { button, decisionBar, step } from './harness/gestures.ts';

const POND = `# Make a pond
## By hand
1. Dig the hole
2. Fill it with a hose

## By machine
1. Hire a digger
2. Order a tanker
3. Watch them work
`;

test('an uncertain reading is replaced with one click', async ({ page, planhold }) => {
  await page.goto((await planhold.agent.submit(POND, { depth: 'deep' })).url);
  const reading = page.getByRole('button', { name: /3 numbered items under "By machine"/ });
  await expect(reading).toBeVisible();
  await reading.click();
  await expect(step(page, '1')).toContainText('Hire a digger');
  await expect(page.getByText('Read it instead as')).toBeHidden();
  await expect(page.getByText('Fill it with a hose')).toBeVisible();
});

test('Approve says that only commands were checked in an unknown language', async ({ page, planhold }) => {
  const plan = '1. Die alte Datenbank sichern\n2. Die Tabellen löschen und prüfen';
  await page.goto((await planhold.agent.submit(plan, { depth: 'deep' })).url);
  await button(decisionBar(page), 'Approve').click();
  await expect(page.getByRole('dialog')).toContainText('only commands were checked');
});

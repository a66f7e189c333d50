import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
  const reading = page.getByRole('button', { name: /2 numbered items under "By hand"/ });
  await expect(reading).toBeVisible();
  await reading.click();
  await expect(step(page, '1')).toContainText('Dig the hole');
  await expect(page.getByText('Read it instead as')).toBeHidden();
  await expect(page.getByText('Order a tanker')).toBeVisible();
});

test('Approve says that only commands were checked in an unknown language', async ({ page, planhold }) => {
  const plan = '1. Die alte Datenbank sichern\n2. Die Tabellen löschen und prüfen';
  await page.goto((await planhold.agent.submit(plan, { depth: 'deep' })).url);
  await button(decisionBar(page), 'Approve').click();
  await expect(page.getByRole('dialog')).toContainText('only commands were checked');
});

test("a hook's plan is checked against the project that the agent is in", async ({ page, planhold }) => {
  for (const name of ['pond.js', 'fish.js']) writeFileSync(join(planhold.home, name), '');
  const plan = '# Feed\n1. Update `pond.js`\n2. Update `fsh.js`\n3. Test it';
  const hook = planhold.spawn('hook', 'claude');
  const event = { session_id: 's', cwd: planhold.home, hook_event_name: 'PreToolUse' };
  hook.child.stdin?.end(JSON.stringify({ ...event, tool_name: 'ExitPlanMode', tool_input: { plan } }));
  await expect.poll(async () => (await planhold.agent.list()).plans.length).toBe(1);
  await page.goto((await planhold.agent.list()).plans[0]!.url);
  await expect(page.getByText(/fsh\.js.* does not exist\. Is .*fish\.js/).first()).toBeVisible();
});

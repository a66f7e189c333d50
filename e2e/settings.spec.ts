import { BOT_SECRET, standIn } from '../src/channels/testing/stand-ins.ts';
import { PlanholdClient } from '../src/client/index.ts';
import { expectNoViolation } from './harness/accessibility.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, decide, signIn, step } from './harness/gestures.ts';

test.use({ signedIn: false, reducedMotion: 'reduce' });

async function secretFrom(page, title) {
  const secret = await page.getByRole('textbox', { name: title }).inputValue();
  await button(page, 'Close').click();
  return secret;
}

test('an admin invites a reviewer, makes a token and sets a policy, and all three hold', async ({
  page,
  browser,
  planhold,
}) => {
  await page.goto(planhold.url);
  await signIn(page, planhold.adminToken);
  await button(page, 'Account and theme').click();
  await page.getByRole('menuitem', { name: 'Settings' }).click();

  await button(page, 'Invite').click();
  await page.getByLabel('Name', { exact: true }).fill('Release manager');
  await button(page, 'Make link').click();
  const link = await secretFrom(page, 'Link for Release manager');
  await button(page, 'New token').click();
  await page.getByLabel('Name', { exact: true }).fill('Shop agent');
  await page.getByLabel('Project', { exact: true }).fill('shop');
  await button(page, 'Make token').click();
  const agent = new PlanholdClient({ url: planhold.url, token: await secretFrom(page, 'Token for Shop agent') });
  await button(page, 'Add a project').click();
  await page.getByLabel('Project', { exact: true }).fill('shop');
  await page.getByLabel('Tools to confirm').fill('helm');
  await page.getByLabel('Refuse if unanswered for').fill('1440');
  await page.getByLabel('Irreversible steps take two different reviewers').check();
  await expectNoViolation(page, 'a policy');
  await button(page, 'Save').click();
  await expect(page.getByRole('region', { name: 'Policies' })).toContainText(
    /Always confirm “helm”\..*Refuse after 1 day\./,
  );
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectNoViolation(page, `settings, ${colorScheme}`);
  }

  const plan = await agent.submit(JSON.stringify({ steps: [{ id: '1', title: 'Update the chart', tool: 'helm' }] }));
  await expect(agent.start(plan.id, '1', { action: 'helm upgrade shop' })).rejects.toThrow(/confirmation/);
  const invited = await browser.newPage();
  await invited.goto(link);
  await invited.getByRole('link', { name: /Update the chart/ }).click();
  await decide(invited, 'Confirm');
  await expect(agent.start(plan.id, '1')).rejects.toThrow(/confirmation/);
  await page.goto(plan.url);
  await decide(page, 'Confirm');
  expect((await agent.start(plan.id, '1')).confirmations.map(({ by }) => by.name)).toEqual([
    'Release manager',
    'Admin',
  ]);
  await expect(step(invited, '1')).toHaveAttribute('data-status', 'in_progress');
  await invited.goto(`${planhold.url}/settings`);
  await invited.getByText('Settings are for admins').waitFor();

  await agent.complete(plan.id, '1');
  await page.goto(`${planhold.url}/settings`);
  await button(page.getByRole('region', { name: 'People' }), 'Revoke').click();
  await button(page.getByRole('dialog'), 'Revoke').click();
  await invited.getByText('Your session has ended').waitFor();
  await invited.close();
  await button(page, 'Archive…').click();
  await page.getByRole('spinbutton').fill('0');
  await button(page, 'Archive').click();
  await page.getByText('Archived 1 plan.').waitFor();
  expect([(await agent.list()).plans, (await agent.plan(plan.id)).status]).toEqual([[], 'completed']);
});

test('a channel is added and tested, and its failure is told in plain words', async ({ page, planhold }) => {
  const telegram = await standIn('telegram');
  try {
    await page.goto(`${planhold.url}/settings`);
    await signIn(page, planhold.adminToken);
    await button(page, 'Add a channel').click();
    const fields = { Name: 'On call', 'Bot token': BOT_SECRET, Chat: '42', Address: telegram.settings.url };
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
    await expectNoViolation(page, 'a channel');
    await button(page, 'Save').click();
    telegram.scripted.push([403, { ok: false, description: 'Forbidden: bot was kicked from the group chat' }]);
    await button(page, 'Send a test').click();
    await expect(page.getByRole('alert')).toContainText('The bot was blocked, or removed from the chat');
    await expectNoViolation(page, 'a failure');
    await button(page, 'Send a test').click();
    await page.getByText('last sent just now').waitFor();
    expect(telegram.shown()).toEqual([expect.stringContaining('This channel works.')]);
  } finally {
    telegram.close();
  }
});

// Makes docs/images/*.png from the built app: `npm run build && node scripts/screenshots.mjs [NAME…]`.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright';
import { register } from 'tsx/esm/api';

register();
const { findChromium } = await import('../e2e/harness/chromium.ts');
const { button, signIn, step, submitDialog } = await import('../e2e/harness/gestures.ts');
const { example, Planhold, ROOT } = await import('../e2e/harness/planhold.ts');
const editing = await import('../e2e/harness/editing.ts');
const { PlanholdClient, TeamClient } = await import('../src/client/index.ts');
const plans = await import('../e2e/harness/plans.ts');
const { shopRun } = await import('../e2e/harness/shop-run.ts');

const planhold = new Planhold();
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({
  viewport: { width: 1360, height: 820 },
  deviceScaleFactor: 1.5,
  reducedMotion: 'reduce',
});

const named = process.argv.slice(2);

async function capture(name) {
  if (named.length > 0 && !named.includes(name)) return;
  await page.mouse.move(0, 0);
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: join(ROOT, 'docs/images', `${name}.png`), animations: 'disabled' });
  console.log(`docs/images/${name}.png`);
}

try {
  await planhold.start();
  const { agent, reviewer } = planhold;
  await page.goto(planhold.url);
  await signIn(page, planhold.reviewerToken);

  await button(page, 'Run the demo').click();
  await button(page, 'Approve').click();
  await button(page, 'Accept').waitFor({ timeout: 90_000 });
  await page.getByRole('tab', { name: /^Changes/ }).click();
  await page.getByRole('article', { name: 'src/auth.js' }).locator('.diff').waitFor();
  await capture('run');
  await reviewer.cancel(new URL(page.url()).pathname.split('/').at(-1));

  const tags = await agent.submit(example('add-tags.md'), { depth: 'deep', agent: 'Claude Code', project: 'notes' });
  await page.goto(tags.url);
  await page.locator('.hljs-keyword').first().waitFor();
  await capture('plan-text');

  const orders = await plans.approvedOrders(planhold, '1', '2', '4');
  await agent.start(orders.id, '3');
  await reviewer.fail(orders.id, '3', { reason: 'order_notes has no primary key' });
  const { revision } = await agent.revise(orders.id, plans.ORDERS_REPLAN);
  await page.goto(orders.url);
  await reviewer.review(orders.id, { revision, decision: 'approve' });
  await plans.work(planhold, orders.id, '3b', '5');
  await plans.askToStart(planhold, orders.id, '6', plans.SEND_NOTICE);
  await page.reload();
  await step(page, '6').waitFor();
  await button(page, 'Confirm').click();
  await capture('confirm');

  const revised = await plans.revisedOrders(planhold);
  await page.goto(revised.url);
  await step(page, '9').waitFor();
  await capture('second-review');
  await reviewer.cancel(revised.id);

  const running = await plans.approvedOrders(planhold, '1', '2');
  await agent.start(running.id, '3');
  await reviewer.comment(running.id, { step: '3', text: 'Copy the largest table last.' });
  await page.goto(`${running.url}?step=3`);
  await button(page, 'Mark failed').click();
  await page.keyboard.type('order_notes has no primary key');
  await capture('foresight');
  await submitDialog(page, 'Mark failed');
  await button(page, 'Retry').waitFor();
  await capture('follow-ups');
  await reviewer.cancel(running.id);

  await agent.submit(example('rate-limit.answer.txt'), { depth: 'deep', agent: 'coding-agent', project: 'api' });
  const mission = await agent.submit(example('kitchen.mission.json'), { agent: 'robot', project: 'kitchen' });
  await agent.start(mission.id, mission.steps[0].id);
  const summary = await agent.submit(plans.smallPlan("Summarise last night's errors"), { agent: 'ops-agent' });
  await plans.work(planhold, summary.id, '1', '2');
  await page.goto(planhold.url);
  await page.getByRole('region', { name: 'Finished' }).waitFor();
  await capture('inbox');

  const edited = await plans.submitOrders(planhold);
  await editing.openEditor(page, edited);
  const onEdge = await editing.middleOfEdge(page, '6', '7');
  await page.mouse.dblclick(onEdge.x, onEdge.y);
  await editing.name(page, 'Pause the checkout');
  await capture('edit-canvas');
  await button(page, 'Source').click();
  await page.getByRole('textbox', { name: 'Plan source' }).waitFor();
  await button(page, 'Show the whole plan').click();
  await editing.rename(page, '5', 'Compare row counts and checksums');
  await capture('edit-source');
  await agent.revise(edited.id, plans.ORDERS.replace('Compare row checksums', 'Compare a sample of rows'));
  await button(page, 'Close the source').click();
  await button(page, 'Settle conflicts').waitFor();
  await button(page, 'Approve with edits').click();
  await capture('edit-conflict');

  const recorded = await plans.ordersWithAPivot(planhold, (weight) => sleep(weight * 250));
  await page.goto(`${recorded.url}/record?view=present&scene=4`);
  await page.locator('[data-scene]').waitFor();
  await capture('presentation');

  const shop = await shopRun(planhold, 400);
  await page.goto(`${shop.url}/record?view=report`);
  await page.getByRole('region', { name: 'In short' }).waitFor();
  await capture('report');
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.locator('[data-span="calls"]').last().click();
  await capture('timeline');
  await button(page, 'First off plan').click();
  await step(page, '5').waitFor();
  await page.getByRole('tab', { name: 'Changes' }).click();
  await page.locator('.diff').first().waitFor();
  await capture('replay');

  const team = new TeamClient(new PlanholdClient({ url: planhold.url, token: planhold.adminToken }));
  await team.invite({ name: 'Release manager' });
  await team.invite({ name: 'Support desk', role: 'viewer' });
  await team.createToken({ name: 'migration-agent', project: 'shop' });
  await team.setPolicy({ remindAfterMinutes: 30 });
  await team.setPolicy({ minDepth: 'deep', confirmTools: ['terraform'], twoReviewers: true }, 'shop');
  await page.goto(`${planhold.url}/sign-in`);
  await signIn(page, planhold.adminToken);
  await page.goto(`${planhold.url}/settings`);
  await page.getByText('Every plan is reviewed.').waitFor();
  await capture('settings');
} finally {
  await browser.close();
  await planhold.dispose();
}

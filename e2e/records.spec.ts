import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expectNoViolation } from './harness/accessibility.ts';
import { expect, test } from './harness/fixtures.ts';
import { button, step } from './harness/gestures.ts';
import { approvedOrders, ordersWithAPivot, SEND_NOTICE, work } from './harness/plans.ts';
import { shopRun } from './harness/shop-run.ts';

const tab = (page, name) => page.getByRole('tab', { name });
const cards = (page) =>
  page
    .locator('[data-step-id]')
    .evaluateAll((nodes) =>
      nodes.map((node) => ({ ...node.dataset, place: node.closest('.react-flow__node').style.transform })),
    );

async function exported(page, name) {
  await button(page, 'Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name }).click()]);
  return readFileSync(await download.path());
}

test('at every position the replay is the plan as the API gives it, and no node moves', async ({ page, planhold }) => {
  const { id, url, seq } = await ordersWithAPivot(planhold);
  await page.goto(url);
  await page.getByRole('link', { name: 'Replay' }).click();
  const places = new Map();
  for (let at = seq; at >= 1; at -= 1) {
    await expect(page.locator(`[data-seq="${at}"]`)).toBeVisible();
    const plan = await planhold.reviewer.plan(id, { at });
    await expect
      .poll(async () => Object.fromEntries((await cards(page)).map((card) => [card.stepId, card.status])))
      .toEqual(Object.fromEntries(plan.steps.map((one) => [one.id, one.status])));
    await expect(page.locator('[data-plan-status]')).toHaveAttribute('data-plan-status', plan.status);
    for (const { stepId, place } of await cards(page)) {
      expect(place).toBe(places.get(stepId) ?? place);
      places.set(stepId, place);
    }
    await page.keyboard.press('ArrowLeft');
  }

  const { events } = await planhold.reviewer.events(id);
  const confirmed = events.find(({ type }) => type === 'confirmation_given')!.seq;
  await page.getByRole('slider').fill(String(confirmed));
  await expect(page).toHaveURL(new RegExp(`at=${confirmed}`));
  await page.reload();
  await expect(page.getByRole('region', { name: 'What the reviewer saw' })).toContainText(SEND_NOTICE);
  await step(page, '6').click();
  await expect(page.getByRole('region', { name: 'Step 6' })).not.toContainText('Attempt 1 started');
  await expect(page.getByRole('button', { name: /^(Revoke|Mark failed|Confirm)/ })).toHaveCount(0);
  await expectNoViolation(page, 'replay');
  await page.getByLabel('Speed').selectOption('16');
  await button(page, 'Play').click();
  await expect(page.locator(`[data-seq="${seq}"]`)).toBeVisible();
});

test('the timeline, report, presentation and history tell the run', async ({ page, planhold }) => {
  const { url } = await ordersWithAPivot(planhold);
  await page.goto(`${url}/record?view=timeline`);
  await expect(page.locator('[data-span="attempt"]')).toHaveCount(7);
  await expect(page.getByRole('region', { name: 'Waiting for a person' }).getByRole('button')).toHaveCount(3);
  await expectNoViolation(page, 'timeline');
  await tab(page, 'Report').click();
  await expect(page.getByRole('region', { name: 'Irreversible steps' })).toContainText(SEND_NOTICE);
  await page.getByLabel('Add a note').fill('Check the keys first');
  await button(page, 'Add note').click();
  await expect(page.getByRole('region', { name: 'Notes' })).toContainText('Check the keys first');
  await expectNoViolation(page, 'report');

  await button(page, 'Present').click();
  await expect(page.locator('[data-scene="goal"]')).toBeVisible();
  await page.keyboard.press('End');
  await expect(page.locator('[data-scene="outcome"]')).toContainText('The work is under way');
  await expectNoViolation(page, 'presentation');
  await button(page, 'End the presentation').click();

  await page.getByRole('link', { name: 'History' }).click();
  await page.getByLabel('Agent').fill('another');
  await expect(page.getByText('No run matches')).toBeVisible();
  await page.getByLabel('Agent').fill('migration-agent');
  await expect(page.getByRole('list', { name: 'Runs' }).getByRole('link')).toHaveCount(1);
  await expectNoViolation(page, 'history');
  await page.getByRole('link', { name: 'Insights' }).click();
  await expect(page.getByText('is the median of 2 reviews')).toBeVisible();
  await expectNoViolation(page, 'insights');
});

test('the HTML file of a 50-step run is small, asks for nothing, and keeps text as text', async ({
  page,
  planhold,
}) => {
  const text = '</script><!--<script>document.title="ran"</script>';
  const steps = Array.from({ length: 50 }, (_, index) => ({
    id: String(index + 1),
    title: index === 0 ? text : `Step number ${index + 1}`,
    description:
      index === 0 ? `${text} postgres://app:hunter2@db/x ![](${planhold.url}/picture.png)` : 'Some words. '.repeat(30),
    dependsOn: index > 4 ? [String(index - 4)] : [],
  }));
  const { id } = await planhold.agent.submit(JSON.stringify({ title: text, steps }));
  await work(planhold, id, ...steps.map((one) => one.id));
  const file = join(planhold.home, 'run.html');
  await planhold.run('export', id, '--format', 'html', '-o', file);
  expect(statSync(file).size).toBeLessThan(1_500_000);
  expect(readFileSync(file, 'utf8')).not.toContain('hunter2');

  await page.goto('about:blank');
  await planhold.kill();
  const requests: string[] = [];
  page.on('request', (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  page.on('websocket', (socket) => requests.push(socket.url()));
  const address = `${pathToFileURL(file).href}?at=2&step=1`;
  await page.goto(address);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(text);
  await expect(step(page, '1')).toHaveAttribute('data-status', 'in_progress');
  await expect(page.getByText('Masked: 1 likely secret.')).toBeVisible();
  for (const name of ['Timeline', 'Report']) {
    await tab(page, name).click();
    await expect(page.getByRole('tabpanel', { name })).toContainText(text);
  }
  await expect(page).toHaveTitle(`${text} · Planhold`);

  const svg = String(await exported(page, 'Graph as SVG'));
  const parsed = await page.evaluate((source) => {
    const picture = new DOMParser().parseFromString(source, 'image/svg+xml');
    return {
      tags: [...new Set([...picture.querySelectorAll('*')].map((node) => node.tagName))],
      text: picture.documentElement.textContent,
    };
  }, svg);
  expect(parsed.tags.sort()).toEqual(['g', 'path', 'rect', 'svg', 'text']);
  expect(parsed.text).toContain('</script>');
  expect((await exported(page, 'Graph as PNG')).subarray(1, 4).toString()).toBe('PNG');
  expect(String(await exported(page, 'Report as Markdown'))).toMatch(/^# Post-mortem: &lt;\/script>[^<]*$/);
  expect(requests).toEqual([address]);
});

test('an exported hooked run opens on its answers, and its replay has the calls and the diff so far', async ({
  page,
  planhold,
}) => {
  const { id } = await shopRun(planhold);
  const file = planhold.writeFile('run.html', await planhold.reviewer.export(id, 'html', { code: true }));
  await page.goto(pathToFileURL(file).href);
  await page
    .getByRole('region', { name: 'In short' })
    .getByRole('button', { name: /does not name/ })
    .click();
  const current = page.locator('[aria-current="step"]');
  await expect(current).toContainText('src/auth.js');
  await page.keyboard.press('f');
  await expect(current).toContainText('Sign in first');
  await expectNoViolation(page, 'the replay of calls');

  const stray = page.getByRole('article', { name: 'src/auth.js' });
  await tab(page, 'Changes').click();
  await expect(page.getByRole('article').first()).toBeVisible();
  await expect(stray).toHaveCount(0);
  await page.keyboard.press('o');
  await expect(stray).toContainText('Off plan');
  await page.getByRole('slider').press('End');
  await expect(stray).toHaveCount(0);

  await tab(page, 'Timeline').click();
  await expect(page.locator('[data-span="changes_undone"]')).toContainText('Keep the sign-in');
  await expectNoViolation(page, 'the timeline of calls');
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Copy for a pull request' }).click();
  await expect(page.getByLabel('Markdown')).toHaveValue(/Reviewer approved revision 1.*Left out/s);
});

test('a share link follows the run for someone signed out, and goes dark when revoked', async ({
  page,
  planhold,
  browser,
}) => {
  const { id, url } = await approvedOrders(planhold);
  await page.goto(`${url}/record`);
  await button(page, 'Share').click();
  await button(page, 'Make a link').click();
  const guest = await browser.newPage();
  await guest.goto(await page.getByLabel('Link', { exact: true }).inputValue());
  await expectNoViolation(page, 'share dialog');
  await work(planhold, id, '1');
  await expect(step(guest, '1')).toHaveAttribute('data-status', 'completed');
  await expect(guest.getByRole('link', { name: /Inbox|Plan|History/ })).toHaveCount(0);
  await button(page, 'Revoke').click();
  await expect(guest.getByText('This link no longer works')).toBeVisible();
  await guest.close();
});

test('a run is exported, verified and imported from the command line, and opens as a record', async ({
  page,
  planhold,
}) => {
  const { id } = await approvedOrders(planhold, '1');
  const asReviewer = async (...args) => {
    const command = planhold.command(args, { PLANHOLD_URL: planhold.url, PLANHOLD_TOKEN: planhold.reviewerToken });
    return { status: await command.exit, output: command.stdout };
  };
  const { output } = await asReviewer('export', id, '--format', 'events');
  const file = planhold.writeFile('run.json', output);
  expect(await planhold.run('verify', file)).toBe('Every chain holds: 1 plan, 5 events.\n');
  const changed = planhold.writeFile('changed.json', output.replace('"approve"', '"reject"'));
  expect(await asReviewer('verify', changed)).toEqual({ status: 2, output: `Plan ${id}: event 3 was changed.\n` });
  const link = JSON.parse((await asReviewer('share', id, '--hours', '1', '--json')).output);
  expect((await asReviewer('share', id, '--list')).output).toContain(link.id);
  await asReviewer('share', id, '--revoke', link.id);
  expect((await asReviewer('share', id, '--list')).output).toBe('No links.\n');
  await page.goto(JSON.parse((await asReviewer('import', file, '--json')).output).url);
  await expect(page.getByText('Imported', { exact: true })).toBeVisible();
  await expect(step(page, '1')).toHaveAttribute('data-status', 'completed');
});

test("with OpenTelemetry's variables set, a plan that ends is sent", async ({ planhold }) => {
  const collector = createServer((_request, response) => response.end('{}')).listen(0, '127.0.0.1');
  await once(collector, 'listening');
  try {
    await planhold.kill();
    await planhold.start([], {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}/`,
      OTEL_EXPORTER_OTLP_HEADERS: 'x-team=night%20shift,x-key=a=b',
    });
    const { id } = await approvedOrders(planhold);
    const [[request]] = await Promise.all([once(collector, 'request'), planhold.reviewer.cancel(id)]);
    expect([request.url, request.headers['x-team'], request.headers['x-key']]).toEqual([
      '/v1/traces',
      'night shift',
      'a=b',
    ]);
  } finally {
    collector.close();
  }
});

test('a demo that plays by itself leaves nothing among the real plans', async ({ planhold }) => {
  expect(await planhold.run('demo', 'mission', '--auto', '--pace', '0', '--no-open')).toBe('The plan is completed.\n');
  expect((await planhold.reviewer.list()).plans).toEqual([]);
});

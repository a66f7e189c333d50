// What a reviewer shows to others: the presentation, the share dialog, paper and pictures.
import { readFileSync } from 'node:fs';
import { expect, test } from './harness/fixtures.ts';
import { button } from './harness/gestures.ts';
import { approvedOrders, askToStart, work } from './harness/plans.ts';

const prose = (length) =>
  'Move every record of the region into the new ledger, and compare. '.repeat(40).slice(0, length).trim();

test('each scene of a long run fits a projector, and a clicker works whatever has the focus', async ({
  page,
  planhold,
}) => {
  const { agent, reviewer } = planhold;
  const steps = Array.from({ length: 100 }, (_, at) => ({
    id: `${at + 1}`,
    title: prose(180),
    irreversible: at === 2,
  }));
  const { id, url } = await agent.submit(
    JSON.stringify({ title: prose(190), goal: prose(1500), steps, depth: 'deep' }),
  );
  await reviewer.review(id, { revision: 1, decision: 'approve', comment: prose(900) });
  await work(planhold, id, '1');
  await agent.fail(id, '2', { reason: prose(900) });
  await work(planhold, id, '2');
  await askToStart(planhold, id, '3', prose(900));
  const { fingerprint } = (await agent.plan(id)).steps[2];
  await reviewer.confirm(id, '3', { fingerprint, decision: 'decline', comment: prose(900) });
  await reviewer.cancel(id, prose(900));

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${url}/record?view=present`);
  const slide = page.locator('[data-scene]');
  await button(page, 'Play').click();
  await page.evaluate(() => document.fonts.ready);
  const marks = await page.getByRole('list', { name: 'Scenes' }).getByRole('button').all();
  await page.keyboard.press('Home');
  for (const mark of marks) {
    await expect(mark).toHaveAttribute('aria-current', 'step');
    const { overflow, size } = await slide.evaluate((element) => ({
      overflow: element.scrollHeight - element.clientHeight + element.scrollWidth - element.clientWidth,
      size: Number.parseFloat(getComputedStyle(element).fontSize),
    }));
    expect([overflow, size > 20]).toEqual([0, true]);
    await mark.focus();
    await page.keyboard.press('PageDown');
  }
  await expect(slide).toContainText('The plan was cancelled');
  await page.keyboard.press('PageUp');
  await expect(slide).toContainText('declined step 3');
});

test('a presentation that plays by itself follows a live run to its outcome', async ({ page, planhold }) => {
  const { id, url } = await approvedOrders(planhold);
  await page.clock.install();
  await page.goto(`${url}/record?view=present&play=1`);
  const reaches = (text) =>
    expect(async () => {
      await page.clock.runFor(2000);
      expect((await page.locator('[data-scene]').innerText()).replaceAll('\u00a0', ' ')).toContain(text);
    }).toPass({ intervals: [50] });
  await reaches('approved the plan');
  await work(planhold, id, '1');
  await reaches('finished step 1');
  await planhold.reviewer.cancel(id);
  await reaches('The plan was cancelled');
});

test('a word that is hidden with a click leaves an open link, the presentation, paper and pictures', async ({
  page,
  browser,
  planhold,
}) => {
  const { agent } = planhold;
  const { id, url } = await agent.submit('# Buy Nightjar\n\n1. Call Nightjar\n2. Sign\n');
  await agent.fail(id, '1', { reason: 'mysql -phunter22 refused' });
  await page.goto(`${url}/record?view=report`);
  await expect(page.getByRole('article')).toContainText('hunter22');
  await button(page, 'Share').click();
  await button(page, 'Make a link').dblclick({ delay: 150 });
  const guest = await browser.newPage();
  await guest.goto(await page.getByLabel('Link', { exact: true }).inputValue());
  await expect(guest.getByRole('heading', { level: 1 })).toHaveText('Buy Nightjar');
  await expect(guest.getByText('Hashes are left out.')).toBeVisible();

  const texts = page.getByRole('group', { name: 'Texts' });
  await expect(texts).toContainText('mysql -p[masked] refused');
  await texts.getByText('Nightjar', { exact: true }).first().click();
  await expect(texts).toContainText('Call [masked]');
  await expect(guest.getByRole('heading', { level: 1 })).toHaveText('Buy [masked]');
  await expect(page.getByRole('list', { name: 'Working links' }).getByRole('listitem')).toHaveCount(1);
  await guest.close();
  await page.keyboard.press('Escape');

  const expectMasked = (text) =>
    expect([text.includes('[masked]'), text.match(/Nightjar|hunter22/)]).toEqual([true, null]);
  const printed = page.evaluate(
    () =>
      new Promise((resolve) => {
        window.print = () => {
          dispatchEvent(new Event('beforeprint'));
          resolve(document.title + document.querySelector('.record').textContent);
          dispatchEvent(new Event('afterprint'));
        };
      }),
  );
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Print the report' }).click();
  expectMasked(await printed);
  await button(page, 'Export').click();
  const [picture] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Graph as SVG' }).click(),
  ]);
  expectMasked(readFileSync(await picture.path(), 'utf8'));
  await button(page, 'Present').click();
  await page.getByRole('button', { name: /What went wrong/ }).click();
  expectMasked((await page.title()) + (await page.getByRole('region', { name: 'Presentation' }).innerText()));
});

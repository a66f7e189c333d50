import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from './harness/fixtures.ts';
import { button, decisionBar, details, expectPlanStatus, showView, signIn, step } from './harness/gestures.ts';
import { ORDERS_TITLE, submitOrders } from './harness/plans.ts';

test.describe('signed out', () => {
  test.use({ signedIn: false });

  test('a plan asks for a token, says how to get in, and opens after it', async ({ page, context, planhold }) => {
    const plan = await submitOrders(planhold);
    await page.goto(`${plan.url}?view=list`);
    await expect(page.getByText('planhold login')).toBeVisible();
    await expect(page.getByText(ORDERS_TITLE)).toHaveCount(0);
    await page.getByLabel('Access token').fill('not-a-token');
    await button(page, 'Sign in').click();
    await expect(page.getByRole('alert')).toContainText('does not know this token');

    await signIn(page, planhold.reviewerToken);
    await expect(page).toHaveURL(`${plan.url}?view=list`);
    expect(await context.cookies()).toEqual([]);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(planhold.reviewerToken);

    await button(page, 'Account and theme').click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await expect(page.getByLabel('Access token')).toBeVisible();
  });

  test('a one-time link signs in once, and leaves no code in the address', async ({ page, browser, planhold }) => {
    const link = await planhold.signInLink('admin');
    await page.goto(`${link}&next=//${new URL(planhold.url).host}/elsewhere`);
    await expect(page.getByText('No plans yet')).toBeVisible();
    await expect(page).toHaveURL(`${planhold.url}/`);

    const other = await browser.newPage();
    await other.goto(link);
    await expect(other.getByRole('alert')).toContainText('already used');
    await expect(other).toHaveURL(`${planhold.url}/sign-in`);
    await other.close();
  });
});

test('a session that the server has ended leads back to signing in', async ({ page, planhold }) => {
  await page.evaluate(() => {
    const session = JSON.parse(localStorage['planhold:session']);
    localStorage['planhold:session'] = JSON.stringify({ ...session, token: 'revoked' });
  });
  await page.goto(planhold.url);
  await expect(page.getByRole('alert')).toContainText('Your session has ended');
});

test('HTML and script in a plan show as text, and load nothing', async ({ page, planhold }) => {
  const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
  const links = `[run](javascript:document.title=1) ![chart](${planhold.url}/tracked.png)`;
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await planhold.agent.submit(
    `## Plan: Title ${markup}\n\n**Goal**: Goal ${markup} ${links}\n\n### Steps\n\n1. Step ${markup} — Text ${markup}\n`,
    { depth: 'deep', agent: '<b>agent</b>' },
  );

  const row = page.getByRole('link', { name: /Title <img/ });
  await expect(row).toContainText('<b>agent</b>');
  await row.click();
  await expect(details(page)).toContainText(`Goal ${markup}`);
  await step(page, '1').click();
  await expect(details(page)).toContainText(`Text ${markup}`);
  await showView(page, 'Document');
  await expect(page.getByRole('article')).toContainText(`Step ${markup}`);
  await expect(page.getByRole('main').locator('img, script, a[href^="javascript"]')).toHaveCount(0);
  await expect(page).toHaveTitle(/Title <img/);
  expect(requests.filter((address) => /\/(x|tracked\.png)$/.test(address))).toEqual([]);
});

test('a page on another origin can neither decide nor frame', async ({ page, context, planhold }) => {
  const plan = await submitOrders(planhold);
  const elsewhere = createServer((_request, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(`<iframe src="${plan.url}"></iframe>`);
  }).listen(0, '127.0.0.1');
  await once(elsewhere, 'listening');
  try {
    const other = await context.newPage();
    const refusal = other.waitForEvent('console', (message) => /frame-ancestors|X-Frame-Options/i.test(message.text()));
    await other.goto(`http://127.0.0.1:${(elsewhere.address() as AddressInfo).port}/`);
    await refusal;

    const outcomes = await other.evaluate(
      async ([address, token]) => {
        const body = JSON.stringify({ revision: 1, decision: 'approve' });
        const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
        const calls = await Promise.allSettled([
          fetch(address, { method: 'POST', body, mode: 'no-cors', credentials: 'include' }),
          fetch(address, { method: 'POST', body, headers }),
        ]);
        return calls.map((call) => call.status === 'fulfilled' && call.value.ok);
      },
      [`${planhold.url}/api/v1/plans/${plan.id}/review`, planhold.reviewerToken],
    );
    expect(outcomes).toEqual([false, false]);
  } finally {
    elsewhere.closeAllConnections();
    elsewhere.close();
  }
  await page.goto(plan.url);
  await expectPlanStatus(page, 'in_review');
});

test("an agent's token, or none, decides nothing", async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  const approval = { revision: 1, decision: 'approve' } as const;
  await expect(planhold.agent.review(plan.id, approval)).rejects.toMatchObject({ status: 403 });
  const bare = await page.request.post(`${planhold.url}/api/v1/plans/${plan.id}/review`, { data: approval });
  expect(bare.status()).toBe(401);
  await page.goto(plan.url);
  await expectPlanStatus(page, 'in_review');
});

test('a viewer is shown no way to decide', async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  const next = encodeURIComponent(`/plans/${plan.id}?step=6`);
  await page.goto(`${await planhold.signInLink('viewer')}&next=${next}`);
  await expect(details(page)).toContainText('Email the customers');
  await expect(decisionBar(page)).toContainText('not decide');
  await expect(page.getByRole('button', { name: /^(Approve|Reject|Confirm|Decline|Mark|Skip|Clear)/ })).toHaveCount(0);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { PlanholdClient } from '../src/client/index.ts';
import { freePort } from '../src/store/testing/postgres.ts';
import { expect, test } from './harness/fixtures.ts';
import { decide, expectPlanStatus, signIn, step } from './harness/gestures.ts';
import { ROOT } from './harness/planhold.ts';
import { ORDERS } from './harness/plans.ts';

test.use({ signedIn: false });

async function reviewThrough(url, page, planhold) {
  const agent = new PlanholdClient({ url, token: planhold.agentToken, retryMs: 20_000 });
  const plan = await agent.submit(ORDERS);
  expect(plan.url).toBe(`${url}/plans/${plan.id}`);
  const started = agent.start(plan.id, '1', { wait: 55 });
  await page.goto(plan.url);
  await signIn(page, planhold.reviewerToken);
  await decide(page, 'Approve');
  await started;
  await expectPlanStatus(page, 'active');
  await expect(step(page, '1')).toHaveAttribute('data-status', 'in_progress');
  await page.getByRole('link', { name: 'Inbox' }).click();
  await expect(page).toHaveURL(`${url}/`);
  await expect(page.getByRole('region', { name: 'Running' })).toContainText(plan.title);
}

test("it works under a path behind nginx, with the manual's settings", async ({ page, planhold }) => {
  const port = await freePort();
  const location = readFileSync(join(ROOT, 'docs/deploy.md'), 'utf8').match(/```nginx\n(.*?)```/s)![1]!;
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  const settings = `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${temporary.join(' ')}
    server { listen 127.0.0.1:${port}; ${location.replace('http://127.0.0.1:4820', planhold.url)} } }`;
  const args = ['-p', planhold.home, '-e', 'nginx.log', '-c', planhold.writeFile('nginx.conf', settings)];
  const nginx = spawn('nginx', args, { env: { PATH: `${process.env.PATH}${delimiter}/usr/sbin` }, stdio: 'ignore' });
  await once(nginx, 'spawn');
  try {
    const publicUrl = `http://127.0.0.1:${port}/planhold`;
    await planhold.kill();
    await planhold.start(['--public-url', publicUrl]);
    await reviewThrough(publicUrl, page, planhold);
  } finally {
    nginx.kill('SIGKILL');
  }
});

test('it works through a tunnel with another port number', async ({ page, planhold }) => {
  const tunnel = createServer((near) => {
    const far = connect(Number(new URL(planhold.url).port), '127.0.0.1');
    near
      .on('error', () => far.destroy())
      .pipe(far.on('error', () => near.destroy()))
      .pipe(near);
  }).listen(0, '127.0.0.1');
  await once(tunnel, 'listening');
  try {
    await reviewThrough(`http://localhost:${(tunnel.address() as AddressInfo).port}`, page, planhold);
  } finally {
    tunnel.close();
  }
});

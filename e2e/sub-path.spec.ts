import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { expect, test } from './harness/fixtures.ts';
import { decide, expectPlanStatus, signIn, step } from './harness/gestures.ts';
import { submitOrders } from './harness/plans.ts';

const MOUNT = '/tools/planhold';

/** A reverse proxy that serves nothing outside its mount, and strips that as nginx does. */
function proxyTo(port: number) {
  const inner = (path = '') => (path.startsWith(`${MOUNT}/`) ? path.slice(MOUNT.length) : '/api/outside-the-mount');
  return createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const onward = request({ host: '127.0.0.1', port, method, headers, path: inner(url) }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  }).on('upgrade', ({ url, headers }, socket) => {
    const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.on('error', () => onward.destroy());
    socket.pipe(onward).pipe(socket);
  });
}

test.use({ signedIn: false });

test('the app works under a path behind a proxy', async ({ page, planhold }) => {
  const plan = await submitOrders(planhold);
  const proxy = proxyTo(Number(new URL(planhold.url).port)).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  try {
    const publicUrl = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${MOUNT}`;
    await planhold.kill();
    await planhold.start('--public-url', publicUrl);
    await page.goto(`${publicUrl}/plans/${plan.id}`);
    await signIn(page, planhold.reviewerToken);
    await step(page, '1').click();
    await decide(page, 'Approve');
    await expectPlanStatus(page, 'active');
    await page.getByRole('link', { name: 'Inbox' }).click();
    await expect(page).toHaveURL(`${publicUrl}/`);
    await expect(page.getByRole('region', { name: 'Running' })).toContainText(plan.title);
  } finally {
    proxy.closeAllConnections();
    proxy.close();
  }
});

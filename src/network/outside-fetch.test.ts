import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { outsideFetch } from './outside-fetch.ts';

/** Answers every request itself, and refuses every tunnel, so that nothing leaves this machine. */
async function standInProxy() {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(`${request.url} ${request.headers['proxy-authorization'] ?? ''}`.trim());
    response.end('answered');
  });
  server.on('connect', (request, socket) => {
    asked.push(`CONNECT ${request.url}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { asked, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test("outside calls go through the environment's proxy, and loopback calls do not", async () => {
  const [proxy, local] = [await standInProxy(), await standInProxy()];
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, `http://${proxy.host}`);
  vi.stubEnv('no_proxy', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await (await outsideFetch('http://chat.invalid/send')).text()).toBe('answered');
  await expect(outsideFetch('https://chat.invalid/send')).rejects.toThrow();
  await outsideFetch(`http://${local.host}/direct`);
  expect(proxy.asked).toEqual(['http://chat.invalid/send', 'CONNECT chat.invalid:443']);
  expect(local.asked).toEqual(['/direct']);
});

test('a named proxy is used, with its password', async () => {
  const proxy = await standInProxy();
  await outsideFetch('http://chat.invalid/send', { proxy: `http://bot:word@${proxy.host}` });
  expect(proxy.asked).toEqual([`http://chat.invalid/send Basic ${btoa('bot:word')}`]);
});

import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';

/** A page's end of the live stream. */
export async function liveSocket(url, token, options = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/v1/live`, options);
  const messages: any[] = [];
  socket.on('message', (data) => messages.push(JSON.parse(String(data))));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  onTestFinished(() => socket.close());
  const send = (message) => socket.send(JSON.stringify(message));
  send({ type: 'hello', token });
  const until = (fits) => vi.waitFor(() => expect(messages.some(fits)).toBe(true), { timeout: 20_000 });
  return { socket, messages, send, until, closed };
}

/** Resolves once that many calls wait on the plan. */
export async function waitersOn(url, token, plan, count = 1) {
  const live = await liveSocket(url, token);
  live.send({ type: 'watch', plan, after: 0 });
  await live.until((message) => message.presence?.waiting === count);
  return live;
}

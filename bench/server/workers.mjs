// Workers that speak just enough HTTP, so that the load costs little of the machine that it measures.
import { once } from 'node:events';
import { connect } from 'node:net';
import { newIdempotencyKey } from '../../dist/client/connection.js';
import { TOKENS } from '../support/server.mjs';

export async function openWorker(url, { withKeys } = {}) {
  const { port, host } = new URL(url);
  const socket = connect(port, '127.0.0.1').setNoDelay().setEncoding('latin1');
  await once(socket, 'connect');
  let received = '';
  let answered;
  socket.on('data', (text) => {
    received += text;
    const bodyAt = received.indexOf('\r\n\r\n') + 4;
    if (bodyAt < 4 || received.length < bodyAt + Number(/content-length: (\d+)/i.exec(received)[1])) return;
    if (!received.startsWith('HTTP/1.1 200')) throw new Error(received);
    received = '';
    answered();
  });
  const headers = `host: ${host}\r\nauthorization: Bearer ${TOKENS.agent}\r\nprefer: return=minimal\r\ncontent-type: application/json\r\ncontent-length: 2\r\n`;
  const post = (path) =>
    new Promise((resolve) => {
      answered = resolve;
      socket.write(
        `POST /api/v1${path} HTTP/1.1\r\n${headers}${withKeys ? `idempotency-key: ${newIdempotencyKey()}\r\n` : ''}\r\n{}`,
      );
    });
  return {
    async runStep(plan, step) {
      await post(`/plans/${plan}/steps/${step}/start`);
      await post(`/plans/${plan}/steps/${step}/complete`);
    },
    close: () => socket.destroy(),
  };
}

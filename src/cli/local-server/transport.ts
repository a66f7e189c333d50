// Uses node:http, because loading `fetch` would about double a command's time.
import type { IncomingMessage } from 'node:http';
import type { Transport } from '../../client/connection.ts';

export const nodeTransport: Transport = async (url, { method, headers, body, signal, timeoutMs }) => {
  const { request } = url.startsWith('https:') ? await import('node:https') : await import('node:http');
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers, signal, timeout: timeoutMs }, (response: IncomingMessage) => {
      const chunks: Buffer[] = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('error', reject);
      response.on('end', () => resolve({ status: response.statusCode ?? 0, text: Buffer.concat(chunks).toString() }));
    });
    outgoing.on('timeout', () => outgoing.destroy(new Error('it did not answer in time')));
    outgoing.on('error', reject);
    outgoing.end(body);
  });
};

// MCP over HTTP. Its tools call this API with the caller's token, so they have only the caller's rights.
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { LIMITS } from '../../plan/model/limits.ts';
import { Problem } from '../../plan/model/problem.ts';
import { bearerToken } from '../auth/guard.ts';
import { siteUrl, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

export function mcpRoute(api: ApiRouter, services: Services): void {
  const { answerMcp } = services;
  if (!answerMcp) return;
  api.route({
    method: ['GET', 'POST', 'DELETE'],
    url: '/mcp',
    bodyLimit: LIMITS.fileBytes,
    config: { access: 'work', filtersByProject: true },
    schema: { hide: true },
    handler: async (request, reply) => {
      if (request.actor.role !== 'agent') throw new Problem('forbidden', "MCP takes an agent's token only.");
      const { method, body } = request;
      const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]);
      const { signal } = waitBudgetOf(reply, 0);
      const asked = new Request(`${siteUrl(services, request)}${request.url}`, { method, headers, signal });
      const answer = await answerMcp(asked, method === 'POST' ? body : undefined, bearerToken(request) ?? '');
      reply.status(answer.status).headers(Object.fromEntries(answer.headers));
      return reply.send(answer.body ? Readable.fromWeb(answer.body as ReadableStream) : undefined);
    },
  });
}

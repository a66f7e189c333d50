import { z } from 'zod';
import { GATE_VERSION } from '../../plan/api/gate.ts';
import { Problem } from '../../plan/model/problem.ts';
import { DEMO_NAMES } from '../../plan/record/demo-project.ts';
import { VERSION } from '../http/version.ts';
import { planUrl } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const tags = ['Server'];

export function systemRoutes(api: ApiRouter, services: Services): void {
  api.get(
    '/health',
    {
      config: { access: 'public' },
      schema: {
        operationId: 'health',
        tags,
        summary: 'Whether the server is up',
        response: {
          200: z.object({ status: z.literal('ok'), version: z.string(), storeId: z.string(), gateVersion: z.int() }),
        },
      },
    },
    async () => ({ status: 'ok' as const, version: VERSION, storeId: services.storeId, gateVersion: GATE_VERSION }),
  );

  api.get(
    '/openapi.json',
    { config: { access: 'public' }, schema: { operationId: 'openapi', tags, summary: 'This document' } },
    async () => api.swagger(),
  );

  api.get(
    '/connected-agents',
    {
      config: { access: 'read' },
      schema: {
        operationId: 'connectedAgents',
        tags,
        summary: "The agents whose hooks are set up on the server's machine",
        response: { 200: z.object({ agents: z.array(z.string()).nullable().describe('Null on a shared server.') }) },
      },
    },
    async () => ({ agents: (await services.connectedAgents?.()) ?? null }),
  );

  api.post(
    '/demo',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'demo',
        tags,
        summary: 'Have the sample agent submit a plan and work through it',
        body: z.object({ story: z.enum(DEMO_NAMES).default('migration') }),
        response: { 200: z.object({ id: z.string(), url: z.string() }) },
      },
    },
    async (request) => {
      if (!services.startDemo) throw new Problem('not_found', 'This server has no sample agent. Run "planhold demo".');
      const id = await services.startDemo(request.body.story);
      return { id, url: planUrl(services, request, id) };
    },
  );
}

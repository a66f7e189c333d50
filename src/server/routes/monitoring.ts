// The request log, readiness and metrics.
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { z } from 'zod';
import type { ApiRouter, Services } from './services.ts';

const tags = ['Server'];

// Node's own metrics are left out: sampling the event loop would keep an idle server busy.
function metricsOf(api: ApiRouter, { store, log, waiting }: Services): Registry {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  gauge('planhold_waiting_calls', 'Calls that wait at this server.', () => waiting.size);
  gauge('process_resident_memory_bytes', 'Resident memory.', () => process.memoryUsage.rss());
  new Gauge({
    name: 'planhold_plans',
    help: 'Plans that are not archived.',
    labelNames: ['status'],
    registers,
    async collect() {
      const counts = await store.countByStatus().catch(() => []);
      this.reset();
      for (const { status, count } of counts) this.set({ status }, count);
    },
  });
  const events = new Counter({
    name: 'planhold_events_total',
    help: 'Events that this server wrote.',
    labelNames: ['type'],
    registers,
  });
  log.onCommit((_state, written) => {
    for (const { type } of written) events.inc({ type });
  });
  const seconds = new Histogram({
    name: 'planhold_request_seconds',
    help: 'Time to answer, waits included.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2, 10, 60],
    registers,
  });
  api.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    // Log the route's pattern, not the URL, which can hold a key, a search or a share link's secret.
    const { method, routeOptions, params, actor } = request;
    const route = routeOptions.url ?? '';
    seconds.observe({ method, route, status }, elapsedTime / 1000);
    const plan = route.includes('/plans/:id') ? (params as { id?: string }).id : undefined;
    request.log.info({ method, route, plan, status, ms: Math.round(elapsedTime), actor: actor?.id }, 'Answered');
    done();
  });
  return registry;
}

export function monitoringRoutes(api: ApiRouter, services: Services): void {
  const registry = metricsOf(api, services);

  api.get(
    '/ready',
    {
      config: { access: 'public' },
      schema: {
        operationId: 'ready',
        tags,
        summary: 'Whether the server can reach its store; 503 if not',
        response: { 200: z.object({ status: z.literal('ready') }) },
      },
    },
    async () => {
      await services.store.setting('version');
      return { status: 'ready' as const };
    },
  );

  api.get(
    '/metrics',
    { config: { access: 'read' }, schema: { operationId: 'metrics', tags, summary: 'Metrics for Prometheus' } },
    async (_request, reply) => reply.type(registry.contentType).send(await registry.metrics()),
  );
}

// Builds the server. It does not listen, so that tests need no port.

import websocket from '@fastify/websocket';
import fastify, { type FastifyInstance, type FastifyServerOptions, LogController } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import type { Depth } from '../plan/model/schema.ts';
import type { Store } from '../store/store.ts';
import { Access, type FixedTokens } from './auth/access.ts';
import { type Addresses, guardRequests } from './auth/guard.ts';
import type { OidcSettings } from './auth/oidc.ts';
import { limitRates } from './auth/rate-limits.ts';
import { parseBodies } from './http/bodies.ts';
import { listeningUrl } from './http/listen.ts';
import { describeApi } from './http/openapi.ts';
import { sendProblem } from './http/problems.ts';
import { serialize } from './http/serialize.ts';
import { serveWebApp } from './http/web-app.ts';
import { PageOpener } from './live/page-opener.ts';
import { Peers } from './live/peers.ts';
import { PresenceTracker } from './live/presence.ts';
import { PlanWaiters } from './live/waiting.ts';
import { OutboxWorker } from './outbox/worker.ts';
import { collectGarbageWhenIdle } from './plans/idle-gc.ts';
import { CachedPlanLog } from './plans/plan-log.ts';
import { Plans } from './plans/plans.ts';
import { PolicyStore } from './plans/policy-store.ts';
import { PolicyTimers } from './plans/policy-timers.ts';
import type { Collector } from './records/trace-sender.ts';
import { activityRoutes } from './routes/activity.ts';
import { adminRoutes } from './routes/admin.ts';
import { changeRoutes } from './routes/changes.ts';
import { channelRoutes } from './routes/channels.ts';
import { decisionRoutes } from './routes/decisions.ts';
import { editRoutes } from './routes/edits.ts';
import { exportRoute } from './routes/export.ts';
import { gateRoute } from './routes/gate.ts';
import { hiddenTextRoutes } from './routes/hidden-texts.ts';
import { liveRoute } from './routes/live.ts';
import { mcpRoute } from './routes/mcp.ts';
import { memberRoutes } from './routes/members.ts';
import { monitoringRoutes } from './routes/monitoring.ts';
import { nextRoute } from './routes/next.ts';
import { oidcRoutes } from './routes/oidc.ts';
import { plannerRoutes } from './routes/planner.ts';
import { postMortemRoutes } from './routes/post-mortems.ts';
import { questionRoute } from './routes/questions.ts';
import { readingRoutes } from './routes/readings.ts';
import { recordRoutes } from './routes/records.ts';
import { enableCompression } from './routes/send-json.ts';
import type { ApiRouter, Extensions, Services } from './routes/services.ts';
import { sessionRoutes } from './routes/sessions.ts';
import { shareRoutes } from './routes/shares.ts';
import { submissionRoutes } from './routes/submissions.ts';
import { systemRoutes } from './routes/system.ts';
import { workRoutes } from './routes/work.ts';
import { RunRecorder } from './runs/recorder.ts';
import { watchForSilence } from './runs/silence.ts';
import { JobRunner } from './worker/job-runner.ts';

export interface AppOptions extends Addresses, Extensions {
  store: Store;
  tokens: FixedTokens;
  /** Kept in the store, so that it outlasts a restart without the flag. */
  minDepth?: Depth;
  oidc?: OidcSettings;
  writesPerMinute?: number;
  collector?: Collector;
  logger?: FastifyServerOptions['logger'];
}

const ROUTES = [
  monitoringRoutes,
  submissionRoutes,
  nextRoute,
  workRoutes,
  gateRoute,
  activityRoutes,
  changeRoutes,
  questionRoute,
  mcpRoute,
  decisionRoutes,
  editRoutes,
  readingRoutes,
  plannerRoutes,
  recordRoutes,
  exportRoute,
  shareRoutes,
  hiddenTextRoutes,
  postMortemRoutes,
  sessionRoutes,
  oidcRoutes,
  memberRoutes,
  adminRoutes,
  channelRoutes,
  systemRoutes,
  liveRoute,
];

// Helmet sets the pages' headers. It recomputes them for each request, which is too slow for the API.
const API_HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
};

async function servicesFor(app: FastifyInstance, options: AppOptions): Promise<Services> {
  const { store, tokens, minDepth } = options;
  const warn = (what: string) => (err: unknown) => app.log.warn({ err }, what);
  const access = new Access(store, tokens);
  const policies = new PolicyStore(store);
  await policies.reload();
  if (minDepth) await policies.save(null, { ...policies.all().server, minDepth });
  const log = new CachedPlanLog(store);
  const presence = new PresenceTracker(store, warn('Could not save presence'));
  const jobs = new JobRunner();
  const plans = new Plans({ store, log, policies, jobs });
  const waiting = new PlanWaiters(log, presence, access);
  const storeId = (await store.setting('store_id')) ?? '';
  const siteUrl = (): string => options.publicUrl ?? listeningUrl(app, options.host);
  const outboxWorker = new OutboxWorker({ store, log, jobs }, siteUrl, warn('Could not send from the outbox'));
  app.addHook('onListen', () => outboxWorker.refresh());
  const peers = new Peers(
    { log, presence, waiting, access, policies, outboxWorker },
    warn("Could not apply another server's notice"),
  );
  const pageOpener = new PageOpener(options.openPage);
  const recorder = new RunRecorder({ store, log, plans, policies, jobs, presence }, warn('Could not record a call'));
  const stopWatching = watchForSilence(store, recorder, warn('Could not look for silent runs'));
  const services = {
    ...options,
    recorder,
    pageOpener,
    storeId,
    access,
    log,
    plans,
    jobs,
    presence,
    waiting,
    policies,
    outboxWorker,
    peers,
  };
  const timers = new PolicyTimers(services, warn("Could not run a policy's timer"));
  if (options.collector) {
    const { sendTraces } = await import('./records/trace-sender.ts');
    sendTraces(services, options.collector, warn('Could not send a trace'));
  }
  const stopCollecting = collectGarbageWhenIdle(log);
  await store.listen((notice) => peers.receive(notice));
  app.addHook('preClose', async () => {
    stopCollecting();
    timers.stop();
    stopWatching();
    waiting.close();
    await outboxWorker.stop();
  });
  app.addHook('onClose', () => {
    jobs.stop();
    return presence.save();
  });
  return services;
}

/** A proxy may or may not strip the path under which it serves Planhold. */
function withoutBasePath(publicUrl: string | undefined): FastifyServerOptions['rewriteUrl'] {
  const base = publicUrl ? new URL(publicUrl).pathname : '/';
  if (base === '/') return undefined;
  return ({ url = '/' }) => (url === base || url.startsWith(`${base}/`) ? url.slice(base.length) || '/' : url);
}

export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const app = fastify({
    logger: options.logger ?? false,
    exposeHeadRoutes: false,
    routerOptions: { maxParamLength: 2000 },
    frameworkErrors: sendProblem,
    logController: new LogController({ disableRequestLogging: true }),
    rewriteUrl: withoutBasePath(options.publicUrl),
    // The forwarded address is used only for the sign-in rate limit.
    trustProxy: options.publicUrl ? 'loopback, uniquelocal' : false,
    // Fastify's own 503 is not a problem document, so a stopping server answers requests normally.
    return503OnClosing: false,
  });
  const services = await servicesFor(app, options);

  app.setValidatorCompiler(validatorCompiler);
  // Responses are type-checked at compile time. Validating them at run time would cost more than building them.
  app.setSerializerCompiler(() => serialize);
  app.setErrorHandler(sendProblem);
  parseBodies(app);
  await app.register(websocket, { options: { maxPayload: 16 * 1024 } });
  guardRequests(app, services, options);
  await limitRates(app, options.writesPerMinute);
  await describeApi(app);
  await app.register(
    async (api) => {
      api.addHook('onRequest', (_request, reply, done) => {
        reply.headers(API_HEADERS);
        done();
      });
      await enableCompression(api);
      for (const register of ROUTES) register(api as ApiRouter, services);
    },
    { prefix: '/api/v1' },
  );
  await app.register((pages) => serveWebApp(pages, options.publicUrl));
  return app;
}

// Builds the server. It does not listen, so that tests need no port.
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import fastify, { type FastifyInstance, type FastifyServerOptions } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { Problem } from '../plan/problem.ts';
import { type Depth, depthSchema } from '../plan/schema.ts';
import type { Store } from '../store/store.ts';
import { Access, type FixedTokens } from './access.ts';
import { parseBodies } from './bodies.ts';
import { type Addresses, guardRequests } from './guard.ts';
import { liveRoute } from './live.ts';
import { describeApi } from './openapi.ts';
import { PlanLog } from './plan-log.ts';
import { Plans } from './plans.ts';
import { PresenceBoard } from './presence.ts';
import { sendProblem } from './problems.ts';
import { decisionRoutes } from './routes/decisions.ts';
import { exportRoute } from './routes/export.ts';
import { nextRoute } from './routes/next.ts';
import { recordRoutes } from './routes/records.ts';
import { sessionRoutes } from './routes/sessions.ts';
import { submissionRoutes } from './routes/submissions.ts';
import { systemRoutes } from './routes/system.ts';
import { workRoutes } from './routes/work.ts';
import type { Api, Extensions, Services } from './services.ts';
import { WaitingRoom } from './waiting.ts';
import { serveWebApp } from './web-app.ts';

export interface AppOptions extends Addresses, Extensions {
  store: Store;
  tokens: FixedTokens;
  /** Kept in the store, so that it outlasts a restart without the flag. */
  minDepth?: Depth;
  logger?: FastifyServerOptions['logger'];
}

const ROUTES = [
  submissionRoutes,
  nextRoute,
  workRoutes,
  decisionRoutes,
  recordRoutes,
  exportRoute,
  sessionRoutes,
  systemRoutes,
  liveRoute,
];

const CONTENT_SECURITY = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

async function servicesFor(app: FastifyInstance, options: AppOptions): Promise<Services> {
  const { store, tokens, publicUrl, startDemo } = options;
  const access = new Access(store, tokens);
  if (options.minDepth) await store.saveSetting('min_depth', options.minDepth);
  const minDepth = depthSchema.optional().parse(await store.setting('min_depth'));
  const log = new PlanLog(store);
  const presence = new PresenceBoard(store, (err) => app.log.warn({ err }, 'Could not save presence'));
  const plans = new Plans(store, log, minDepth);
  const waiting = new WaitingRoom(log, presence);
  const storeId = (await store.setting('store_id')) ?? '';
  return { store, storeId, access, log, plans, presence, waiting, publicUrl, startDemo };
}

export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const app = fastify({
    logger: options.logger ?? false,
    exposeHeadRoutes: false,
    routerOptions: { maxParamLength: 2000 },
    frameworkErrors: sendProblem,
  });
  const services = await servicesFor(app, options);
  app.addHook('preClose', async () => services.waiting.close());
  app.addHook('onClose', () => services.presence.save());

  app.setValidatorCompiler(validatorCompiler);
  // Answers are typed where they are made. Checking each again would cost more than making it.
  app.setSerializerCompiler(() => JSON.stringify);
  app.setErrorHandler(sendProblem);
  parseBodies(app);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY },
    xFrameOptions: { action: 'deny' },
    strictTransportSecurity: false,
  });
  await app.register(websocket, { options: { maxPayload: 16 * 1024 } });
  guardRequests(app, services.access, options);
  await app.register(rateLimit, {
    global: false,
    errorResponseBuilder: (_request, { max, after }) =>
      new Problem('rate_limited', `The limit of ${max} such calls a minute is reached. Try again in ${after}.`),
  });
  await describeApi(app);
  await app.register(
    async (api) => {
      api.addHook('onRequest', (_request, reply, done) => {
        reply.header('cache-control', 'no-store');
        done();
      });
      for (const register of ROUTES) register(api as Api, services);
    },
    { prefix: '/api/v1' },
  );
  await serveWebApp(app, options.publicUrl);
  return app;
}

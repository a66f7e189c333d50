// Routes for planning with the server's model. Progress is streamed, and disconnecting cancels the model's request.
import { PassThrough } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { type Planner, PlanningError, type PlanningLine, type PlanningOptions } from '../../plan/api/planning.ts';
import { Problem } from '../../plan/model/problem.ts';
import { depthSchema } from '../../plan/model/schema.ts';
import { refuseIfStale } from '../../plan/rules/lookup.ts';
import { countField, nameField, optional, planParams, textField } from './fields.ts';
import { waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const tags = ['Planner'];
const config = { access: 'decide' } as const;
const description = 'Answers with JSON lines: any number of "progress", then one "result" or "failure".';
const NO_PLANNER = 'This server was started without the planner.';
/** Blank lines keep a proxy from closing the connection while the model works. */
const KEEP_ALIVE_MS = 15_000;

/** The answer begins with the first line of progress, so that a refusal before then is an ordinary problem. */
async function streamed<Result>(
  reply: FastifyReply,
  closing: AbortSignal,
  work: (options: PlanningOptions) => Promise<Result>,
): Promise<FastifyReply> {
  const signal = AbortSignal.any([waitBudgetOf(reply, 0).signal, closing]);
  const lines = new PassThrough();
  let keepAlive: NodeJS.Timeout | undefined;
  const send = (line: PlanningLine<Result>): void => {
    if (!keepAlive) reply.type('application/x-ndjson').header('x-accel-buffering', 'no').send(lines);
    keepAlive ??= setInterval(() => lines.write('\n'), KEEP_ALIVE_MS);
    lines.write(`${JSON.stringify(line)}\n`);
  };
  try {
    send({ type: 'result', result: await work({ signal, onProgress: (text) => send({ type: 'progress', text }) }) });
  } catch (error) {
    if (error instanceof PlanningError) {
      send({ type: 'failure', code: error.code, detail: error.message, raw: error.raw, faults: error.faults });
    } else if (!keepAlive) throw signal.aborted ? new Problem('unavailable', 'Planning was cancelled.') : error;
    else if (!signal.aborted) reply.log.error({ err: error }, 'Planning failed');
  } finally {
    clearInterval(keepAlive);
    lines.end();
  }
  return reply;
}

export function plannerRoutes(api: ApiRouter, services: Services): void {
  const closing = new AbortController();
  api.addHook('preClose', async () => closing.abort());
  const planner = (): Planner => {
    if (!services.planner) throw new Problem('no_model', NO_PLANNER);
    return services.planner;
  };

  api.get(
    '/planner',
    {
      config,
      schema: {
        operationId: 'plannerStatus',
        tags,
        summary: 'Whether the server has a model, and if not how to set one',
        response: { 200: z.object({ isSet: z.boolean(), detail: z.string() }) },
      },
    },
    async () => services.planner?.status() ?? { isSet: false, detail: NO_PLANNER },
  );

  api.post(
    '/planner',
    {
      config,
      schema: {
        operationId: 'planTask',
        tags,
        summary: 'Have the model write a plan file for a task. Nothing is stored',
        description,
        body: z.object({
          task: textField,
          kind: optional(z.enum(['general', 'coding'])),
          depth: optional(depthSchema),
          context: optional(textField),
        }),
      },
    },
    (request, reply) => streamed(reply, closing.signal, (options) => planner().plan(request.body, options)),
  );

  api.post(
    '/plans/:id/proposals',
    {
      config,
      schema: {
        operationId: 'propose',
        tags,
        summary: 'Have the model propose a partial revision. Nothing is stored',
        description,
        params: planParams,
        body: z.object({
          kind: z.enum(['replan', 'split', 'comments']),
          step: optional(nameField),
          note: optional(textField),
          revision: optional(countField),
        }),
      },
    },
    async (request, reply) => {
      const { revision, ...asked } = request.body;
      const state = await services.log.state(request.params.id);
      if (revision !== undefined) refuseIfStale(state, revision);
      return streamed(reply, closing.signal, (options) => planner().propose(state, asked, options));
    },
  );
}

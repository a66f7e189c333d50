import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { conversationSchema } from '../../plan/model/channel.ts';
import { depthSchema, planSchema } from '../../plan/model/schema.ts';
import type { Submission } from '../../plan/rules/create.ts';
import { FILE_ROUTE, planFileOf } from '../http/bodies.ts';
import { findOverlaps, type OverlapQuery } from '../plans/overlaps.ts';
import { READ_FILE } from '../worker/plan-jobs.ts';
import { countParameter, nameField, planParams, switchParameter } from './fields.ts';
import { callerOf, planResponse } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const strict = switchParameter.describe('Refuse a plan that breaks the rules of its format.');

async function readSubmission(
  services: Services,
  request: FastifyRequest,
  { strict, ...query }: OverlapQuery & { strict?: boolean },
): Promise<{ submission: Submission; text: string }> {
  const { bytes, inventory } = planFileOf(request);
  const options = { strict, wantsPaths: Boolean(query.project) };
  const { text, hash, draft, paths } = await services.jobs.run(bytes.length, READ_FILE, bytes, options);
  const overlaps = await findOverlaps(services, paths, query);
  return { submission: { draft, hash, inventory: overlaps.length > 0 ? { ...inventory, overlaps } : inventory }, text };
}

export function submissionRoutes(api: ApiRouter, services: Services): void {
  api.post(
    '/plans',
    {
      ...FILE_ROUTE,
      config: { ...FILE_ROUTE.config, filtersByProject: true },
      schema: {
        operationId: 'submit',
        tags: ['Agent'],
        summary: 'Submit a plan file, in any format',
        description: 'Under the key of an unfinished plan, a changed text is its next revision, and the answer is 200.',
        querystring: z.object({
          depth: depthSchema.optional(),
          key: nameField.optional(),
          project: nameField.optional(),
          agent: nameField.optional().describe("The agent's name, as the inbox shows it."),
          draft: switchParameter.describe('Reviewers only: hold it as a draft until it is released.'),
          strict,
          ...conversationSchema.partial().shape,
        }),
        response: { 200: planSchema, 201: planSchema },
      },
    },
    async (request, reply) => {
      const { strict, draft: asDraft, channel, account, chat, thread, ...options } = request.query;
      const conversation = channel && chat ? { channel, account, chat, thread } : undefined;
      const project = request.project ?? options.project;
      const { submission, text } = await readSubmission(services, request, {
        strict,
        project,
        isOwn: ({ key }) => key === options.key,
      });
      const { state, created } = await services.plans.submit(
        { ...submission, ...options, asDraft, conversation, project },
        text,
        callerOf(request),
      );
      reply.status(created ? 201 : 200);
      return planResponse(services, request, state);
    },
  );

  api.post(
    '/plans/:id/revisions',
    {
      ...FILE_ROUTE,
      schema: {
        operationId: 'revise',
        tags: ['Agent'],
        summary: 'Revise a plan with a whole file, or with only its updated steps',
        params: planParams,
        querystring: z.object({
          base: countParameter.optional().describe('The revision that the file was made from.'),
          partial: switchParameter.describe('Keep the steps and fields that the file omits.'),
          strict,
        }),
        response: { 200: planSchema },
      },
    },
    async (request) => {
      const { strict, ...options } = request.query;
      const { id, project } = await services.log.state(request.params.id);
      const { submission, text } = await readSubmission(services, request, {
        strict,
        project,
        isOwn: (plan) => plan.id === id,
      });
      const command = { type: 'revise', ...submission, ...options } as const;
      return planResponse(
        services,
        request,
        await services.plans.execute(request.params.id, command, callerOf(request), text),
      );
    },
  );
}

// Routes for policies, and for archiving and deleting plans.
import { z } from 'zod';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import { policiesSchema, policySchema } from '../../plan/model/team.ts';
import { findCall } from '../../plan/rules/held-calls.ts';
import { adminRoute, countParameter, nameField, planParams } from './fields.ts';
import { execute } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const PLANS_PER_DELETION = 200;
const count = { 200: z.object({ count: z.int() }) };
const olderThan = z.object({
  days: z.number().min(0).max(36_500).describe('Plans that finished more than this long ago.'),
});

function daysAgo(days: number): string {
  return new Date(Date.now() - days * 86_400_000).toISOString();
}

export function adminRoutes(api: ApiRouter, services: Services): void {
  const { store, policies, log, access } = services;
  const erase = async (ids: readonly string[], by: Actor): Promise<number> => {
    const gone = await store.retention.delete(ids, by);
    for (const id of gone) log.forget(id);
    if (gone.length > 0) access.announceLinksEnded();
    await services.forgetCheckpoints?.(gone).catch((err) => api.log.warn({ err }, 'Could not remove checkpoints'));
    return gone.length;
  };

  api.get(
    '/policies',
    {
      config: { access: 'decide' },
      schema: {
        operationId: 'policies',
        tags: ['Admin'],
        summary: "The server's policy and each project's",
        response: { 200: policiesSchema },
      },
    },
    async () => {
      await policies.reload();
      return policies.all();
    },
  );

  api.put(
    '/policies',
    adminRoute('setPolicy', "Replace the server's policy, or a project's", {
      querystring: z.object({ project: nameField.optional() }),
      body: policySchema,
      response: { 200: policiesSchema },
    }),
    async ({ query, body, actor, log: logger }) => {
      await policies.save(query.project ?? null, body);
      logger.warn({ actor: actor.id, project: query.project }, 'A policy was changed');
      return policies.all();
    },
  );

  api.post(
    '/plans/:id/calls/:call/allow',
    adminRoute('allowCall', 'Stop asking about exactly this held call, in its folder', {
      params: planParams.extend({ call: countParameter }),
      response: { 200: policiesSchema },
    }),
    async (request) => {
      const state = await execute(services, request, { type: 'allow_call', call: request.params.call });
      const { tool, action, folder = '', allowable } = findCall(state, request.params.call);
      const allowance = {
        tool,
        action,
        folder,
        scriptsHash: allowable?.scriptsHash ?? '',
        by: request.actor.name,
        at: state.updatedAt,
      };
      if (allowable) await policies.addAllowance(allowable.project, allowance);
      return policies.all();
    },
  );

  api.post(
    '/archive',
    adminRoute('archive', 'Take old plans out of the inbox', { body: olderThan, response: count }),
    async ({ body }) => ({ count: await store.retention.archive(daysAgo(body.days)) }),
  );

  api.post(
    '/purge',
    adminRoute('purge', 'Permanently delete old plans', { body: olderThan, response: count }),
    async ({ body, actor }) => {
      const before = daysAgo(body.days);
      let total = 0;
      for (let last = 1; last > 0; total += last) {
        last = await erase(await store.retention.finishedBefore(before, PLANS_PER_DELETION), actor);
        // SQLite is synchronous, so yield between batches to let other requests run.
        await new Promise(setImmediate);
      }
      return { count: total };
    },
  );

  api.delete(
    '/plans/:id',
    adminRoute('delete', 'Permanently delete a finished plan', { params: planParams, response: count }),
    async ({ params, actor }) => {
      if (await erase([(await log.state(params.id)).id], actor)) return { count: 1 };
      throw new Problem('plan_not_finished', 'Only a finished plan can be deleted. Cancel it first.');
    },
  );
}

import { z } from 'zod';
import { judgeAbandoned } from '../../gate/judge.ts';
import type { GateEvent, GatePass, GateRequest } from '../../plan/api/gate.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { Problem } from '../../plan/model/problem.ts';
import { GateService } from '../gate/gate-service.ts';
import { pendingOrders } from '../runs/undos.ts';
import { ANALYSE } from '../worker/plan-jobs.ts';
import { waitParameter } from './fields.ts';
import { gatePassSchema, gateRequestSchema } from './gate-schema.ts';
import { planUrl, waitBudgetOf } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

/** A caller with no analyser of its own sends only the command. */
async function analysed({ jobs }: Services, { event, workspace }: GateRequest): Promise<GateEvent> {
  if (event.type !== 'call' || event.hazards || !event.changes || event.command === undefined) return event;
  const place = { cwd: event.folder ?? workspace?.folder, root: workspace?.root };
  const { commands, hazards, isOpaque } = await jobs.run(event.command.length, ANALYSE, event.command, place);
  return { ...event, commands, hazards, isOpaque };
}

async function withUndos(services: Services, pass: GatePass): Promise<GatePass> {
  const plan = pass.plan ?? pass.lastPlan?.id;
  const orders = plan ? await pendingOrders(services, plan) : [];
  return plan && orders.length > 0 ? { ...pass, undos: { plan, orders } } : pass;
}

export function gateRoute(api: ApiRouter, services: Services): void {
  const gate = new GateService(services);
  api.post(
    '/gate',
    {
      bodyLimit: LIMITS.fileBytes,
      config: { access: 'work', filtersByProject: true },
      schema: {
        operationId: 'gate',
        tags: ['Agent'],
        summary: 'Report from a hook what an agent is about to do. Only a 200 allows it',
        querystring: z.object({ wait: waitParameter }),
        body: gateRequestSchema,
        response: { 200: gatePassSchema },
      },
    },
    async (request, reply) => {
      const { body, project: limitedTo } = request;
      const budget = waitBudgetOf(reply, request.query.wait ?? 0);
      const urlOf = (plan: string): string => planUrl(services, request, plan);
      // A hook's request always acts as an agent, whatever its token's role.
      const caller = { actor: { ...request.actor, role: 'agent' as const }, limitedTo, urlOf };
      let asked: GateRequest = { ...body, project: limitedTo ?? body.project, event: await analysed(services, body) };
      for (; ; asked = { ...asked, patient: true, unsent: undefined }) {
        const verdict = await gate.ask(asked, caller);
        if (!(verdict instanceof Problem)) return asked.event.type === 'call' ? verdict : withUndos(services, verdict);
        const { plan, seq, waits } = verdict.extra;
        if (typeof plan !== 'string') throw verdict;
        verdict.extra.url = urlOf(plan);
        if (!waits || asked.isDryRun) throw verdict;
        if (asked.event.type !== 'idle') services.pageOpener.agentWaits(await services.log.state(plan));
        const hasChanged = await services.waiting.changeAfter(plan, Number(seq), budget);
        if (budget.signal.aborted && !services.waiting.isClosed) await gate.ask(asked, caller, judgeAbandoned);
        if (!hasChanged || budget.signal.aborted) throw verdict;
      }
    },
  );
}

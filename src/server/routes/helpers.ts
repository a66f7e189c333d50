// Helpers that routes share: reading the caller from a request, running a command, and building the response.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { withDeadline } from '../../plan/model/policy.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Plan, PlanSummary, Step } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Command } from '../../plan/rules/decide.ts';
import { findStep } from '../../plan/rules/lookup.ts';
import { planView, stepView } from '../../plan/views/plan-view.ts';
import { sha256 } from '../../store/chain.ts';
import { bearerToken } from '../auth/guard.ts';
import type { WaitBudget } from '../live/waiting.ts';
import type { Caller } from '../plans/plans.ts';
import { mapInTurns, pauseFor } from '../worker/in-turns.ts';
import { sizeOfPlan } from '../worker/rules.ts';
import type { Services } from './services.ts';

const PREFERS_MINIMAL = /\breturn\s*=\s*"?minimal\b/i;

type PlanRequest = FastifyRequest & { params: { id: string } };

const MAX_IDEMPOTENCY_KEY = 255;

/** The address that the caller used. Through a tunnel it differs from the one that the server listens on. */
export function siteUrl({ publicUrl }: Services, request: FastifyRequest): string {
  return publicUrl ?? `http://${request.host}`;
}

export function planUrl(services: Services, request: FastifyRequest, id: string): string {
  return `${siteUrl(services, request)}/plans/${id}`;
}

/** A plan's inbox entry, with what only this server knows: its address, and its policy's deadline. */
export function summaryResponse(
  services: Services,
  request: FastifyRequest,
  plan: Omit<PlanSummary, 'url'>,
): PlanSummary {
  const policy = services.policies.of(plan.project);
  return { ...plan, asks: plan.asks.map((ask) => withDeadline(policy, ask)), url: planUrl(services, request, plan.id) };
}

export function callerOf(request: FastifyRequest): Caller {
  const { actor, body } = request;
  const key = request.headers['idempotency-key'];
  if (typeof key !== 'string' || key === '') return { actor };
  if (key.length > MAX_IDEMPOTENCY_KEY) {
    throw new Problem('invalid_request', `An Idempotency-Key has at most ${MAX_IDEMPOTENCY_KEY} characters.`);
  }
  // Leave out `wait` and `since`: a retry may change them and still be the same request.
  const query = { ...(request.query as object), wait: undefined };
  const content = Buffer.isBuffer(body) ? sha256(body) : { ...(body as object), since: undefined };
  const asked = JSON.stringify([request.routeOptions.url, request.params, query, content]);
  return { actor, idempotency: { key: `${actor.id} ${key}`, request: sha256(asked) } };
}

export function waitBudgetOf(reply: FastifyReply, seconds: number): WaitBudget {
  const gone = new AbortController();
  if (reply.raw.destroyed) gone.abort();
  else reply.raw.once('close', () => reply.raw.writableFinished || gone.abort());
  const { request } = reply;
  const caller = request.actor && { id: request.actor.id, token: bearerToken(request) ?? '' };
  return { deadline: performance.now() + seconds * 1000, signal: gone.signal, caller };
}

/** Records that the agent has seen this state, for the page's "the agent has it". A person's request does not count. */
export async function markSeenByAgent(
  { presence }: Services,
  { actor }: FastifyRequest,
  state: PlanState,
): Promise<void> {
  if (actor.role === 'agent') await presence.markSeen(state.id, state.seq, state.lastDecisionSeq);
}

export async function planResponse(services: Services, request: FastifyRequest, state: PlanState): Promise<Plan> {
  await pauseFor(sizeOfPlan(state));
  const sourceText = (await services.store.source(state.id, state.source.hash)) ?? '';
  const live = await services.recorder.live(state);
  await markSeenByAgent(services, request, state);
  const steps = await mapInTurns(state.content.steps, ({ uid }) => stepView(state, uid, live));
  return planView(state, { url: planUrl(services, request, state.id), sourceText, live, steps });
}

export async function stepResponse(
  services: Services,
  request: FastifyRequest & { params: { step: string } },
  reply: FastifyReply,
  state: PlanState,
): Promise<Plan | Step> {
  if (!PREFERS_MINIMAL.test(String(request.headers.prefer))) return planResponse(services, request, state);
  reply.header('preference-applied', 'return=minimal');
  return stepView(state, findStep(state, request.params.step).content.uid);
}

export function execute({ plans }: Services, request: PlanRequest, command: Command): Promise<PlanState> {
  return plans.execute(request.params.id, command, callerOf(request));
}

export async function executeForPlan(services: Services, request: PlanRequest, command: Command): Promise<Plan> {
  return planResponse(services, request, await execute(services, request, command));
}

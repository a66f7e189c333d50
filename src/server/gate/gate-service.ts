// Loads what `judge` needs, and stores what it rules. No rule lives here.

import { type Conversation, planIdsOf, readConversation } from '../../gate/conversation.ts';
import type { Ruling } from '../../gate/judge.ts';
import type { JudgeInput, LoadedPlan, PlanWrite } from '../../gate/judgement.ts';
import type { GatePass, GateRequest } from '../../plan/api/gate.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import { sha256 } from '../../store/chain.ts';
import type { PresenceTracker } from '../live/presence.ts';
import { KeyedLock } from '../plans/keyed-lock.ts';
import { findOverlaps } from '../plans/overlaps.ts';
import { attachmentsOf, newPlanId } from '../plans/plans.ts';
import type { PlanServices } from '../plans/services.ts';
import type { RunRecorder } from '../runs/recorder.ts';
import { runJudge } from '../worker/rules.ts';
import { GuardCache } from './guard-cache.ts';

export interface GateCaller {
  actor: Actor;
  /** The only project that the token reaches. */
  limitedTo: string | undefined;
  urlOf: (plan: string) => string;
}

type GateServices = PlanServices & { presence: PresenceTracker; recorder: RunRecorder };

const MOST_RACES = 50;
const LATEST_PLANS = 30;

export class GateService {
  private readonly services: GateServices;
  private readonly guards: GuardCache;
  private readonly locks = new KeyedLock();

  constructor(services: GateServices) {
    this.services = services;
    this.guards = new GuardCache(services);
  }

  /** Resolves with the verdict once its ruling is stored. Where another writer was first, it judges again. */
  ask(request: GateRequest, caller: GateCaller, rule?: (input: JudgeInput) => Ruling): Promise<GatePass | Problem> {
    const { store, policies, presence, recorder, jobs } = this.services;
    const id = conversationId(caller, request, request.session);
    return this.locks.run(id, async () => {
      let made: string | undefined;
      for (let races = 0; races < MOST_RACES; races += 1) {
        if (store.isShared) await policies.reload();
        const stored = await store.conversations.find(id);
        const input = await this.load(id, readConversation(stored), request, caller, made);
        const ruling = rule ? rule(input) : await runJudge(jobs, input);
        if (request.isDryRun) return ruling.verdict;
        made = await this.madeEarlier(ruling);
        if (made || !(await this.commit(ruling.writes))) continue;
        made = ruling.writes.find(({ before }) => !before)?.state.id;
        if (!(await this.save(id, stored, input.conversation, ruling.conversation))) continue;
        for (const { id: plan, seq } of ruling.heard) {
          const lastDecisionSeq = input.plans.get(plan)?.state.lastDecisionSeq ?? 0;
          await presence.markSeen(plan, seq, Math.min(seq, lastDecisionSeq));
        }
        const recorded = ruling.observations.map(({ plan, observation }) =>
          recorder.record(plan, observation, caller.actor),
        );
        // A read goes ahead while its start is being stored.
        if (request.event.type !== 'call' || request.event.changes) await Promise.all(recorded);
        return ruling.verdict;
      }
      throw new Problem('unavailable', 'Too many others are changing this plan at once. Try again.');
    });
  }

  private async load(
    id: string,
    conversation: Conversation,
    request: GateRequest,
    caller: GateCaller,
    made?: string,
  ): Promise<JudgeInput> {
    const { store, policies } = this.services;
    const { event, lastPlan } = request;
    const predecessors = new Map<string, Conversation>();
    for (const session of request.continues ?? []) {
      const other = conversationId(caller, request, session);
      if (other === id || conversation.continued.includes(other)) continue;
      predecessors.set(other, readConversation(await store.conversations.find(other)));
    }
    const conversations = [conversation, ...predecessors.values()];
    const named = event.type === 'result' || event.type === 'watch' ? event.plan : undefined;
    const ids = [
      ...(await this.latestPlanIds(request)),
      ...conversations.flatMap(planIdsOf),
      named,
      lastPlan?.id,
      made,
    ];
    const plans = await this.loadPlans(ids, caller);
    const last = lastPlan && plans.get(lastPlan.id);
    const earlier = conversations.flatMap((one) => one.earlier);
    const facts = event.type === 'plan' ? event.facts : undefined;
    const paths = facts ? [...facts.existing, ...facts.missing.map(({ path }) => path)] : [];
    const isOwn = (plan: { id: string }): boolean => plans.has(plan.id) || earlier.includes(plan.id);
    return {
      request,
      overlaps: await findOverlaps(this.services, paths, { project: caller.limitedTo ?? request.project, isOwn }),
      conversationId: id,
      conversation,
      predecessors,
      plans,
      guards:
        event.type === 'call' && event.changes
          ? await this.guards.around(request, event, earlier, caller.limitedTo)
          : [],
      hasLastPlan:
        !lastPlan ||
        (last ? last.state.seq >= lastPlan.seq : (await store.retention.tombstone(lastPlan.id)) !== undefined),
      policyOf: (project) => policies.of(project),
      urlOf: caller.urlOf,
      actor: caller.actor,
      at: new Date().toISOString(),
      newPlanId: made ?? newPlanId(),
    };
  }

  /** Newest first, for a prompt that quotes a plan. */
  private async latestPlanIds({ event, project }: GateRequest): Promise<string[]> {
    if (event.type !== 'prompt' || !event.plan || !project) return [];
    return (await this.services.store.list({ project, limit: LATEST_PLANS })).plans.map(({ id }) => id);
  }

  /** Leaves out plans that do not exist, and those that the token does not reach. */
  private async loadPlans(ids: (string | undefined)[], { limitedTo }: GateCaller): Promise<Map<string, LoadedPlan>> {
    const { log, presence } = this.services;
    const plans = new Map<string, LoadedPlan>();
    for (const id of new Set(ids)) {
      const state = id === undefined ? undefined : await log.find(id);
      if (!state || (limitedTo !== undefined && state.project !== limitedTo)) continue;
      plans.set(state.id, { state, seenSeq: (await presence.of(state.id)).seenSeq });
    }
    return plans;
  }

  /** The id of the plan that this ruling would make again, because an earlier try ended before it stored the conversation. */
  private async madeEarlier({ writes }: Ruling): Promise<string | undefined> {
    const { store, log } = this.services;
    const state = writes.find(({ before }) => !before)?.state;
    const holder = state?.key ? await store.planWithKey(state.project ?? undefined, state.key) : undefined;
    const earlier = holder === undefined ? undefined : await log.find(holder);
    return earlier && !earlier.outcome && earlier.submittedHash === state?.submittedHash ? holder : undefined;
  }

  /** False if a plan has changed since it was loaded. */
  private async commit(writes: readonly PlanWrite[]): Promise<boolean> {
    const { store, log } = this.services;
    for (const { before, text, ...outcome } of writes) {
      const { id, key, project } = outcome.state;
      if (before) {
        const decided = await log.change(
          id,
          (state) => (state.seq === before.seq ? outcome : { state, events: [] }),
          (kept) => attachmentsOf(kept, {}, text),
        );
        if (decided !== outcome) return false;
      } else {
        const takesKeyFrom = await store.planWithKey(project ?? undefined, key ?? '');
        if (!(await log.create(outcome, { ...attachmentsOf(outcome, {}, text), takesKeyFrom }))) return false;
      }
    }
    return true;
  }

  private async save(
    id: string,
    stored: string | undefined,
    before: Conversation,
    after: Conversation,
  ): Promise<boolean> {
    const body = JSON.stringify(after);
    if (body === JSON.stringify(before)) return true;
    // Deleting a conversation's only plan deletes the conversation too, with its to-dos and last prompt.
    const ids = planIdsOf(after);
    return this.services.store.conversations.replace(id, stored, body, (ids.length === 1 && ids[0]) || null);
  }
}

function conversationId({ actor }: GateCaller, { agent }: GateRequest, session: string): string {
  return sha256(JSON.stringify([actor.id, agent, session]));
}

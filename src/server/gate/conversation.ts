// One conversation of one agent, for the length of one request: its plan, and what it has yet to hear.
import { readPlan, writePlan } from '../../formats/index.ts';
import type { GateRequest } from '../../plan/api/gate.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { isClosed } from '../../plan/model/status.ts';
import type { CreateCommand } from '../../plan/rules/create.ts';
import type { Command } from '../../plan/rules/decide.ts';
import { isHeldBack, nextView } from '../../plan/views/next.ts';
import { reviewerChanges } from '../../plan/views/next-message.ts';
import { planView } from '../../plan/views/plan-view.ts';
import type { AgentSession } from '../../store/agent-sessions.ts';
import { sha256 } from '../../store/chain.ts';
import type { PresenceTracker } from '../live/presence.ts';
import type { PlanServices } from '../plans/services.ts';

type Services = PlanServices & { presence: PresenceTracker };

interface Terms extends GateRequest {
  actor: Actor;
  /** The only project that the token reaches. */
  limitedTo: string | undefined;
  urlOf: (plan: string) => string;
}

export class Conversation {
  readonly services: Services;
  readonly terms: Terms;
  readonly id: string;
  session: AgentSession = {};
  /** Its latest plan, finished or not. */
  plan: PlanState | undefined;

  constructor(services: Services, terms: Terms) {
    this.services = services;
    this.terms = { ...terms, project: terms.limitedTo ?? terms.project };
    this.id = sha256(JSON.stringify([terms.actor.id, terms.agent, terms.session]));
  }

  async load(): Promise<void> {
    this.session = await this.services.store.agentSessions.find(this.id);
    // Only a finished plan can have been deleted, and that must not stop its agent for good.
    const unlessDeleted = (error: unknown): Promise<undefined> =>
      error instanceof Problem && error.code === 'plan_deleted' ? Promise.resolve(undefined) : Promise.reject(error);
    this.plan = this.session.plan ? await this.services.log.state(this.session.plan).catch(unlessDeleted) : undefined;
  }

  /** The plan that governs it now (rule 21). */
  get held(): PlanState | undefined {
    const { plan, session } = this;
    return plan?.outcome === 'completed' || (plan?.outcome && session.released) ? undefined : plan;
  }

  async remember(change: (session: AgentSession) => AgentSession): Promise<void> {
    this.session = await this.services.store.agentSessions.update(this.id, (old) => ({ ...old, ...change(old) }));
  }

  execute(plan: string, command: Command, text?: string): Promise<PlanState> {
    return this.services.plans.execute(plan, command, { actor: this.terms.actor }, text);
  }

  async submit(text: string, terms: Partial<CreateCommand>): Promise<PlanState> {
    const { agent, project, actor } = this.terms;
    const command = { draft: terms.draft ?? readPlan(text), hash: sha256(text), agent, project, ...terms };
    return (await this.services.plans.submit(command, text, { actor })).state;
  }

  /** Makes this the conversation's plan. A new plan is no way out of a hold: it starts in review, and an old one is not taken. */
  async adopt(next: PlanState, origin?: AgentSession['origin']): Promise<void> {
    const { plan: last, held, session } = this;
    if (next.id === last?.id) this.plan = next;
    if (next.id === last?.id || next.outcome === 'completed' || next.imported) return;
    const isStopped = held !== undefined && (isClosed(held) || isHeldBack(held));
    if (isStopped && (next.outcome || next.createdAt < held.createdAt)) return;
    const mustReview = isStopped || (last !== undefined && isClosed(last));
    this.plan = await this.execute(next.id, { type: 'attach', agent: this.terms.agent, mustReview });
    await this.remember(() => ({ plan: next.id, origin, released: false }));
    if (held && !held.outcome && session.origin === 'todos') await this.execute(held.id, { type: 'cancel' });
  }

  async adoptById(id: string): Promise<void> {
    const { limitedTo } = this.terms;
    const state = await this.services.log.state(id).catch((error) => {
      if (!(error instanceof Problem)) throw error;
    });
    if (state && (limitedTo === undefined || state.project === limitedTo)) await this.adopt(state);
  }

  /** Where the plan stands, with the reviewer's comments and edits. Whoever takes this passes it to the model. */
  async briefing(state: PlanState): Promise<string> {
    const url = this.terms.urlOf(state.id);
    await this.services.presence.markSeen(state.id, state.seq, state.lastDecisionSeq);
    const edited = reviewerChanges(state).length > 0 && writePlan(planView(state, { url, sourceText: '' }), 'markdown');
    return [nextView(state, url).message, edited && `The plan as it now stands:\n\n${edited}`]
      .filter(Boolean)
      .join('\n\n');
  }

  /** Whether a reviewer has written or edited something that the agent has not been told. */
  async hasNews({ id, comments, revisions }: PlanState): Promise<boolean> {
    const { seenSeq } = await this.services.presence.of(id);
    const edit = revisions.findLast(({ edit, by }) => edit && by.id !== 'policy');
    return Math.max(comments.at(-1)?.seq ?? 0, edit?.seq ?? 0) > seenSeq;
  }
}

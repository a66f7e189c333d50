// The working state of one call of `judge`: copies of the conversation and its plans, and what was decided on them.

import type { GateRequest } from '../plan/api/gate.ts';
import type { PlanEvent } from '../plan/events/events.ts';
import type { Overlap } from '../plan/model/project-facts.ts';
import type { Actor } from '../plan/model/schema.ts';
import type { PlanState } from '../plan/model/state.ts';
import type { Policy } from '../plan/model/team.ts';
import type { CreateCommand } from '../plan/rules/create.ts';
import { type Command, decide, decideCreation } from '../plan/rules/decide.ts';
import type { CommandContext, Outcome } from '../plan/rules/transaction.ts';
import { sha256Hex } from '../plan/text/hash.ts';
import type { Conversation, PlanRef } from './conversation.ts';
import type { ProjectGuard } from './project-guards.ts';

export interface LoadedPlan {
  state: PlanState;
  /** The newest event that the agent has been told of. */
  seenSeq: number;
}

export interface JudgeInput {
  request: GateRequest;
  conversationId: string;
  conversation: Conversation;
  /** The conversations in the request's `continues` that this one has not yet taken over, by id. */
  predecessors: ReadonlyMap<string, Conversation>;
  /** Those of the conversations, those that the request names, and for a prompt with a plan the project's latest. */
  plans: ReadonlyMap<string, LoadedPlan>;
  /** For a call: the guards of the project's plans, and of the conversation's earlier ones. */
  guards: readonly ProjectGuard[];
  /** Other conversations' open plans on the files of the plan that is put forward. */
  overlaps?: Overlap[];
  /** Whether this store has the request's `lastPlan`, up to its `seq`, or has deleted it. */
  hasLastPlan: boolean;
  policyOf: (project: string | null | undefined) => Policy;
  urlOf: (plan: string) => string;
  actor: Actor;
  at: string;
  /** The id for a plan, if one is made. Where `plans` has it, an interrupted earlier try made that plan. */
  newPlanId: string;
}

/** The events to append to one plan. They hold only if the plan is still at `before`. */
export interface PlanWrite {
  before: PlanState | null;
  state: PlanState;
  events: PlanEvent[];
  /** The file that a new revision was read from. */
  text?: string;
}

export interface GovernedPlan extends PlanRef {
  state: PlanState;
}

const MOST_EARLIER = 200;

export class Judgement {
  readonly input: JudgeInput;
  readonly request: GateRequest;
  readonly conversation: Conversation;
  readonly writes = new Map<string, PlanWrite>();
  /** The newest event of each plan that the answer tells the agent of. */
  readonly heard = new Map<string, number>();

  constructor(input: JudgeInput) {
    this.input = input;
    this.request = input.request;
    this.conversation = structuredClone(input.conversation);
  }

  get policy(): Policy {
    return this.input.policyOf(this.request.project);
  }

  /** The conversation's plans, oldest first. A deleted one is left out. */
  get plans(): GovernedPlan[] {
    return this.conversation.plans.flatMap((ref) => {
      const state = this.find(ref.id);
      return state ? [{ ...ref, state }] : [];
    });
  }

  /** A completed plan governs nothing, unless a reviewer reopens it. */
  get governing(): GovernedPlan[] {
    return this.plans.filter(({ state }) => state.outcome !== 'completed');
  }

  get records(): PlanState[] {
    return this.conversation.records.flatMap((id) => this.find(id) ?? []);
  }

  get plansAndRecords(): PlanState[] {
    return [...this.plans.map(({ state }) => state), ...this.records];
  }

  find(id: string): PlanState | undefined {
    return this.writes.get(id)?.state ?? this.input.plans.get(id)?.state;
  }

  /** Runs a command on a plan. A refusal is thrown, after any events that it has were kept. */
  execute(id: string, command: Command, text?: string): PlanState {
    const state = this.find(id);
    if (!state) throw new RangeError(`Plan ${id} was not loaded`);
    return this.keep(state, decide(state, command, this.contextFor(state.project)), text);
  }

  /** Makes a plan, and attaches the hook to it. It does not join the conversation. */
  create(text: string, options: Omit<CreateCommand, 'id' | 'hash'>): PlanState {
    const { conversationId, newPlanId: id } = this.input;
    const { agent, project, workspace } = this.request;
    const key = `hook:${conversationId.slice(0, 16)}:${this.conversation.made++}`;
    if (!this.find(id)) {
      const command = { id, key, agent, project, hash: sha256Hex(text), ...options };
      this.keep(null, decideCreation(command, this.contextFor(project)), text);
    }
    return this.execute(id, { type: 'attach', agent, workspace, mustReview: false });
  }

  /** Takes plans out of the conversation. Their guards stay. */
  release(isMeant: (plan: GovernedPlan) => boolean): void {
    const { conversation } = this;
    const leaving = this.plans.filter(isMeant).map(({ id }) => id);
    conversation.plans = conversation.plans.filter(({ id }) => this.find(id) && !leaving.includes(id));
    conversation.earlier = [...new Set([...conversation.earlier, ...leaving])].slice(-MOST_EARLIER);
  }

  private contextFor(project: string | null | undefined): CommandContext {
    const { at, actor, policyOf } = this.input;
    return { at, actor, policy: policyOf(project) };
  }

  private keep(before: PlanState | null, { state, events, refusal }: Outcome, text?: string): PlanState {
    if (events.length > 0) {
      const earlier = this.writes.get(state.id) ?? { before, events: [], text };
      this.writes.set(state.id, {
        ...earlier,
        state,
        events: [...earlier.events, ...events],
        text: text ?? earlier.text,
      });
    }
    if (refusal) throw refusal;
    return state;
  }
}

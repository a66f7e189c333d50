// A conversation with several plans, each known by its title (rule 25).
import type { PlanOutline } from '../../plan/api/gate.ts';
import { Problem } from '../../plan/model/problem.ts';
import { allSteps } from '../../plan/model/runs.ts';
import type { PlanState, StepState } from '../../plan/model/state.ts';
import { isClosed, statusOf } from '../../plan/model/status.ts';
import { isHeldBack } from '../../plan/views/next.ts';
import type { AgentSession, TitledPlan } from '../../store/agent-sessions.ts';
import { sha256 } from '../../store/chain.ts';
import type { Conversation } from './conversation.ts';

export interface Entry extends TitledPlan {
  state: PlanState;
}

/** Completed plans stay for a while, as a reviewer can reopen one. */
const MOST_COMPLETED = 5;

export function nameOf(title: string): string {
  return sha256(title.trim()).slice(0, 16);
}

export function leavesOf(state: PlanState): StepState[] {
  return allSteps(state).filter(({ run }) => !run.progress);
}

export function hasOpenIrreversible(state: PlanState): boolean {
  return leavesOf(state).some(
    ({ content, run }) => content.irreversible && run.status !== 'completed' && run.status !== 'cancelled',
  );
}

export function isStopped(state: PlanState): boolean {
  return isClosed(state) || isHeldBack(state);
}

export class Board {
  readonly conversation: Conversation;
  /** Oldest first. */
  entries: Entry[] = [];

  constructor(conversation: Conversation) {
    this.conversation = conversation;
  }

  async load(): Promise<void> {
    const { services, session } = this.conversation;
    const found = (session.titled ?? []).map((entry) =>
      services.log.state(entry.id).then(
        (state) => [{ ...entry, state }],
        (error) => {
          if (error instanceof Problem && error.code === 'plan_deleted') return [];
          throw error;
        },
      ),
    );
    this.entries = (await Promise.all(found)).flat();
  }

  /** The plans that govern it now. */
  get live(): Entry[] {
    return this.entries.filter(({ state }) => state.outcome !== 'completed');
  }

  /** By the agent's title, or by the one that a reviewer gave it since. */
  find(title: string): Entry | undefined {
    return (
      this.entries.findLast(({ name }) => name === nameOf(title)) ??
      this.entries.findLast(({ state }) => state.content.fields.title === title.trim())
    );
  }

  async change(edit: (titled: TitledPlan[]) => TitledPlan[], more: AgentSession = {}): Promise<void> {
    await this.conversation.remember(({ titled = [] }) => ({ titled: edit(titled), ...more }));
    await this.load();
  }

  /** The user has spoken: rejected and cancelled plans let go, and the next plan is reviewed (rule 21). */
  async hearUser(): Promise<void> {
    const closed = this.entries.filter(({ state }) => isClosed(state));
    const old = this.entries.filter(({ state }) => state.outcome === 'completed').slice(0, -MOST_COMPLETED);
    const gone = new Set([...closed, ...old].map(({ id }) => id));
    await this.conversation.remember(({ titled = [], mustReview }) => ({
      promptedAt: new Date().toISOString(),
      titled: titled.filter(({ id }) => !gone.has(id)),
      mustReview: mustReview || closed.length > 0,
    }));
    await this.load();
  }

  outline(state: PlanState): PlanOutline {
    const { heldCalls, progress, requests } = state;
    const asks = requests.length > 0 || heldCalls.some((call) => call.state === 'waiting');
    const isDoubtful = asks || progress.failed + progress.flagged > 0 || hasOpenIrreversible(state);
    return {
      id: state.id,
      title: state.content.fields.title,
      status: statusOf(state),
      url: this.conversation.terms.urlOf(state.id),
      seq: state.seq,
      needsNobody: statusOf(state) === 'active' && !isDoubtful,
      steps: leavesOf(state).map(({ content: { id, title, irreversible }, run }) => ({
        id,
        title,
        irreversible,
        status: run.status,
        worker: run.worker,
        failure: run.failure?.reason ?? null,
      })),
    };
  }
}

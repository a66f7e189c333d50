// Runs a caller's command: at most once for each idempotency key, with a retry if another writer was first.
import { randomInt } from 'node:crypto';
import { EVENT_TRAITS } from '../../plan/events/traits.ts';
import { isConflict, Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { isClosed } from '../../plan/model/status.ts';
import type { CreateCommand } from '../../plan/rules/create.ts';
import type { Command } from '../../plan/rules/decide.ts';
import { wasSubmitted } from '../../plan/rules/revise.ts';
import type { CommandContext, Outcome } from '../../plan/rules/transaction.ts';
import type { Store } from '../../store/store.ts';
import type { JobRunner } from '../worker/job-runner.ts';
import { runCommand, runCreation } from '../worker/rules.ts';
import { KeyedLock } from './keyed-lock.ts';
import type { Attachments, CachedPlanLog } from './plan-log.ts';
import type { PolicyStore } from './policy-store.ts';

export interface Caller {
  actor: Actor;
  /** The idempotency key, and a hash of what was asked under it. */
  idempotency?: { key: string; request: string };
}

export interface Result {
  state: PlanState;
  created: boolean;
}

const MAX_RACES = 50;
const ID_LETTERS = 'abcdefghjkmnpqrstvwxyz0123456789';

export function newPlanId(): string {
  return `p${Array.from({ length: 11 }, () => ID_LETTERS[randomInt(ID_LETTERS.length)]).join('')}`;
}

export class Plans {
  private readonly store: Store;
  private readonly log: CachedPlanLog;
  private readonly policies: PolicyStore;
  private readonly jobs: JobRunner;
  private readonly locks = new KeyedLock();

  constructor({
    store,
    log,
    policies,
    jobs,
  }: { store: Store; log: CachedPlanLog; policies: PolicyStore; jobs: JobRunner }) {
    this.jobs = jobs;
    this.store = store;
    this.log = log;
    this.policies = policies;
  }

  /** `text` is the file that a revision was read from. A refusal is thrown, with the plan's `seq` on it. */
  async execute(id: string, command: Command, caller: Caller, text?: string): Promise<PlanState> {
    return (await this.runOnce(caller, () => this.change(id, command, caller, text))).state;
  }

  /** A new plan or, under the key of an unfinished one, its next revision. */
  submit(command: Omit<CreateCommand, 'id'>, text: string, caller: Caller): Promise<Result> {
    const { key, project } = command;
    const attempt = async (): Promise<Result | undefined> => {
      const holder = key === undefined ? undefined : await this.store.planWithKey(project, key);
      const state = holder === undefined ? undefined : await this.log.state(holder);
      if (state && !state.outcome)
        return this.change(state.id, { ...command, type: 'revise', byKey: true }, caller, text);
      const followsClosedPlan = command.followsClosedPlan || (state !== undefined && isClosed(state));
      if (state && isClosed(state) && wasSubmitted(state, command.hash)) return { state, created: false };

      const creation = { ...command, id: newPlanId(), followsClosedPlan };
      const outcome = await runCreation(this.jobs, creation, this.context(caller, project));
      const attachments = { ...attachmentsOf(outcome, caller, text), takesKeyFrom: holder };
      return (await this.log.create(outcome, attachments)) ? { state: outcome.state, created: true } : undefined;
    };
    const lock = key === undefined ? undefined : JSON.stringify([project, key]);
    return this.runOnce(caller, () => this.locks.run(lock, attempt));
  }

  private context({ actor }: Caller, project: string | null | undefined): CommandContext {
    return { at: new Date().toISOString(), actor, policy: this.policies.of(project) };
  }

  private async change(id: string, command: Command, caller: Caller, text?: string): Promise<Result | undefined> {
    const decideOn = (state: PlanState): Outcome | Promise<Outcome> => {
      const asRefusal = (error: unknown): Outcome => {
        if (isConflict(error)) return { state, events: [], refusal: error };
        throw error;
      };
      try {
        const outcome = runCommand(this.jobs, state, command, this.context(caller, state.project));
        return outcome instanceof Promise ? outcome.catch(asRefusal) : outcome;
      } catch (error) {
        return asRefusal(error);
      }
    };
    const outcome = await this.log.change(id, decideOn, (decided) => attachmentsOf(decided, caller, text));
    if (!outcome) return undefined;
    if (!outcome.refusal) return { state: outcome.state, created: false };
    outcome.refusal.extra.seq = outcome.state.seq;
    throw outcome.refusal;
  }

  private runOnce({ idempotency }: Caller, attempt: () => Promise<Result | undefined>): Promise<Result> {
    return this.locks.run(idempotency?.key, async () => {
      if (this.store.isShared) await this.policies.reload();
      for (let races = 0; races < MAX_RACES; races += 1) {
        const result = (idempotency && (await this.earlierResult(idempotency))) ?? (await attempt());
        if (result) return result;
      }
      throw new Problem('unavailable', 'Too many others are changing this plan at once. Try again.');
    });
  }

  private async earlierResult({ key, request }: NonNullable<Caller['idempotency']>): Promise<Result | undefined> {
    const receipt = await this.store.receipt(key);
    if (!receipt) return undefined;
    if (receipt.request !== request) {
      throw new Problem('idempotency_key_reused', 'This Idempotency-Key was used for another request. Send a new one.');
    }
    const state = await this.log.stateAt(receipt.plan_id, receipt.seq);
    return { state, created: receipt.created === 1 };
  }
}

export function attachmentsOf(
  { state, events, refusal }: Outcome,
  { idempotency }: Pick<Caller, 'idempotency'>,
  text: string | undefined,
): Attachments {
  const storesText = events.some(({ type }) => EVENT_TRAITS[type].storesSource);
  const created = events[0]?.type === 'plan_created' ? 1 : 0;
  const at = new Date().toISOString();
  const receipt = idempotency && { ...idempotency, plan_id: state.id, seq: state.seq, created, at };
  return {
    sources: text !== undefined && storesText ? [{ hash: state.source.hash, text }] : [],
    receipts: receipt && !refusal ? [receipt] : [],
  };
}

// Sends what is in the outbox. Each channel has its own loop, so a slow service delays no agent and no other service.
import { CALL_TIMEOUT_MS } from '../../channels/service.ts';
import type { Delivery } from '../../store/outbox.ts';
import type { PlanServices } from '../plans/services.ts';

/** A token may have to be fetched before the call, and both may be tried twice. */
const LEASE_MS = 4 * CALL_TIMEOUT_MS + 5000;
const AFTER_ERROR_MS = 5000;
const LONGEST_SLEEP_MS = 3_600_000;
/** A short delay, so that a burst of events causes one read of the outbox. */
const GATHER_MS = 100;
const FINISH_WITHIN_MS = 3000;

interface Round {
  timer?: NodeJS.Timeout;
  wakesAt: number;
  running?: Promise<void>;
}

export class OutboxWorker {
  private readonly services: Pick<PlanServices, 'store' | 'log'>;
  private readonly siteUrl: () => string;
  private readonly onError: (error: unknown) => void;
  private readonly rounds = new Map<string, Round>();
  private readonly cutOff = new AbortController();
  private stopped = false;

  constructor(services: OutboxWorker['services'], siteUrl: () => string, onError: (error: unknown) => void) {
    this.services = services;
    this.siteUrl = siteUrl;
    this.onError = onError;
    services.log.onChange(() => {
      for (const name of this.rounds.keys()) this.wake(name, Date.now() + GATHER_MS);
    });
  }

  /** To be called at the start, and whenever the channels may have changed. */
  async refresh(): Promise<void> {
    for (const { name } of await this.services.store.outbox.channels()) {
      if (!this.rounds.has(name)) this.rounds.set(name, { wakesAt: Infinity });
      this.wake(name, Date.now());
    }
  }

  /** Lets a running call finish, so that its card is not posted again after the restart. */
  async stop(): Promise<void> {
    this.stopped = true;
    const deadline = setTimeout(() => this.cutOff.abort(), FINISH_WITHIN_MS);
    for (const { timer } of this.rounds.values()) clearTimeout(timer);
    await Promise.all([...this.rounds.values()].map(({ running }) => running));
    clearTimeout(deadline);
  }

  private wake(name: string, at: number): void {
    const round = this.rounds.get(name);
    if (!round || this.stopped || at >= round.wakesAt) return;
    round.wakesAt = at;
    if (round.running) return;
    clearTimeout(round.timer);
    const run = async (): Promise<void> => {
      round.wakesAt = Infinity;
      const next = await this.turn(name).catch((error) => {
        this.onError(error);
        return Date.now() + AFTER_ERROR_MS;
      });
      const soonest = Math.min(next, round.wakesAt);
      Object.assign(round, { running: undefined, wakesAt: Infinity });
      this.wake(name, soonest);
    };
    round.timer = setTimeout(
      () => Object.assign(round, { running: run() }),
      Math.min(at - Date.now(), LONGEST_SLEEP_MS),
    ).unref();
  }

  /** Handles the channel's earliest delivery if it is due. Returns when to check again. */
  private async turn(name: string): Promise<number> {
    const { outbox } = this.services.store;
    const { delivery, at = Infinity } = (await outbox.earliest(name)) ?? {};
    if (!delivery || at > Date.now()) return at;
    if (!(await outbox.lease(delivery, Date.now() + LEASE_MS))) return Date.now();
    let after: Delivery = { ...delivery, due_at: Date.now() + AFTER_ERROR_MS };
    try {
      after = await this.carry(delivery);
    } finally {
      await outbox.release(after);
    }
    return Date.now();
  }

  private async carry(delivery: Delivery): Promise<Delivery> {
    const { store, log } = this.services;
    const channels = await store.outbox.channels();
    const channel = channels.find(({ name }) => name === delivery.channel);
    if (!channel) return { ...delivery, due_at: null };
    const state = await log.state(delivery.plan_id);
    const link = `${this.siteUrl()}/plans/${state.id}`;
    const situation = {
      state,
      link,
      channel,
      channels,
      memory: JSON.parse(delivery.memory),
      toldSeq: delivery.told_seq,
    };
    const { deliver } = await import('./deliver.ts');
    const { memory, toldSeq, dueAt } = await deliver(situation, store, this.cutOff.signal);
    return { ...delivery, seq: state.seq, told_seq: toldSeq, memory: JSON.stringify(memory), due_at: dueAt };
  }
}

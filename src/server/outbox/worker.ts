// Sends what is in the outbox. Each channel has its own loop, so a slow service delays no agent and no other service.

import { CALL_TIMEOUT_MS } from '../../channels/service.ts';
import type { OutboxRow } from '../../store/outbox.ts';
import { privateTextsOf } from '../plans/private-texts.ts';
import type { PlanServices } from '../plans/services.ts';

/** A token may have to be fetched before the call, and both may be tried twice. */
const LEASE_MS = 4 * CALL_TIMEOUT_MS + 5000;
const AFTER_ERROR_MS = 5000;
const MAX_SLEEP_MS = 3_600_000;
/** A short delay, so that a burst of events causes one read of the outbox. */
const DEBOUNCE_MS = 100;
const FINISH_WITHIN_MS = 3000;

interface ChannelLoop {
  timer?: NodeJS.Timeout;
  wakesAt: number;
  running?: Promise<void>;
}

export class OutboxWorker {
  private readonly services: Pick<PlanServices, 'store' | 'log' | 'jobs'>;
  private readonly siteUrl: () => string;
  private readonly onError: (error: unknown) => void;
  private readonly loops = new Map<string, ChannelLoop>();
  private readonly aborter = new AbortController();
  private stopped = false;

  constructor(services: OutboxWorker['services'], siteUrl: () => string, onError: (error: unknown) => void) {
    this.services = services;
    this.siteUrl = siteUrl;
    this.onError = onError;
    services.log.onChange(() => {
      for (const name of this.loops.keys()) this.wake(name, Date.now() + DEBOUNCE_MS);
    });
  }

  /** To be called at the start, and whenever the channels may have changed. */
  async refresh(): Promise<void> {
    for (const { name } of await this.services.store.outbox.channels()) {
      if (!this.loops.has(name)) this.loops.set(name, { wakesAt: Infinity });
      this.wake(name, Date.now());
    }
  }

  /** Lets a running call finish, so that its card is not posted again after the restart. */
  async stop(): Promise<void> {
    this.stopped = true;
    const deadline = setTimeout(() => this.aborter.abort(), FINISH_WITHIN_MS);
    for (const { timer } of this.loops.values()) clearTimeout(timer);
    await Promise.all([...this.loops.values()].map(({ running }) => running));
    clearTimeout(deadline);
  }

  private wake(name: string, at: number): void {
    const loop = this.loops.get(name);
    if (!loop || this.stopped || at >= loop.wakesAt) return;
    loop.wakesAt = at;
    if (loop.running) return;
    clearTimeout(loop.timer);
    const run = async (): Promise<void> => {
      loop.wakesAt = Infinity;
      const next = await this.processEarliest(name).catch((error) => {
        this.onError(error);
        return Date.now() + AFTER_ERROR_MS;
      });
      const soonest = Math.min(next, loop.wakesAt);
      Object.assign(loop, { running: undefined, wakesAt: Infinity });
      this.wake(name, soonest);
    };
    loop.timer = setTimeout(
      () => Object.assign(loop, { running: run() }),
      Math.min(at - Date.now(), MAX_SLEEP_MS),
    ).unref();
  }

  /** Handles the channel's earliest delivery if it is due. Returns when to check again. */
  private async processEarliest(name: string): Promise<number> {
    const { outbox } = this.services.store;
    const { row, at = Infinity } = (await outbox.earliest(name)) ?? {};
    if (!row || at > Date.now()) return at;
    if (!(await outbox.lease(row, Date.now() + LEASE_MS))) return Date.now();
    let after: OutboxRow = { ...row, due_at: Date.now() + AFTER_ERROR_MS };
    try {
      after = await this.deliverRow(row);
    } finally {
      await outbox.release(after);
    }
    return Date.now();
  }

  private async deliverRow(row: OutboxRow): Promise<OutboxRow> {
    const { store, log } = this.services;
    const channels = await store.outbox.channels();
    const channel = channels.find(({ name }) => name === row.channel);
    if (!channel) return { ...row, due_at: null };
    const state = await log.state(row.plan_id);
    const link = `${this.siteUrl()}/plans/${state.id}`;
    const context = {
      state,
      known: (await privateTextsOf(this.services, state)).known,
      link,
      channel,
      channels,
      memory: JSON.parse(row.memory),
      toldSeq: row.told_seq,
    };
    const { deliver } = await import('./deliver.ts');
    const { memory, toldSeq, dueAt } = await deliver(context, store, this.aborter.signal);
    return { ...row, seq: state.seq, told_seq: toldSeq, memory: JSON.stringify(memory), due_at: dueAt };
  }
}

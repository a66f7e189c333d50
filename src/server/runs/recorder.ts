// Stores what `observe` makes of a hook's events. A plan's are stored one after another.
import { type ActivityCall, type ActivityEntry, hashOfEntries, isCall, type LiveRun } from '../../plan/api/activity.ts';
import { NO_STEP, type Work } from '../../plan/model/observed.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import type { Observed } from '../../plan/rules/observed.ts';
import { type Observation, observe } from '../../run/observe.ts';
import { liveRunOf, NEW_RUN, type RunState } from '../../run/run-state.ts';
import { sealableUpTo } from '../../run/seal.ts';
import { StoreError } from '../../store/store-error.ts';
import type { PresenceTracker } from '../live/presence.ts';
import { KeyedLock } from '../plans/keyed-lock.ts';
import type { PlanServices } from '../plans/services.ts';
import { logWithRows } from './log-with-rows.ts';

export const EVERYTHING = 2 ** 31 - 1;

export class RunRecorder {
  private readonly services: PlanServices & { presence: PresenceTracker };
  private readonly onError: (error: unknown) => void;
  private readonly locks = new KeyedLock();
  /** How many observations of each plan could not be stored. The next one that can be stored shows that gap. */
  private readonly lost = new Map<string, number>();

  constructor(services: PlanServices & { presence: PresenceTracker }, onError: (error: unknown) => void) {
    this.services = services;
    this.onError = onError;
  }

  /**
   * A call that the gate has allowed must not fail for its record. So this rejects only where the store could not take a
   * call's result, which its sender can send again.
   */
  record(plan: string, observation: Observation, actor: Actor): Promise<void> {
    const at = new Date().toISOString();
    return this.locks.run(plan, async () => {
      try {
        const calls = this.lost.get(plan);
        if (calls) await this.store(plan, { type: 'gap', calls }, actor, at);
        this.lost.delete(plan);
        await this.store(plan, observation, actor, at);
      } catch (error) {
        if (observation.type === 'end' && error instanceof StoreError) throw error;
        this.lost.set(plan, (this.lost.get(plan) ?? 0) + 1);
        this.onError(error);
      }
    });
  }

  /** Waits for the observations that are being stored. */
  state(plan: string): Promise<RunState> {
    return this.locks.run(plan, () => this.load(plan));
  }

  async live({ id, enforcedBy, imported }: PlanState): Promise<LiveRun | undefined> {
    return enforcedBy || imported ? liveRunOf(await this.state(id)) : undefined;
  }

  /** Gives a call to another step, or to none. */
  move(plan: string, seq: number, step: string | null, actor: Actor): Promise<PlanState> {
    const { store, presence } = this.services;
    return this.locks.run(plan, async () => {
      const before = await this.load(plan);
      const [call] = await store.activity.entries(plan, { after: seq - 1, upTo: seq, limit: 1 });
      if (!call || !isCall(call)) throw new Problem('not_found', `The plan has no call ${seq}.`);
      if (call.outcome === 'running')
        throw new Problem('step_running', 'That call is still running. Move it when it has ended.');
      const moved: ActivityCall = { ...call, step, basis: 'reviewer' };
      const work: Record<string, Work> = {};
      for (const uid of new Set([call.step, step])) {
        const others = (await store.activity.entries(plan, { after: 0, step: uid, limit: EVERYTHING })).filter(
          (entry) => entry.seq !== seq,
        );
        work[uid ?? NO_STEP] = workOf(uid === step ? [...others, moved] : others);
      }
      const counts = Object.entries(work).map(([uid, { calls }]) => [uid, calls]);
      const run = {
        ...before,
        version: before.version + 1,
        changesVersion: before.version + 1,
        calls: { ...before.calls, ...Object.fromEntries(counts) },
      };
      const state = await logWithRows(this.services, plan, {
        command: { type: 'move_call', call: seq, step, work },
        actor,
        rows: store.activity.saving(plan, before.version, run, [moved]),
      });
      if (!state) throw new Problem('unavailable', 'The run moved on meanwhile. Try again.');
      presence.runChanged(plan);
      return state;
    });
  }

  /** Tells the pages that an undo has been asked for, or has ended. */
  changesMoved(plan: string): Promise<void> {
    const { store, presence } = this.services;
    return this.locks.run(plan, async () => {
      const before = await this.load(plan);
      const run = { ...before, version: before.version + 1, changesVersion: before.version + 1 };
      await store.activity.save(plan, before.version, run, []);
      presence.runChanged(plan);
    });
  }

  private async load(plan: string): Promise<RunState> {
    const body = await this.services.store.activity.runState(plan);
    return body ? JSON.parse(body) : NEW_RUN;
  }

  private async store(plan: string, observation: Observation, actor: Actor, at: string): Promise<void> {
    const { store, log, presence } = this.services;
    for (;;) {
      const before = await this.load(plan);
      const { run, entries, events } = observe(await log.state(plan), before, observation, at);
      if (entries.length + events.length === 0) return;
      if (observation.type === 'end' && observation.checkpoint?.files.length)
        await store.changes.savePatches(plan, observation.checkpoint.id, observation.checkpoint.files);
      const seal = await this.sealOf(plan, run, entries, events);
      const after: RunState = { ...run, sealed: seal?.data.upTo ?? run.sealed };
      const isStored =
        events.length === 0 && !seal
          ? await store.activity.save(plan, before.version, after, entries)
          : await logWithRows(this.services, plan, {
              command: { type: 'observe', events: seal ? [seal, ...events] : events },
              actor,
              rows: store.activity.saving(plan, before.version, after, entries),
            });
      if (isStored) return presence.runChanged(plan);
    }
  }

  private async sealOf(
    plan: string,
    run: RunState,
    fresh: ActivityEntry[],
    events: Observed[],
  ): Promise<(Observed & { type: 'activity_sealed' }) | undefined> {
    const upTo = sealableUpTo(
      run,
      events.some(({ type }) => type === 'turn_ended' || type === 'run_left'),
    );
    if (upTo === undefined) return undefined;
    const stored = await this.services.store.activity.entries(plan, { after: run.sealed, upTo, limit: EVERYTHING });
    const bySeq = new Map([...stored, ...fresh.filter(({ seq }) => seq <= upTo)].map((entry) => [entry.seq, entry]));
    const entries = [...bySeq.values()].sort((a, b) => a.seq - b.seq);
    return {
      type: 'activity_sealed',
      data: { after: run.sealed, upTo, hash: hashOfEntries(entries), calls: run.calls },
    };
  }
}

function workOf(entries: readonly ActivityEntry[]): Work {
  const changing = entries
    .filter(isCall)
    .filter(
      ({ changes, outcome }) => changes && (outcome === 'ok' || outcome === 'interrupted' || outcome === 'failed'),
    );
  const counted = changing.filter(({ step, paths }) => step !== null || paths.length > 0);
  return {
    calls: counted.length,
    files: [
      ...new Set(
        counted.flatMap(({ paths, outcome, checkpoint }) => (outcome === 'failed' && !checkpoint ? [] : paths)),
      ),
    ],
  };
}

// Stores one run of an agent's transcript as a read-only record.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Digest } from '../../plan/api/transcripts.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { Replay } from '../../run/transcript/replay.ts';
import { chain, sha256 } from '../../store/chain.ts';
import { KeyedLock } from '../plans/keyed-lock.ts';
import type { Result } from '../plans/plans.ts';
import type { PlanServices } from '../plans/services.ts';

/** Agents that wait for the gate are answered in between. */
const ENTRIES_A_TURN = 200;

const locks = new KeyedLock();

/** The id follows from the digest, so that importing twice makes one record. A deleted record's id is passed over. */
async function placeOf({ log }: PlanServices, hash: string): Promise<{ id: string; state?: PlanState }> {
  for (let attempt = 0; ; attempt += 1) {
    const id = `p${BigInt(`0x${sha256(`${hash} ${attempt}`)}`)
      .toString(36)
      .slice(-11)}`;
    try {
      return { id, state: await log.state(id) };
    } catch (error) {
      if (error instanceof Problem && error.code === 'plan_not_found') return { id };
      if (!(error instanceof Problem && error.code === 'plan_deleted')) throw error;
    }
  }
}

export function importTranscript(services: PlanServices, digest: Digest, actor: Actor): Promise<Result> {
  const { store, log } = services;
  const hash = sha256(JSON.stringify(digest));
  return locks.run(hash, async () => {
    const { id, state } = await placeOf(services, hash);
    if (state && (await store.activity.runState(id))) return { state, created: false };
    const replay = new Replay(digest, id);
    for (const [at, entry] of digest.entries.entries()) {
      replay.play(entry);
      if (at % ENTRIES_A_TURN === 0) await nextTurn();
    }
    replay.finish(hash, actor, new Date().toISOString());
    const { state: after, events } = replay.tx;
    const sources = [{ hash: after.source.hash, text: replay.source }];
    // A record that is there without its calls was cut short by a crash, and now gets them.
    if (!state) await store.append({ before: null, after, events: chain(id, events), sources, receipts: [] });
    await store.activity.save(id, 0, replay.run, replay.entries);
    await log.announceExternalChange(id);
    return { state: state ?? after, created: !state };
  });
}

// A plan's calls and notes, and what recording them remembers. They are bulk, so they are kept beside the log.
import { type ActivityEntry, isCall } from '../plan/api/activity.ts';
import { searchablesOfEntry } from '../plan/views/searchable.ts';
import type { RelatedWrite } from './append.ts';
import { indexRunTexts } from './run-search.ts';
import { Repository } from './tables.ts';

export interface ActivityQuery {
  after: number;
  upTo?: number;
  /** A step's uid, or null for the calls that have no step. */
  step?: string | null;
  limit: number;
  /** Takes the newest `limit` entries instead of the oldest. They still come oldest first. */
  fromEnd?: boolean;
}

interface VersionedRun {
  version: number;
  lastAt: string | null;
}

const ROWS_PER_INSERT = 500;

export class ActivityStore extends Repository {
  async runState(plan: string): Promise<string | undefined> {
    return (await this.db.selectFrom('run_states').select('body').where('plan_id', '=', plan).executeTakeFirst())?.body;
  }

  /** False if another server has moved the run past `before`, in which case nothing is written. */
  save(plan: string, before: number, run: VersionedRun, entries: readonly ActivityEntry[]): Promise<boolean> {
    return this.db.transaction().execute(this.saving(plan, before, run, entries));
  }

  /** The same, for the transaction of some events. */
  saving(plan: string, before: number, run: VersionedRun, entries: readonly ActivityEntry[]): RelatedWrite {
    return async (db) => {
      const row = { version: run.version, last_at: run.lastAt ?? '', body: JSON.stringify(run) };
      const saved = await db
        .insertInto('run_states')
        .values({ plan_id: plan, ...row })
        .onConflict((conflict) => conflict.column('plan_id').doUpdateSet(row).where('run_states.version', '=', before))
        .executeTakeFirst();
      if (!saved.numInsertedOrUpdatedRows) return false;
      const newest = [...new Map(entries.map((entry) => [entry.seq, entry])).values()];
      for (let from = 0; from < newest.length; from += ROWS_PER_INSERT) {
        const rows = newest.slice(from, from + ROWS_PER_INSERT).map((entry) => ({
          plan_id: plan,
          seq: entry.seq,
          step: isCall(entry) ? (entry.step ?? '') : null,
          body: JSON.stringify(entry),
        }));
        await db
          .insertInto('activity')
          .values(rows)
          .onConflict((conflict) =>
            conflict
              .columns(['plan_id', 'seq'])
              .doUpdateSet(({ ref }) => ({ step: ref('excluded.step'), body: ref('excluded.body') })),
          )
          .execute();
      }
      await indexRunTexts(
        db,
        newest.flatMap(searchablesOfEntry).map((text) => ({ ...text, plan })),
      );
      return true;
    };
  }

  async entries(plan: string, { after, upTo, step, limit, fromEnd }: ActivityQuery): Promise<ActivityEntry[]> {
    const rows = await this.db
      .selectFrom('activity')
      .select('body')
      .where('plan_id', '=', plan)
      .where('seq', '>', after)
      .$if(upTo !== undefined, (query) => query.where('seq', '<=', upTo ?? 0))
      .$if(step !== undefined, (query) => query.where('step', '=', step ?? ''))
      .orderBy('seq', fromEnd ? 'desc' : 'asc')
      .limit(limit)
      .execute();
    return (fromEnd ? rows.reverse() : rows).map(({ body }) => JSON.parse(body));
  }

  /** The running plans with a hook whose last call, or last event, was before this time. */
  async silentSince(time: string): Promise<string[]> {
    const rows = await this.db
      .selectFrom('plans')
      .leftJoin('run_states', 'run_states.plan_id', 'plans.id')
      .select(['plans.id', 'plans.summary', 'run_states.last_at'])
      .where('archived', '=', 0)
      .where('section', '=', 'running')
      .where('listed_at', '<', time)
      .execute();
    return rows.flatMap(({ id, summary, last_at }) => {
      const { enforcedBy, updatedAt } = JSON.parse(summary);
      return enforcedBy && updatedAt < time && (last_at ?? '') < time ? id : [];
    });
  }
}

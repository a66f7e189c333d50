// The outbox has one row for each plan and channel, so only a plan's newest state is sent.
import { sql } from 'kysely';
import type { ChannelSettings } from '../plan/model/channel.ts';
import type { PlanState } from '../plan/model/state.ts';
import { type Database, Repository, type Tables } from './tables.ts';

export type OutboxRow = Tables['outbox'];
export type StoredChannel = Omit<Tables['channels'], 'settings'> & { settings: ChannelSettings };

interface PlanChange {
  before: { state: PlanState } | null;
  after: PlanState;
}

/** Runs in the transaction that writes the events. A row that is already due keeps its place in the queue. */
export async function enqueue(db: Database, appends: readonly PlanChange[]): Promise<void> {
  const channels = await db.selectFrom('channels').select('name').execute();
  const now = Date.now();
  for (const { name: channel } of channels) {
    for (const { before, after } of appends) {
      // An imported run is not announced.
      if (after.imported) continue;
      const row = {
        plan_id: after.id,
        channel,
        seq: after.seq,
        told_seq: before?.state.seq ?? 0,
        due_at: now,
        leased_until: 0,
        memory: '{}',
      };
      const again = { seq: after.seq, due_at: sql<number>`coalesce(outbox.due_at, ${now})` };
      await db
        .insertInto('outbox')
        .values(row)
        .onConflict((conflict) => conflict.columns(['plan_id', 'channel']).doUpdateSet(again))
        .execute();
    }
  }
}

export class Outbox extends Repository {
  async channels(): Promise<StoredChannel[]> {
    const rows = await this.db.selectFrom('channels').selectAll().orderBy('name').execute();
    return rows.map((row) => ({ ...row, settings: JSON.parse(row.settings) }));
  }

  async saveChannel(name: string, settings: ChannelSettings): Promise<void> {
    const row = { settings: JSON.stringify(settings), failure: null, failed_at: null };
    await this.db
      .insertInto('channels')
      .values({ name, sent_at: null, ...row })
      .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
      .execute();
    await this.db.deleteFrom('paces').where('channel', '=', name).execute();
    await this.db
      .updateTable('outbox')
      .set({ due_at: Date.now() })
      .where('channel', '=', name)
      // Also those that a wrong token or chat had stopped.
      .where((where) => where.or([where('due_at', 'is not', null), where('memory', 'like', '%"stoppedAt"%')]))
      .execute();
  }

  async removeChannel(name: string): Promise<void> {
    await this.db.deleteFrom('channels').where('name', '=', name).execute();
    for (const table of ['outbox', 'paces'] as const)
      await this.db.deleteFrom(table).where('channel', '=', name).execute();
  }

  async recordResult(name: string, failure?: string): Promise<void> {
    const at = new Date().toISOString();
    await this.db
      .updateTable('channels')
      .set(failure ? { failure, failed_at: at } : { sent_at: at })
      .where('name', '=', name)
      .execute();
  }

  /** The delivery whose time comes first, and that time. */
  async earliest(channel: string): Promise<{ row: OutboxRow; at: number } | undefined> {
    const open = this.db
      .selectFrom('outbox')
      .selectAll()
      .where('channel', '=', channel)
      .where('due_at', 'is not', null);
    // Each server leases at most one row for a channel, so a free row is among the first few.
    const rows = await open.orderBy('due_at').limit(50).execute();
    const timed = rows.map((row) => ({ row, at: Math.max(row.due_at ?? 0, row.leased_until) }));
    return timed.sort((one, other) => one.at - other.at)[0];
  }

  /** Claims the delivery for one server. The lease expires if that server dies. */
  async lease({ plan_id, channel, leased_until, memory, told_seq }: OutboxRow, until: number): Promise<boolean> {
    const row = this.db.updateTable('outbox').set({ leased_until: until });
    const result = await row
      .where((where) => where.and({ plan_id, channel, leased_until, memory, told_seq }))
      .executeTakeFirst();
    return result.numUpdatedRows > 0n;
  }

  /** Ends the lease. With `due_at` null the row becomes idle, unless the plan has changed since it was read. */
  async release({ plan_id, channel, seq, told_seq, memory, due_at }: OutboxRow): Promise<void> {
    const due = due_at ?? sql<number | null>`case when seq > ${seq} then due_at end`;
    const row = this.db.updateTable('outbox').set({ told_seq, memory, due_at: due, leased_until: 0 });
    await row.where((where) => where.and({ plan_id, channel })).execute();
  }

  /** When all of these lanes of a channel are free. */
  async freeAt(channel: string, lanes: readonly string[]): Promise<number> {
    const rows = await this.db
      .selectFrom('paces')
      .select('free_at')
      .where('channel', '=', channel)
      .where('lane', 'in', lanes)
      .execute();
    return Math.max(0, ...rows.map((row) => row.free_at));
  }

  /** Marks a lane busy until then. With `ifFree`, it returns false if the lane is already busy. */
  async occupy(channel: string, lane: string, until: number, { ifFree = false } = {}): Promise<boolean> {
    const result = await this.db
      .insertInto('paces')
      .values({ channel, lane, free_at: until })
      .onConflict((conflict) =>
        conflict
          .columns(['channel', 'lane'])
          .doUpdateSet({ free_at: until })
          .where('paces.free_at', '<=', ifFree ? Date.now() : until),
      )
      .executeTakeFirst();
    return Boolean(result.numInsertedOrUpdatedRows);
  }
}

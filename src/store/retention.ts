// Archiving hides a finished plan from the inbox. Deleting removes all its rows, and leaves a tombstone.
import { sql } from 'kysely';
import type { Actor } from '../plan/model/schema.ts';
import { contentTables } from './migrations.ts';
import { Repository, type Tables } from './tables.ts';

export type Tombstone = Tables['tombstones'];

export class Retention extends Repository {
  /** Returns how many plans it archived. */
  async archive(finishedBefore: string): Promise<number> {
    const result = await this.db
      .updateTable('plans')
      .set({ archived: 1 })
      .where('archived', '=', 0)
      .where('section', '=', 'finished')
      .where('listed_at', '<', finishedBefore)
      .executeTakeFirst();
    return Number(result.numUpdatedRows);
  }

  async finishedBefore(time: string, limit: number): Promise<string[]> {
    const query = this.db
      .selectFrom('plans')
      .select('id')
      .where('archived', 'in', [0, 1])
      .where('section', '=', 'finished');
    return (await query.where('listed_at', '<', time).limit(limit).execute()).map(({ id }) => id);
  }

  /** Returns the ids of the plans that were finished, and are now gone. */
  async delete(ids: readonly string[], by: Actor): Promise<string[]> {
    if (ids.length === 0) return [];
    const tables = (await contentTables(this.db)).filter(({ columns }) => columns.includes('plan_id'));
    return this.db.transaction().execute(async (db) => {
      const finished = db.deleteFrom('plans').where('id', 'in', ids).where('section', '=', 'finished');
      const heads = await finished.returning(['id', 'seq', 'hash']).execute();
      if (heads.length === 0) return [];
      const gone = heads.map(({ id }) => id);
      for (const { name } of tables)
        await sql`delete from ${sql.table(name)} where plan_id in (${sql.join(gone)})`.execute(db);
      const mark = { deleted_at: new Date().toISOString(), deleted_by: by.name, deleted_by_id: by.id };
      await db
        .insertInto('tombstones')
        .values(heads.map((head) => ({ ...head, ...mark })))
        .execute();
      return gone;
    });
  }

  tombstone(id: string): Promise<Tombstone | undefined> {
    return this.db.selectFrom('tombstones').selectAll().where('id', '=', id).executeTakeFirst();
  }
}

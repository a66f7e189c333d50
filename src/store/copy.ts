// Copies a snapshot of a whole store into an empty one, for `backup`, `restore` and `move`.
import { sql } from 'kysely';
import { contentTables } from './migrations.ts';
import type { Store } from './store.ts';
import type { Database } from './tables.ts';

type Row = Record<string, unknown>;

const ROWS_PER_BATCH = 200;

async function* batchesOf(db: Database, table: string, isPostgres: boolean): AsyncGenerator<Row[]> {
  const name = sql.table(table);
  if (isPostgres) await sql`declare copying no scroll cursor for select * from ${name}`.execute(db);
  for (let after: unknown = 0; ; ) {
    const batch = isPostgres
      ? sql<Row>`fetch ${sql.lit(ROWS_PER_BATCH)} from copying`
      : sql<Row>`select rowid as place, * from ${name} where rowid > ${after} order by rowid limit ${ROWS_PER_BATCH}`;
    const { rows } = await batch.execute(db);
    if (rows.length === 0) break;
    after = rows.at(-1)?.place;
    // Drop the row ids that only the source database uses.
    yield rows.map(({ place: _place, search_id: _searchId, ...row }) => row);
  }
  if (isPostgres) await sql`close copying`.execute(db);
}

/** Returns the number of rows of each table. */
export async function copyStore(from: Store, to: Store): Promise<Record<string, number>> {
  const tables = await contentTables(from.db);
  const counts: Record<string, number> = {};
  const snapshot = from.isShared ? from.db.transaction().setIsolationLevel('repeatable read') : from.db.transaction();
  await snapshot.execute((source) =>
    to.db.transaction().execute(async (target) => {
      await target.deleteFrom('settings').execute();
      for (const { name } of tables) {
        if ((await sql`select 1 from ${sql.table(name)} limit 1`.execute(target)).rows.length > 0) {
          throw new Error(`The store to copy into is not empty: it has ${name}. Use a new folder or database.`);
        }
      }
      for (const { name } of tables) {
        let count = 0;
        for await (const rows of batchesOf(source, name, from.isShared)) {
          await target
            .insertInto(name as 'settings')
            .values(rows as never)
            .execute();
          count += rows.length;
        }
        counts[name] = count;
      }
    }),
  );
  return counts;
}
